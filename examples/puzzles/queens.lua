-- loshu --load examples/puzzles/queens.lua queens count 8
local loshu = require "loshu"

return loshu.puzzle {
  name = "queens",
  about = "Place n queens so that none attacks another",
  params = { { "n", type = "integer", min = 1, max = 1000, about = "board size" } },
  symmetries = "square",

  problem = function(params)
    local lines, diagonals, options = {}, {}, {}
    for k = 1, params.n do
      table.move({ "row " .. k, "col " .. k }, 1, 2, #lines + 1, lines)
    end
    for k = 2, 2 * params.n do
      table.move({ "rising " .. k, "falling " .. k }, 1, 2, #diagonals + 1, diagonals)
    end
    for r = 1, params.n do
      for c = 1, params.n do
        local falling = r + params.n + 1 - c
        options[#options + 1] = { "row " .. r, "col " .. c, "rising " .. r + c, "falling " .. falling, r = r, c = c }
      end
    end
    return loshu.cover.problem { primary = lines, secondary = diagonals, options = options }
  end,

  decode = function(queens, params)
    local board = loshu.grid(params.n, params.n)
    for _, queen in ipairs(queens) do
      board:set(queen.r, queen.c, 1)
    end
    return board
  end,

  check = function(board, params)
    local queens = {}
    for r, c, queen in board:cells() do
      for _, other in ipairs(queen and queens or {}) do
        if r == other.r or c == other.c or math.abs(r - other.r) == math.abs(c - other.c) then
          return false, ("the queens on (%d,%d) and (%d,%d) attack each other"):format(other.r, other.c, r, c)
        end
      end
      queens[#queens + 1] = queen and { r = r, c = c } or nil
    end
    return #queens == params.n, ("there are %d queens"):format(#queens)
  end,

  draw = function(board)
    return loshu.draw.grid(board, {
      cell = function(queen, r, c)
        return { label = queen and "Q", bold = true, fill = (r + c) % 2 == 1 and 8 or nil }
      end,
    })
  end,
}
