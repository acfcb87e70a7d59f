---@meta

---@class loshu.Grid
local Grid = {}

--- The number in a cell, or false for a blank. Rows and columns count from 1.
---@param row integer
---@param col integer
---@return loshu.Cell
function Grid:get(row, col) end

--- Changes a cell, and returns the grid. False makes it blank.
---@param row integer
---@param col integer
---@param value loshu.Cell
---@return loshu.Grid
function Grid:set(row, col, value) end

--- The cells as a new table of rows.
---@return loshu.Cell[][]
function Grid:totable() end
