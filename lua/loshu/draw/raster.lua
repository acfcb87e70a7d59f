--- Pictures with polygons in characters, by asking what lies under the centre of each.
local canvas = require "loshu.draw.canvas"

local raster = {}

--- A character is about twice as tall as it is wide.
local MAX_LINES, MAX_COLUMNS, LINES_PER_CELL = 24, 72, 2
local LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

--- Where the outline crosses a row, left to right: the inside lies between the first two, the next two, and so on.
---@param points number[][]
---@param row number
---@return number[]
local function crossings(points, row)
  local found = {}
  for i, from in ipairs(points) do
    local to = points[i % #points + 1]
    if (from[1] <= row) ~= (to[1] <= row) then
      found[#found + 1] = from[2] + (row - from[1]) / (to[1] - from[1]) * (to[2] - from[2])
    end
  end
  table.sort(found)
  return found
end

---@param field loshu.Canvas
---@param points number[][]
---@param scale number lines to a cell
---@param glyph loshu.Glyph
local function fill_polygon(field, points, scale, glyph)
  local bottom = 0
  for _, point in ipairs(points) do
    bottom = math.max(bottom, point[1])
  end
  for y = 1, math.ceil(bottom * scale) do
    local across = crossings(points, (y - 0.5) / scale)
    for i = 1, #across, 2 do
      for x = math.floor(across[i] * 2 * scale + 1.5), math.floor(across[i + 1] * 2 * scale + 0.5) do
        local painted = field:glyph(y, x)
        painted.fill, painted.character = glyph.fill, glyph.character
      end
    end
  end
end

---@param field loshu.Canvas
---@param point number[]
---@param scale number
---@param label string
---@param style table
local function write_at(field, point, scale, label, style)
  local characters = canvas.characters(label)
  local x = math.floor(point[2] * 2 * scale - #characters / 2 + 1.5)
  field:write(math.max(1, math.ceil(point[1] * scale)), x, characters, style)
end

---@param field loshu.Canvas
---@param shape loshu.Figure
---@param scale number
local function dot_outline(field, shape, scale)
  local points = shape.points
  for i = 1, shape.kind == "line" and #points - 1 or #points do
    local from, to = points[i], points[i % #points + 1]
    local steps = math.ceil(math.max(math.abs(to[1] - from[1]), 2 * math.abs(to[2] - from[2])) * scale) + 1
    for step = 0, steps do
      local share = step / steps
      write_at(field, { from[1] + share * (to[1] - from[1]), from[2] + share * (to[2] - from[2]) }, scale, "·", shape)
    end
  end
end

--- Without colour each polygon is filled with a letter, unless there are labels to tell them apart.
---@param picture loshu.Picture
---@param colored boolean?
---@return loshu.Canvas
function raster.paint(picture, colored)
  local field, labels = canvas.new(), {}
  for _, shape in ipairs(picture.shapes) do
    labels[#labels + 1] = shape.label and shape
  end
  local scale = math.min(MAX_LINES / picture.rows, MAX_COLUMNS / 2 / picture.cols, labels[1] and LINES_PER_CELL or 8)
  for row, cells in pairs(picture.cells) do
    for col, cell in pairs(cells) do
      local corners = { { row - 1, col - 1 }, { row - 1, col }, { row, col }, { row, col - 1 } }
      fill_polygon(field, corners, scale, { fill = cell.fill })
      labels[#labels + 1] = cell.label and { points = { { row - 0.5, col - 0.5 } }, label = cell.label }
    end
  end
  for index, shape in ipairs(picture.shapes) do
    if shape.kind == "polygon" and (shape.fill or labels[1]) then
      local letter = not colored and not labels[1] and (index - 1) % #LETTERS + 1
      local glyph = { fill = shape.fill, character = letter and LETTERS:sub(letter, letter) or nil }
      fill_polygon(field, shape.points, scale, glyph)
    elseif shape.kind ~= "text" then
      dot_outline(field, shape, scale)
    end
  end
  for _, label in ipairs(labels) do
    write_at(field, label.points[1], scale, label.label, label)
  end
  return field
end

return raster
