---@meta

--- An exact integer of any size, with `+ - * // % ^`, comparisons, `..` and `tostring`. `/` gives a float.
---@class loshu.Int
---@operator add(loshu.Count): loshu.Int
---@operator sub(loshu.Count): loshu.Int
---@operator mul(loshu.Count): loshu.Int
---@operator idiv(loshu.Count): loshu.Int
---@operator mod(loshu.Count): loshu.Int
---@operator pow(loshu.Count): loshu.Int
---@operator div(loshu.Count|number): number
---@operator unm: loshu.Int
---@operator concat(any): string
local Int = {}

--- Whether it equals a number, a loshu.int or a string of digits. Lua's `==` is always false against a number.
---@param other any
---@return boolean
function Int:equals(other) end

--- The value as a Lua integer if it fits one, and otherwise as a float.
---@return number
function Int:tonumber() end

--- The greatest common divisor with another integer.
---@param other loshu.Count
---@return loshu.Int
function Int:gcd(other) end
