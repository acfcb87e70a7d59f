--- Exact integers of any size.
local core = require "loshu.core.int"

--- A Lua integer when it fits one, and a loshu.int otherwise.
---@alias loshu.Count integer|loshu.Int

local int = {}

--- An exact integer from an integer or a string of digits. Arithmetic on it never wraps, and gives another.
---@param value loshu.Count|string
---@return loshu.Int
function int.new(value)
  return core.new(value)
end

--- Whether a value is a loshu.int.
---@param value any
---@return boolean
function int.is(value)
  return getmetatable(value) == core.metatable
end

--- The same number as a Lua integer if it fits one.
---@param value loshu.Count
---@return loshu.Count
function int.narrow(value)
  return core.narrow(value)
end

---@param ... any
---@return any[]
---@return integer count
local function operands(...)
  local first = ...
  if select("#", ...) == 1 and type(first) == "table" then
    return first, #first
  end
  return { ... }, select("#", ...)
end

--- The exact sum of a list of integers, or of the arguments.
---@param ... loshu.Count|loshu.Count[]
---@return loshu.Count
function int.sum(...)
  local terms, count = operands(...)
  local total = core.new(0)
  for i = 1, count do
    total = total + core.new(terms[i])
  end
  return core.narrow(total)
end

--- The exact product of a list of integers, or of the arguments.
---@param ... loshu.Count|loshu.Count[]
---@return loshu.Count
function int.product(...)
  local factors, count = operands(...)
  local total = core.new(1)
  for i = 1, count do
    total = total * core.new(factors[i])
  end
  return core.narrow(total)
end

--- The greatest common divisor of two Lua integers.
---@param a integer
---@param b integer
---@return integer
function int.gcd(a, b)
  return b == 0 and math.abs(a) or int.gcd(b, a % b)
end

return int
