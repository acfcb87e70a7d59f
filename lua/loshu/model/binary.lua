--- Numbers from 0 as bits, the lowest first: small encodings for wide ranges, which propagate less.
local unary = require "loshu.model.unary"

local binary = {}

--- The bits of a unary number from 0.
---@param formula loshu.Formula
---@param number loshu.Unary
---@return integer[]
function binary.from_unary(formula, number)
  local bits = {}
  while number.values[#number.values] >> #bits > 0 do
    local cases = {}
    for _, value in ipairs(number.values) do
      cases[#cases + 1] = value >> #bits & 1 == 1 and unary.equals(formula, number, value) or nil
    end
    bits[#bits + 1] = formula:any(cases)
  end
  return bits
end

--- Adds up columns of literals, where column k is worth 2^(k-1), with full adders.
---@param formula loshu.Formula
---@param columns table<integer, integer[]> is used up
---@return integer[]
function binary.total(formula, columns)
  local bits = {}
  while next(columns) do
    local place, taken = #bits + 1, 0
    local column = columns[place] or { -1 }
    while #column - taken > 1 do
      local a, b, c = column[taken + 1], column[taken + 2], column[taken + 3] or -1
      local half = formula:differ(a, b)
      taken, columns[place + 1] = math.min(taken + 3, #column), columns[place + 1] or {}
      column[#column + 1] = formula:differ(half, c)
      table.insert(columns[place + 1], formula:any { formula:both(a, b), formula:both(half, c) })
    end
    bits[place], columns[place] = column[#column], nil
  end
  return bits
end

--- Puts a multiple of a number into columns.
---@param columns table<integer, integer[]>
---@param bits integer[]
---@param factor integer positive
function binary.spread(columns, bits, factor)
  for shift = 0, 62 do
    for place, bit in ipairs(factor >> shift & 1 == 1 and bits or {}) do
      columns[place + shift] = columns[place + shift] or {}
      table.insert(columns[place + shift], bit)
    end
  end
end

--- The literal for "is at least this number".
---@param formula loshu.Formula
---@param bits integer[]
---@param bound integer
---@return integer
function binary.reaches(formula, bits, bound)
  if bound <= 0 or bound >> #bits > 0 then
    return bound <= 0 and 1 or -1
  end
  local reaches = 1
  for place, bit in ipairs(bits) do
    reaches = bound >> place - 1 & 1 == 1 and formula:both(bit, reaches) or formula:any { bit, reaches }
  end
  return reaches
end

return binary
