---@meta

--- A seeded generator.
---@class loshu.Random
local Random = {}

--- A uniform integer from `low` to `high`, or with one argument from 1 to that.
---@param low integer
---@param high? integer
---@return integer
function Random:integer(low, high) end

--- A uniform float, at least 0 and below 1.
---@return number
function Random:number() end

--- Puts a list in a uniformly random order, in place, and returns it.
---@generic T
---@param list T[]
---@return T[]
function Random:shuffle(list) end
