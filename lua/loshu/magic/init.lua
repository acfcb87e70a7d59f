--- Magic squares: constructions, checks and search.
local check = require "loshu.check"
local errors = require "loshu.errors"
local grid = require "loshu.grid"
local methods = require "loshu.magic.methods"
local recipe = require "loshu.magic.recipe"

---@class loshu.magic
local magic = {}

--- A magic square of an order, as a Grid.
---@param order integer
---@param options? loshu.SquareOptions
---@return loshu.Grid
function magic.square(order, options)
  local square = recipe.new(order, options, "magic.square")
  return square:band(1, square.order)
end

--- One cell of that square, without building it. For the built-in methods this takes constant time.
---@param order integer
---@param row integer
---@param col integer
---@param options? loshu.SquareOptions
---@return integer
function magic.cell(order, row, col, options)
  return recipe.new(order, options, "magic.cell"):get(row, col)
end

--- That square unbuilt, for orders too large to hold. It has `:get` and `:band`, and can be checked.
---@param order integer
---@param options? loshu.SquareOptions
---@return loshu.Recipe
function magic.stream(order, options)
  return recipe.new(order, options, "magic.stream")
end

--- Registers a construction of your own, which then works wherever a `method` is named.
---@param method loshu.MagicMethod
---@return loshu.MagicMethod
function magic.method(method)
  return methods.register(method)
end

--- The names of all methods, or of those that can give an order.
---@param order? integer
---@return string[]
function magic.methods(order)
  local names = {}
  order = order ~= nil and check.integer(order, "order", 1) or nil
  for _, name in ipairs(methods.names()) do
    names[#names + 1] = (not order or errors.catch_input(methods.find, name, order)) and name or nil
  end
  return names
end

--- The report on a square: its sum, its faults and its properties.
---@param square loshu.GridLike|loshu.Recipe
---@return loshu.MagicReport
function magic.check(square)
  return require("loshu.magic.report").of(square)
end

--- Whether a square is magic and normal and has each property named, and if not, why.
---@param square loshu.GridLike|loshu.Recipe
---@param ... string
---@return boolean
---@return string? reason
function magic.verify(square, ...)
  return require("loshu.magic.report").satisfies(magic.check(square), { ... })
end

--- The product of two normal squares: each cell of the first becomes a copy of the second, raised to its place.
---@param outer loshu.GridLike
---@param inner loshu.GridLike
---@return loshu.Grid
function magic.product(outer, inner)
  outer, inner = grid.square(outer), grid.square(inner)
  local m = inner.rows
  if not (magic.check(outer).normal and magic.check(inner).normal) then
    errors.input("both squares of a product must hold the numbers 1 to n^2")
  end
  return grid.new(outer.rows * m, outer.rows * m, function(row, col)
    return (outer:get((row - 1) // m + 1, (col - 1) // m + 1) - 1) * m * m
      + inner:get((row - 1) % m + 1, (col - 1) % m + 1)
  end)
end

--- Frénicle's standard form: the image with the least corner first, and the lesser of its neighbours on its right.
---@param square loshu.GridLike
---@return loshu.Grid
function magic.standard(square)
  return grid.least(grid.images(grid.square(square):copy()))
end

--- Whether one square is a rotation or reflection of another.
---@param a loshu.GridLike
---@param b loshu.GridLike
---@return boolean
function magic.equivalent(a, b)
  return magic.standard(a) == magic.standard(b)
end

--- The squares in a file, in any form that `loshu magic check` reads. They may have blanks.
---@param path string
---@return loshu.Grid[]
function magic.read(path)
  local source <close>, squares = require("loshu.format.input").open(path), {}
  for square in require("loshu.format.grids").squares(source, { blanks = true }) do
    squares[#squares + 1] = errors.is(square) and error(square) or square
  end
  return squares
end

--- The axial method step by step, from the natural square to the magic one. Each step has `name`, `grid` and
--- `:picture`.
---@param order integer
---@return loshu.AxialStep[]
function magic.steps(order)
  return require("loshu.magic.steps").of(order)
end

--- The Problem of the squares with some givens, numbers and properties. Its solutions are Grids.
---@param spec loshu.MagicSpec
---@return loshu.Problem
function magic.problem(spec)
  return require("loshu.magic.problem").new(spec)
end

--- A fill-in puzzle with exactly one solution, and that solution.
---@param order integer
---@param options? loshu.MagicPuzzleOptions
---@return loshu.Grid puzzle
---@return loshu.Grid solution
function magic.generate(order, options)
  local known = { "clues", "numbers", "sum", "require", "seed", "timeout", "deadline" }
  options = require("loshu.search").resolve(options or {}, "magic.generate", known) --[[@as loshu.MagicPuzzleOptions]]
  options.seed = options.seed or require("loshu.random").fresh_seed()
  local made = require("loshu.magic.generate").series(order, options)()
  return made.puzzle, made.solution
end

return magic
