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

--- A Grid from rows with a character for each cell, where A is 10; or nil for any other text. If the text has both
--- cases, a is 36.
---@param text string
---@return loshu.Grid?
function labels.compact(text)
  local rows, small = {}, text:find("%u") and 26 or 0
  local is_spaced = text:find("%a") and not text:find("[%w.][%w.]")
  for line in text:gmatch("[^\r\n/]+") do
    local word, row = (is_spaced and line:gsub("[ ,\t]", "") or line):match("^%s*([%w.]*)%s*$"), {}
    for label in (word or ""):gmatch(".") do
      row[#row + 1] = label ~= "." and tonumber(label, 36) + (label:find("%l") and small or 0)
    end
    if not word or #row == 1 or row[1] ~= nil and #row ~= #(rows[1] or row) then
      return nil
    end
    rows[#rows + 1] = #row > 0 and row or nil
  end
  return rows[2] and grid.from(rows)
end

--- For each label, in the order in which they are met, the list of what `member` makes of its positions.
---@param list any[] from `labels.read`
---@param member fun(position: integer): any
---@return table[] each with its `label`
function labels.regions(list, member)
  local regions, of_label = {}, {}
  for position, label in ipairs(list) do
    if label and not of_label[label] then
      of_label[label] = { label = label }
      regions[#regions + 1] = of_label[label]
    end
    table.insert(of_label[label] or {}, member(position))
  end
  return regions
end

return labels
