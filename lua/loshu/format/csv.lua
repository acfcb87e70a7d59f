--- CSV as RFC 4180 quotes it, safe to open in a spreadsheet.
local text = require "loshu.format.text"

local csv = {}

--- One field. A table is written as JSON. Text that a spreadsheet would take for a formula gets an apostrophe first.
---@param value any plain data
---@return string
function csv.field(value)
  if type(value) == "number" then
    return text.number(value)
  elseif value == nil or type(value) == "string" and value:find("^%w[%w._]*$") then
    return value or ""
  elseif type(value) == "table" then
    local json = require "loshu.format.json"
    value = value ~= json.null and json.encode(value) or nil
  end
  local field = value == nil and "" or text.valid(tostring(value))
  if field:find("^%s*[=+%-@]") and not field:find("^%-%d+$") or field:find("^[\t\r]") then
    field = "'" .. field
  end
  return field:find('[",;\t\r\n]') and '"' .. field:gsub('"', '""') .. '"' or field
end

--- One line, with its newline.
---@param values any[]
---@param count? integer the number of fields, when some may be nil
---@return string
function csv.line(values, count)
  local fields = {}
  for i = 1, count or #values do
    local value = values[i]
    fields[i] = math.type(value) == "integer" and value or csv.field(value)
  end
  return table.concat(fields, ",") .. "\n"
end

return csv
