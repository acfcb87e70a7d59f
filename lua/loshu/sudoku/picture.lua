--- Pictures of Sudokus.
local core = require "loshu.core.sudoku"
local draw = require "loshu.draw"

local picture = {}

--- The boxes have thick borders, and further regions are shaded. With a solution, the clues are bold.
---@param own loshu.SudokuRules
---@param puzzle string a byte for each cell
---@param solution? loshu.Grid
---@return loshu.Picture
function picture.of(own, puzzle, solution)
  local size, box_of = own.size, {}
  for index = 2 * size + 1, 3 * size do
    for _, cell in ipairs(own.regions[index]) do
      box_of[cell] = index
    end
  end
  local options = {
    regions = function(row, col)
      return box_of[(row - 1) * size + col - 1]
    end,
  }
  local clues = core.to_grid(puzzle, size)
  local drawn = solution and draw.solved(clues, solution, options) or draw.grid(clues, options)
  for index = 3 * size + 1, #own.regions do
    for _, cell in ipairs(own.regions[index]) do
      drawn:cell(cell // size + 1, cell % size + 1, { fill = "#e4e7eb" })
    end
  end
  return drawn
end

return picture
