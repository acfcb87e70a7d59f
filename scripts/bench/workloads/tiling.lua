local loshu = require "loshu"
local problems = require "problems"

---@param harness bench.Harness
return function(harness)
  local tiling = harness.loshu .. " tiling "
  harness.compare {
    name = "pentominoes on 6x10, distinct",
    loshu = { command = tiling .. "count 6x10 pentominoes --distinct --threads 1" },
    peer = problems.ssxcc(harness, problems.pent6x10_sym()),
    target = 25,
  }
  harness.compare {
    name = "L3 on 21x21, exact",
    loshu = {
      command = tiling .. "count 21x21 L3 --threads 1",
      answer = function(output)
        return loshu.int(output:match("%d+")) % loshu.int(2) ^ 64 .. "\n"
      end,
    },
    peer = { name = "dense sweep", command = harness.loshu:gsub("loshu'$", "dense'") .. " 21" },
    target = 2,
    rounds = 3,
  }
  harness.growth("L3 on 24x24, exact", tiling .. "count 24x24 L3 --threads 1")
  harness.growth("a tiling of 315x317 by L3", tiling .. "solve 315x317 L3")
  harness.growth("a tiling of 999x1001 by L3", tiling .. "solve 999x1001 L3")
  harness.growth("a tiling of 1024x1024 without a cell", tiling .. "solve 1024x1024 L3 --without 5,9")
end
