-- loshu --load examples/puzzles/nonogram.lua nonogram solve "1 1,5,5,3,1" "2,4,4,4,2"
local loshu = require "loshu"
local model = loshu.model

-- Each run has a start, and a cell is filled when some run covers it.
local function require_runs(m, line, clue)
  local starts, lengths, earliest = {}, {}, 1
  for length in clue:gmatch("[1-9]%d*") do
    local start = m:int(1, #line)
    m:require(start:ge(earliest), (start + tonumber(length)):le(#line + 1))
    starts[#starts + 1], lengths[#lengths + 1], earliest = start, tonumber(length), start + tonumber(length) + 1
  end
  for place, cell in ipairs(line) do
    local covering = {}
    for run, start in ipairs(starts) do
      covering[run] = start:le(place) & start:gt(place - lengths[run])
    end
    m:require(cell:iff(model.any(covering)))
  end
end

return loshu.puzzle {
  name = "nonogram",
  about = "Fill cells so that each line has runs of the given lengths",
  params = {
    { "rows", list = true, about = "the runs of each row, with commas between rows" },
    { "cols", list = true, about = "and of each column" },
  },

  problem = function(params)
    local m = model.new()
    local filled = m:bools(#params.rows, #params.cols)
    for r, clue in ipairs(params.rows) do
      require_runs(m, filled:row(r), clue)
    end
    for c, clue in ipairs(params.cols) do
      require_runs(m, filled:col(c), clue)
    end
    return m:answer(filled)
  end,

  decode = function(solution)
    return solution.answer
  end,

  draw = function(filled)
    return loshu.draw.grid(filled, {
      cell = function(value)
        return { fill = value == 1 and "black" or nil }
      end,
    })
  end,
}
