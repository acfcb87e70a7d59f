--- Whole grids from text: one of any shape, or any number of squares.
local core = require "loshu.core.grid"
local errors = require "loshu.errors"
local input = require "loshu.format.input"
local npy = require "loshu.format.npy"
local rows = require "loshu.format.rows"
local tables = require "loshu.tables"

local grids = {}

local RAGGED = "this row has %d cells, but the first has %d"

--- The one grid in a text, in which empty lines mean nothing.
---@param text string
---@return loshu.Grid
function grids.parse(text)
  local found = {}
  for event in rows.reader(input.text(text), true) do
    local place = { file = "text", line = event.line }
    if event.failure then
      error(event.failure)
    elseif event.title then
      errors.at(place, "%s is not a row of integers", errors.show(event.title))
    elseif event.row and found[1] and event.row.cols ~= found[1].cols then
      errors.at(place, RAGGED, event.row.cols, found[1].cols)
    end
    found[#found + 1] = event.row
  end
  return found[1] and core.stack(found) or errors.input("a grid needs at least one row") --[[@as loshu.Grid]]
end

--- Takes the rows of a square that is too large to keep, and gives what stands for it.
---@alias loshu.RowSink fun(order: integer): (fun(row: loshu.Grid): any)?

---@class loshu.SquareReader
---@field name string
---@field next_event fun(): loshu.RowEvent?
---@field sink? loshu.RowSink

--- After a fault, the rest of that square says nothing new.
---@param self loshu.SquareReader
---@param failure loshu.Error
---@return loshu.Error[]
local function abandon(self, failure)
  repeat
    local event = self.next_event()
  until not (event and (event.row or event.failure))
  return { failure }
end

--- Cuts rows into squares. The column numbers that pandas writes and a spreadsheet's empty rows are left out.
---@param block loshu.RowEvent[]
---@param place loshu.Place
---@return any[]
local function cut(block, place)
  local order, squares = block[1].row.cols, {}
  while #block % order ~= 0 and block[#block].is_empty do
    block[#block] = nil
  end
  if #block == order + 1 and block[1].row:get(1, 1) == 0 and block[1].row:get(1, order) == order - 1 then
    table.remove(block, 1)
  elseif #block % order ~= 0 then
    return { errors.placed(place, "this is not a square: it has %d rows of %d cells", #block, order) }
  end
  for first = 1, #block, order do
    squares[#squares + 1] = core.stack(tables.map(table.move(block, first, first + order - 1, 1, {}), function(event)
      return event.row
    end))
  end
  return squares
end

--- Reads up to a break that follows enough rows. Returns the squares there, or an error in their place.
---@param self loshu.SquareReader
---@return any[]?
---@return loshu.Place
local function read_block(self)
  local block, count, order, take = {}, 0, 0, nil
  local place = { file = self.name, line = 1 }
  for event in self.next_event do
    local row, here = event.row, { file = self.name, line = event.line }
    if event.failure then
      return abandon(self, event.failure), here
    elseif count > 0 and (event.title or count >= order and (not row or event.is_empty and count % order == 0)) then
      break
    elseif row and count > 0 and row.cols ~= order then
      return abandon(self, errors.placed(here, RAGGED, row.cols, order)), here
    elseif row then
      if count == 0 then
        order, place, take = row.cols, here, self.sink and self.sink(row.cols)
      end
      count = count + 1
      local outcome = take and take(row)
      if outcome then
        return { outcome }, place
      end
      block[count] = not take and event or nil
    end
  end
  if take then
    return { errors.placed(place, "this is not a square: it has %d rows of %d cells", count, order) }, place
  end
  return count > 0 and cut(block, place) or nil, place
end

--- Iterates over the squares in a file, each with its place. One that cannot be read is an error value.
---@param source loshu.Input
---@param options { blanks?: boolean, sink?: loshu.RowSink }
---@return fun(): any, loshu.Place?
function grids.squares(source, options)
  local next_event = source:starts_with(npy.MAGIC) and npy.reader(source) or rows.reader(source, options.blanks == true)
  local self = { name = source.name, next_event = next_event, sink = options.sink }
  local squares = {} ---@type any[]?
  local taken, place = 0, nil
  return function()
    while squares and taken == #squares do
      local is_first = place == nil
      squares, place = read_block(self)
      squares, taken = squares or is_first and { errors.placed(place, "there is no square in this file") } or nil, 0
    end
    taken = taken + 1
    return squares and squares[taken], place
  end
end

return grids
