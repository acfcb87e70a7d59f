--- The axial method as moves on a grid. This shares nothing with the closed form, which the tests hold equal to it.
local check = require "loshu.check"
local draw = require "loshu.draw"
local grid = require "loshu.grid"
local methods = require "loshu.magic.methods"

---@class loshu.AxialStep
---@field name string
---@field grid loshu.Grid after the step
---@field picture fun(self: loshu.AxialStep): loshu.Picture with every cell moved so far in the colour of its step
---@field package colors loshu.Grid
local Step = { __name = "loshu.magic.step" }
Step.__index = Step

local steps = {}

local MAX_ORDER = 1000
--- Clockwise, as steps down and to the right.
local COMPASS = { { -1, -1 }, { -1, 0 }, { -1, 1 }, { 0, 1 }, { 1, 1 }, { 1, 0 }, { 1, -1 }, { 0, -1 } }

function Step:picture()
  return draw.grid(check.self(self, Step).grid, {
    title = self.name,
    cell = function(value, row, col)
      return { label = value, fill = self.colors:get(row, col) }
    end,
  })
end

---@type loshu.ResultType
Step.__result = {
  picture = Step.picture,
  text = function(self, style)
    return style.terminal and self:picture():text(style) or "# " .. self.name .. "\n" .. grid.text(self.grid)
  end,
  data = function(self)
    return { name = self.name, grid = self.grid }
  end,
}

--- Gives the cell whose number moves to (row, col), or nil if that keeps its own.
---@alias loshu.AxialMove fun(n: integer, row: integer, col: integer): integer?, integer?

---@type loshu.AxialMove
local function half_turn(n, row, col)
  if row == col or (n % 4 == 1 and 2 * row == n + 1 or n % 4 ~= 1 and row + col == n + 1) then
    return n + 1 - row, n + 1 - col
  end
end

---@type loshu.AxialMove
local function eighth_turn(n, row, col)
  local centre = (n + 1) // 2
  local radius = math.max(math.abs(row - centre), math.abs(col - centre))
  for index, way in ipairs(COMPASS) do
    if row == centre + way[1] * radius and col == centre + way[2] * radius then
      local from = COMPASS[index % 8 + 1]
      return centre + from[1] * radius, centre + from[2] * radius
    end
  end
end

--- How far a cell, folded into the top left quarter, lies from the diagonal, wrapping round; 0 on the axes too.
---@param n integer
---@param row integer
---@param col integer
---@return integer
local function band(n, row, col)
  local on_axis = 2 * row == n + 1 or 2 * col == n + 1
  return on_axis and 0 or (math.min(row, n + 1 - row) - math.min(col, n + 1 - col)) % (n // 2)
end

---@type loshu.AxialMove
local function swap_across(n, row, col)
  local pairs_swapped = (n - 3) // 4 + (n % 4 == 2 and row <= n // 2 and 1 or 0)
  if band(n, row, col) > 0 and band(n, row, col) <= pairs_swapped then
    return row, n + 1 - col
  end
end

---@type loshu.AxialMove
local function swap_down(n, row, col)
  local pairs_swapped = (n - 3) // 4 + ((n % 4 == 1 or n % 4 == 2 and col <= n // 2) and 1 or 0)
  if band(n, row, col) >= n // 2 - pairs_swapped then
    return n + 1 - row, col
  end
end

---@param last loshu.AxialStep
---@param name string
---@param move loshu.AxialMove
---@param color integer
---@return loshu.AxialStep
local function after(last, name, move, color)
  local n, colors = last.grid.rows, last.colors:copy()
  local moved = grid.new(n, n, function(row, col)
    local from_row, from_col = move(n, row, col)
    if from_row and (from_row ~= row or from_col ~= col) then
      colors:set(row, col, color)
    end
    return last.grid:get(from_row or row, from_col or col)
  end)
  return setmetatable({ name = name, grid = moved, colors = colors }, Step)
end

---@param n integer
---@return loshu.AxialStep[]
function steps.of(n)
  n = check.integer(n, "order", 1, MAX_ORDER)
  methods.find("axial", n)
  local natural = grid.new(n, n, function(row, col)
    return row + (col - 1) * n
  end)
  local list = { setmetatable({ name = "natural square", grid = natural, colors = grid.new(n, n) }, Step) }
  for color, step in ipairs {
    { n % 4 == 1 and "diagonal, middle row by 180°" or "diagonals by 180°", half_turn, true },
    { "diagonals, axes by 45°", eighth_turn, n % 2 == 1 },
    { "swap left and right", swap_across, n > 1 },
    { "swap top and bottom", swap_down, n > 1 },
  } do
    list[#list + 1] = step[3] and after(list[#list], step[1], step[2], ({ 1, 5, 2, 3 })[color]) or nil
  end
  return list
end

return steps
