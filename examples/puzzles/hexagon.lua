-- loshu --load examples/puzzles/hexagon.lua hexagon solve
local loshu = require "loshu"
local model = loshu.model

-- Cell (r, c) of a 5x5 grid is in the hexagon when r + c is from 4 to 8. Its lines keep r, c or r + c.
local function is_inside(r, c)
  return math.abs(r + c - 6) <= 2
end

return loshu.puzzle {
  name = "hexagon",
  about = "Arrange 1 to 19 in a hexagon so that all 15 lines have one sum",

  problem = function()
    local m, lines = model.new(), {}
    local numbers = m:ints(19, 1, 19)
    local cells = table.move(numbers, 1, 19, 1, {})
    for r, c in loshu.grid(5, 5):cells() do
      local cell = is_inside(r, c) and table.remove(cells, 1)
      for _, line in ipairs(cell and { r, 5 + c, 7 + r + c } or {}) do
        lines[line] = lines[line] or {}
        table.insert(lines[line], cell)
      end
    end
    for _, line in ipairs(lines) do
      m:require(model.sum(line):eq(19 * 20 // 2 // 5))
    end
    -- Of the twelve images, the one whose least corner comes first, with the lesser neighbour on its right.
    for _, corner in ipairs { 3, 8, 12, 17, 19 } do
      m:require(numbers[1]:lt(numbers[corner]))
    end
    return m:require(model.all_different(numbers), numbers[3]:lt(numbers[8]))
  end,

  decode = function(solution)
    local numbers = solution.answer
    return loshu.grid(5, 5, function(r, c)
      return is_inside(r, c) and table.remove(numbers, 1)
    end)
  end,

  draw = function(numbers)
    local picture = loshu.draw.picture(7, 8)
    for r, c, number in numbers:cells() do
      local y, x, corners = 3.5 + 1.2 * (r - 3), 4 + 1.386 * (c - 3 + (r - 3) / 2), {}
      for k = 1, number and 6 or 0 do
        corners[k] = { y + 0.8 * math.cos(k * math.pi / 3), x + 0.8 * math.sin(k * math.pi / 3) }
      end
      if number then
        picture:polygon(corners, { fill = (r - c) % 3 + 1, width = 0.5 }):label({ y, x }, number)
      end
    end
    return picture
  end,
}
