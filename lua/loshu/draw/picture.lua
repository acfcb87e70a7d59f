--- A picture as data. Points are `{ row, col }` measured from the top left corner, so cell (r, c) spans r-1 to r and
--- c-1 to c, and its centre is `{ r - 0.5, c - 0.5 }`.
local check = require "loshu.check"
local color = require "loshu.draw.color"
local errors = require "loshu.errors"
local grid = require "loshu.grid"
local tables = require "loshu.tables"

---@class loshu.CellStyle
---@field label? any written in the centre
---@field corner? any written small, at the top left
---@field fill? loshu.Color
---@field color? loshu.Color of the label
---@field bold? boolean

---@class loshu.ShapeStyle
---@field color? loshu.Color of the line or text
---@field fill? loshu.Color of a polygon
---@field width? number of the line, where 1 is a thick border's
---@field size? number of the text, where 1 is a label's

--- A drawn shape: its style, with colours as "#rrggbb", and what it is.
---@class loshu.Figure
---@field color? string
---@field fill? string
---@field width number
---@field size number
---@field kind "line"|"polygon"|"text"
---@field points number[][]
---@field label? string

--- Every method that draws returns the picture. `tostring` gives it as plain text.
---@class loshu.Picture
---@field rows number
---@field cols number
---@field title? string
---@field cells table<integer, table<integer, table>> the drawn cells' styles, by row and column
---@field edges integer[][] the thick borders, as `{ row1, col1, row2, col2 }`
---@field shapes loshu.Figure[]
local Picture = { __name = "loshu.picture" }
Picture.__index = Picture

local picture = {}

local MAX_AREA = 1 << 21
local CELL_KEYS = { "label", "corner", "fill", "color", "bold" }
local SHAPE_KEYS = { "color", "fill", "width", "size" }

---@param rows number
---@param cols number
---@param options? { title?: string }
---@return loshu.Picture
function picture.new(rows, cols, options)
  local title = check.options(options, "draw.picture", { "title" }).title
  if check.number(rows, "rows", 1) * 1.0 * check.number(cols, "cols", 1) > MAX_AREA then
    errors.limit("a picture of %sx%s is past the limit of %d cells", rows, cols, MAX_AREA)
  end
  title = title ~= nil and tostring(title) or nil
  return setmetatable({ rows = rows, cols = cols, title = title, cells = {}, edges = {}, shapes = {} }, Picture)
end

--- A picture as it is, or that of a Grid or of any result that has one.
---@param value any
---@return loshu.Picture
function picture.from(value)
  return getmetatable(value) == Picture and value
    or require("loshu.operation.result").picture(value)
    or check.wrong(value, "what is drawn", "a picture or a Grid") --[[@as loshu.Picture]]
end

--- Draws a cell with a thin outline, or adds to the style of one already drawn.
---@param row integer
---@param col integer
---@param style? loshu.CellStyle
---@return loshu.Picture
function Picture:cell(row, col, style)
  check.self(self, Picture)
  row = check.integer(row, "the row", 1, math.floor(self.rows))
  col = check.integer(col, "the column", 1, math.floor(self.cols))
  style = check.options(style or nil, "a cell", CELL_KEYS)
  self.cells[row] = self.cells[row] or {}
  local cell = self.cells[row][col] or {}
  self.cells[row][col] = cell
  cell.label = style.label and tostring(style.label) or cell.label
  cell.corner = style.corner and tostring(style.corner) or cell.corner
  cell.fill = color.hex(style.fill or nil) or cell.fill
  cell.color = color.hex(style.color or nil) or cell.color
  cell.bold = style.bold or cell.bold
  return self
end

--- The style of a drawn cell, or nil.
---@param row integer
---@param col integer
---@return table?
function Picture:at(row, col)
  local cells = check.self(self, Picture).cells[row]
  return cells and cells[col]
end

--- Draws thick borders round the drawn cells, and between those that lie in different regions.
---@param regions? loshu.GridLike|fun(row: integer, col: integer): any
---@return loshu.Picture
function Picture:borders(regions)
  check.self(self, Picture)
  local labels = type(regions) == "string" and self.cols > 1 and require("loshu.format.labels").compact(regions)
    or regions ~= nil and type(regions) ~= "function" and grid.from(regions, "regions")
  local function region(row, col)
    if not self:at(row, col) then
      return Picture -- outside, and unlike any value of the user's
    elseif labels then
      return labels:get(row, col)
    end
    return regions and regions(row, col)
  end
  for row = 1, math.floor(self.rows) + 1 do
    for col = 1, math.floor(self.cols) + 1 do
      local own = region(row, col)
      self.edges[#self.edges + 1] = own ~= region(row - 1, col) and { row - 1, col - 1, row - 1, col } or nil
      self.edges[#self.edges + 1] = own ~= region(row, col - 1) and { row - 1, col - 1, row, col - 1 } or nil
    end
  end
  return self
end

---@param self loshu.Picture
---@param shape table its kind, points and label
---@param style? loshu.ShapeStyle
---@param least integer the fewest points that make sense
---@return loshu.Picture
local function add_shape(self, shape, style, least)
  check.self(self, Picture)
  if #check.list(shape.points, "the points") < least then
    errors.input("a %s needs at least %d points", shape.kind, least)
  end
  shape.points = tables.map(shape.points, function(point)
    check.type(point, "a point, { row, col },", "table")
    local row = check.number(point[1], "a point's row", 0, self.rows)
    return { row, check.number(point[2], "a point's column", 0, self.cols) }
  end)
  style = check.options(style, "a " .. shape.kind, SHAPE_KEYS)
  shape.color, shape.fill = color.hex(style.color), color.hex(style.fill)
  shape.width = check.number(style.width or 1, "width", 0, 100)
  shape.size = check.number(style.size or 1, "size", 0, 100)
  self.shapes[#self.shapes + 1] = shape
  return self
end

--- Draws a line through points.
---@param points number[][]
---@param style? loshu.ShapeStyle
---@return loshu.Picture
function Picture:line(points, style)
  return add_shape(self, { kind = "line", points = points }, style, 2)
end

--- Draws a closed outline, filled if the style has `fill`.
---@param points number[][]
---@param style? loshu.ShapeStyle
---@return loshu.Picture
function Picture:polygon(points, style)
  return add_shape(self, { kind = "polygon", points = points }, style, 3)
end

--- Writes text centred on a point.
---@param point number[]
---@param label any
---@param style? loshu.ShapeStyle
---@return loshu.Picture
function Picture:label(point, label, style)
  return add_shape(self, { kind = "text", points = { point }, label = tostring(label) }, style, 1)
end

--- The picture as an SVG document.
---@return string
function Picture:svg()
  return require("loshu.draw.svg").document { check.self(self, Picture) }
end

--- The picture in characters, without a final newline.
---@param style? loshu.Style with `color`, it uses a terminal's colours
---@return string
function Picture:text(style)
  style = check.options(style, "a picture's text", { "color", "terminal" })
  return require("loshu.draw.terminal").render(check.self(self, Picture), style.color)
end

---@return string
function Picture:__tostring()
  return self:text()
end

Picture.__result = {
  picture = picture.from,
  text = Picture.text,
}

return picture
