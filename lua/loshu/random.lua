--- Seeded random numbers that are the same on every machine.
local core = require "loshu.core.random"

local random = {}

--- A seed for a caller who gave none. It comes from `math.random`, so a batch job's seed fixes it too.
---@return integer
function random.fresh_seed()
  return math.random(1, 1 << 48)
end

--- A generator with `:integer`, `:number` and `:shuffle`.
---@param seed? integer
---@return loshu.Random
function random.new(seed)
  return core.new(seed == nil and random.fresh_seed() or seed)
end

--- The seed of item `index` of a series, which does not depend on how many other items are made.
---@param seed integer
---@param index integer
---@return integer
function random.item_seed(seed, index)
  return core.item_seed(seed, index)
end

return random
