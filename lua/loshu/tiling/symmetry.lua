--- The symmetries of a tiling problem, and what they do to its placements.
local pieces = require "loshu.tiling.pieces"
local shape = require "loshu.tiling.shape"
local tables = require "loshu.tables"

---@class loshu.BoardSymmetry
---@field code integer as `shape.image` takes it
---@field region loshu.Shape whose bounding box it turns
---@field kinds table<loshu.PieceKind, loshu.PieceKind>
---@field orientations table<loshu.Shape, loshu.Shape>

local symmetry = {}

--- Where the corner of a piece's bounding box goes.
---@param self loshu.BoardSymmetry
---@param row integer
---@param col integer
---@param piece loshu.Shape
---@return integer row
---@return integer col
local function moved_corner(self, row, col, piece)
  local region = self.region
  local down = self.code & 2 ~= 0 and region.rows - (row - region.top) - piece.rows or row - region.top
  local right = self.code & 1 ~= 0 and region.cols - (col - region.left) - piece.cols or col - region.left
  if self.code & 4 ~= 0 then
    down, right = right, down
  end
  return region.top + down, region.left + right
end

--- Fills in where the pieces go, and returns whether the set of them stays the same.
---@param self loshu.BoardSymmetry
---@param kinds loshu.PieceKind[]
---@return boolean
local function keeps_pieces(self, kinds)
  local by_signature = {}
  for _, kind in ipairs(kinds) do
    by_signature[pieces.signature(kind.orientations)] = kind
  end
  for _, kind in ipairs(kinds) do
    local images = tables.map(kind.orientations, function(orientation)
      return shape.image(orientation, self.code)
    end)
    local other = by_signature[pieces.signature(images)]
    if not other or other.min ~= kind.min or other.max ~= kind.max then
      return false
    end
    self.kinds[kind] = other
    for index, image in ipairs(images) do
      self.orientations[kind.orientations[index]] = other.orientations[tables.find(other.orientations, image)]
    end
  end
  return true
end

--- The symmetries, other than the identity, that keep the region, the set of pieces and the placed pieces.
---@param problem loshu.TilingProblem
---@return loshu.BoardSymmetry[]
function symmetry.all(problem)
  local found, region = {}, problem.region
  for code = 1, region.rows == region.cols and 7 or 3 do
    local self = { code = code, region = region, kinds = {}, orientations = {} }
    local keeps = shape.image(region, code) == region and keeps_pieces(self, problem.left)
    for _, piece in ipairs(problem.placed) do
      local image = shape.image(piece, code):at(moved_corner(self, piece.top, piece.left, piece))
      keeps = keeps and tables.find(problem.placed, image) ~= nil
    end
    found[#found + 1] = keeps and self or nil
  end
  return found
end

--- A function from a symmetry and a placement's number to the number of its image.
---@param board loshu.Board
---@return fun(move: loshu.BoardSymmetry, number: integer): integer
function symmetry.action(board)
  local numbers, stride = {}, board.region.cols
  for number, placement in ipairs(board.placements) do
    numbers[placement.orientation] = numbers[placement.orientation] or {}
    numbers[placement.orientation][placement.row * stride + placement.col] = number
  end
  return function(move, number)
    local placement = board.placements[number]
    local row, col = moved_corner(move, placement.row, placement.col, placement.orientation)
    return numbers[move.orientations[placement.orientation]][row * stride + col]
  end
end

return symmetry
