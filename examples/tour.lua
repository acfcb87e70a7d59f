-- What `make demo` runs.
local loshu = require "loshu"
local magic, tiling, sudoku = loshu.magic, loshu.tiling, loshu.sudoku

print("A magic square of order 6")
print(loshu.draw.grid(magic.square(6)))
local started = loshu.clock()
for n = 3, 500 do
  assert(magic.verify(magic.square(n)))
end
print(("The orders 3 to 500 were made and verified in %.2f s.\n"):format(loshu.clock() - started))

local board = tiling.problem { region = tiling.rect(8, 8):without(3, 3), pieces = "I3" }
print("One of the " .. board:count() .. " tilings of a chessboard without a cell by straight trominoes")
print(board:solve():picture())
print("L-trominoes tile 15x15 in " .. tiling.problem { region = "15x15", pieces = "L3" }:count() .. " ways.\n")

local puzzle = sudoku.generate { difficulty = "hard", symmetry = "rotate180", seed = 1 }
print("A new Sudoku, rated " .. sudoku.rate(puzzle).number .. ", and its solution")
print(sudoku.picture(puzzle))
print(sudoku.picture(sudoku.problem(puzzle):solve()))
print("There are " .. sudoku.count_grids() .. " Sudoku grids.")
