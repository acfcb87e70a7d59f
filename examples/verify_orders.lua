-- A verification of your own: every row of an axial square has the magic sum, by plain addition.
local magic = require "loshu.magic"

local last = tonumber(arg[1] or 200)
for n = 3, last do
  local square = magic.square(n)
  for row = 1, n do
    local sum = 0
    for col = 1, n do
      sum = sum + square:get(row, col)
    end
    assert(sum == n * (n * n + 1) // 2, ("row %d of order %d is off"):format(row, n))
  end
end
print(("every row is right for the orders 3 to %d"):format(last))
