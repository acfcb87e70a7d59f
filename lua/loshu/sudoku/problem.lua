--- A Sudoku as a Problem.
local check = require "loshu.check"
local core = require "loshu.core.sudoku"
local problem = require "loshu.problem"
local reader = require "loshu.sudoku.reader"
local rules = require "loshu.sudoku.rules"
local search = require "loshu.search"
local tables = require "loshu.tables"

---@class loshu.SudokuProblem: loshu.Problem
---@field cells string a byte for each cell
---@field rules loshu.SudokuRules

local sudoku_problem = {}

local MAX_UNIFORM_SOLUTIONS = 10000

--- Exactly uniform when the solutions are few.
---@param self loshu.SudokuProblem
---@param options loshu.SearchOptions
---@return loshu.Grid?
local function sample(self, options)
  local _, clues = self.cells:gsub("[^\0]", "")
  local may_be_few = clues >= self.rules.size and self.rules.size <= 9 or self.rules.size == 4
  local count = may_be_few
    and core.count(self.rules.core, self.cells, search.step(options, { limit = MAX_UNIFORM_SOLUTIONS }))
  if not count or count == 0 or count >= MAX_UNIFORM_SOLUTIONS then
    return core.solve(self.rules.core, self.cells, options, options.seed)
  end
  local walk <close> = core.search(self.rules.core, self.cells)
  for _ = 2, require("loshu.random").new(options.seed):integer(count) do
    walk:next(options)
  end
  return walk:next(options)
end

local SudokuProblem = problem.class {
  name = "loshu.sudoku.problem",
  honours = { shard = { "count" } },
  sample = sample,
  solve = function(self, options)
    local own = self.rules
    -- Reading the options takes as long as an easy puzzle, so it is left out when none of them matters.
    local limits = (options.deadline or options.progress or own.size ~= 9) and options or nil
    -- Restarts help a large grid that has many solutions, and cost little where it has few.
    return (core.solve(own.core, self.cells, limits, own.size > 16 and 0 or nil))
  end,
  count = function(self, options)
    return core.count(self.rules.core, self.cells, options)
  end,
  search = function(self, options)
    local walk = core.search(self.rules.core, self.cells)
    return function()
      return (walk:next(options))
    end, walk
  end,
}

---@param puzzle any
---@param variant? loshu.SudokuVariant
---@return loshu.SudokuProblem
function sudoku_problem.new(puzzle, variant)
  local classic = variant == nil and type(puzzle) == "string" and core.from_line(puzzle)
  if classic then
    return setmetatable({ cells = classic, rules = rules.get(9) }, SudokuProblem)
  end
  local cells, size = reader.cells(puzzle)
  variant = variant ~= nil and check.options(variant, "sudoku.problem", rules.options) or nil
  return setmetatable({ cells = cells, rules = rules.get(size, variant) }, SudokuProblem)
end

--- The problem of a puzzle, and its search options, for a function that takes a variant among its options.
---@param puzzle any
---@param options any
---@param owner string
---@param own? string[] its further options
---@return loshu.SudokuProblem
---@return table
function sudoku_problem.with_options(puzzle, options, owner, own)
  options = sudoku_problem.options(options, owner, own)
  local cells, size = reader.cells(puzzle)
  return setmetatable({ cells = cells, rules = rules.get(size, options) }, SudokuProblem), options
end

--- Checks options that may hold a variant, the limits of a search, and some more keys.
---@param options any
---@param owner string
---@param own? string[]
---@return table
function sudoku_problem.options(options, owner, own)
  local known = { "timeout", "deadline", "threads", "memory", "progress", table.unpack(rules.options) }
  return tables.merged(search.resolve(options, owner, table.move(own or {}, 1, #(own or {}), #known + 1, known)))
end

--- Why a puzzle does not have exactly one solution, in a word and in a sentence, or nil and that solution.
--- With a limit of 1, the first solution will do.
---@param self loshu.SudokuProblem
---@param options loshu.SearchOptions
---@return "none"|"multiple"|nil word
---@return string|loshu.Grid reason or the solution
function sudoku_problem.judge(self, options)
  local walk <close> = core.search(self.rules.core, self.cells)
  local solution = walk:next(options)
  if not solution then
    local clash = rules.clash(self.rules, self.cells)
    return "none", clash and "no solution: " .. clash or "no solution"
  elseif options.limit ~= 1 and walk:next(options) then
    return "multiple", "more than one solution"
  end
  return nil, solution
end

return sudoku_problem
