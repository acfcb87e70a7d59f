--- Grids: rectangles of integers and blanks.
local check = require "loshu.check"
local core = require "loshu.core.grid"
local errors = require "loshu.errors"
local grid_text = require "loshu.core.grid_text"

---@alias loshu.Cell integer|false
---@alias loshu.GridLike loshu.Grid|loshu.Cell[][]|string

--- A rectangle of integers and blanks. `==` compares the cells, and `tostring` aligns them.
---@class loshu.Grid
---@field rows integer
---@field cols integer
local Grid = core.methods

local grid = {}

--- Whether a value is a Grid.
---@param value any
---@return boolean
function grid.is(value)
  return getmetatable(value) == core.metatable
end

---@param rows table
---@return loshu.Grid
local function from_rows(rows)
  if #check.list(rows, "a grid's rows") == 0 then
    errors.input("a grid needs at least one row")
  end
  for r, row in ipairs(rows) do
    check.list(row, ("row %d (use false for a blank)"):format(r))
    if #row ~= #rows[1] then
      errors.input("row %d has %d cells, but row 1 has %d", r, #row, #rows[1])
    end
  end
  return core.new(#rows, #rows[1], function(r, c)
    return rows[r][c]
  end)
end

--- A Grid as it is, or one made from a table of rows or from text.
---@param value any
---@param name? string what an error calls the value
---@return loshu.Grid
function grid.from(value, name)
  if grid.is(value) then
    return value
  elseif type(value) == "string" then
    return require("loshu.format.grids").parse(value)
  elseif type(value) ~= "table" then
    check.wrong(value, name or "the grid", "a Grid, a table of rows or text")
  end
  return from_rows(value)
end

--- The same, for a value that must be a square.
---@param value any
---@return loshu.Grid
function grid.square(value)
  local square = grid.from(value, "the square")
  if square.rows ~= square.cols then
    errors.input("this is not a square: it has %d rows of %d cells", square.rows, square.cols)
  end
  return square
end

--- Makes a Grid from a table of rows or from text (rows on lines or between slashes, `.` for a blank), or from its
--- size and either a function of the row and column or one value for every cell.
---@param rows loshu.GridLike|integer
---@param cols? integer
---@param cell? loshu.Cell|fun(r: integer, c: integer): loshu.Cell?
---@return loshu.Grid
function grid.new(rows, cols, cell)
  if type(rows) == "number" then
    return core.new(rows, cols, cell)
  end
  return grid.is(rows) and core.mapped(rows) or grid.from(rows)
end

--- A row a line, without a final newline.
---@param value loshu.Grid
---@param aligned? boolean pad the cells to one width
---@return string
function grid.text(value, aligned)
  return grid_text.format(value, " ", "\n", aligned)
end

--- The eight images under rotation and reflection, starting with the grid itself.
---@param value loshu.Grid
---@return loshu.Grid[]
function grid.images(value)
  local images = { value }
  for symmetry = 1, 7 do
    images[symmetry + 1] = core.mapped(value, symmetry & 4 ~= 0, symmetry & 2 ~= 0, symmetry & 1 ~= 0)
  end
  return images
end

--- The one that comes first, read row by row with blanks lowest, of some grids of one size.
---@param grids loshu.Grid[]
---@return loshu.Grid
function grid.least(grids)
  local least = grids[1]
  for _, other in ipairs(grids) do
    least = core.precedes(other, least) and other or least
  end
  return least
end

--- A new grid with the same cells.
---@return loshu.Grid
function Grid:copy()
  return core.mapped(self)
end

--- A new grid, mirrored in the main diagonal.
---@return loshu.Grid
function Grid:transpose()
  return core.mapped(self, true)
end

--- A new grid, turned clockwise by quarter turns (default 1; negative turns go anticlockwise).
---@param turns? integer
---@return loshu.Grid
function Grid:rotate(turns)
  turns = check.turns(turns)
  return core.mapped(self, turns % 2 == 1, turns == 1 or turns == 2, turns >= 2)
end

--- A new grid, mirrored left to right ("horizontal", the default) or top to bottom ("vertical").
---@param direction? "horizontal"|"vertical"
---@return loshu.Grid
function Grid:flip(direction)
  local vertical = check.is_vertical(direction)
  return core.mapped(self, false, vertical, not vertical)
end

--- Whether another grid, given in any form, has the same size and cells.
---@param other loshu.GridLike?
---@return boolean
function Grid:equals(other)
  return other ~= nil and self == grid.from(other)
end

--- The cells where another grid of the same size differs, row by row.
---@param other loshu.GridLike
---@return { row: integer, col: integer, old: loshu.Cell, new: loshu.Cell }[]
function Grid:diff(other)
  check.self(self, core.metatable)
  other = grid.from(other)
  if other.rows ~= self.rows or other.cols ~= self.cols then
    errors.input("cannot compare a %dx%d grid with a %dx%d one", self.rows, self.cols, other.rows, other.cols)
  end
  local changes = {}
  for row, col, old in self:cells() do
    if old ~= other:get(row, col) then
      changes[#changes + 1] = { row = row, col = col, old = old, new = other:get(row, col) }
    end
  end
  return changes
end

--- Iterates row by row: `for row, col, value in grid:cells() do`.
---@return fun(): integer?, integer, loshu.Cell
function Grid:cells()
  check.self(self, core.metatable)
  local index, cols, count = -1, self.cols, self.rows * self.cols
  return function()
    index = index + 1
    local row, col = index // cols + 1, index % cols + 1
    return index < count and row or nil, col, index < count and self:get(row, col)
  end
end

--- Text that is the same exactly for equal grids, for use as a table key. `loshu.grid` reads it back.
---@return string
function Grid:key()
  return grid_text.format(self, " ", "/")
end

---@param self loshu.Grid
---@return string
function core.metatable.__tostring(self)
  return grid.text(self, true)
end

--- For completion and `help`, which cannot look into an `__index` function.
core.metatable.__members = Grid

return grid
