--- Maps of regions: a label for each cell of a grid.
local grid = require "loshu.grid"

local labels = {}

--- The labels in reading order, with false for `.` or a blank. In text each is a character, unless all stand apart.
---@param map any
---@param name string
---@return any[]
function labels.read(map, name)
  local found = {}
  if type(map) ~= "string" then
    for _, _, label in grid.from(map, name):cells() do
      found[#found + 1] = label
    end
    return found
  end
  for label in map:gmatch(map:find("[%w.][ ,\t]+[%w.]") and not map:find("[%w.][%w.][%w.]") and "[%w.]+" or "[%w.]") do
    found[#found + 1] = label ~= "." and label
  end
  return found
end

return labels
