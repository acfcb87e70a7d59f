--- A field of characters with colours, onto which the terminal's pictures are painted.
local color = require "loshu.draw.color"
local text = require "loshu.format.text"

---@class loshu.Glyph
---@field character? string
---@field fill? string
---@field color? string
---@field bold? boolean

---@class loshu.Canvas
---@field package lines table<integer, table<integer, loshu.Glyph>>
---@field package height integer
---@field package width integer
local Canvas = {}
Canvas.__index = Canvas

local canvas = {}

--- An empty canvas, which grows as it is painted. Positions count from 1.
---@return loshu.Canvas
function canvas.new()
  return setmetatable({ lines = {}, height = 0, width = 0 }, Canvas)
end

--- The characters of a label, with none that a terminal would act on.
---@param label string
---@return string[]
function canvas.characters(label)
  local characters = {}
  for character in text.valid(label):gsub("%c", " "):gmatch(utf8.charpattern) do
    characters[#characters + 1] = character
  end
  return characters
end

--- The glyph at a position, to be changed.
---@param y integer
---@param x integer
---@return loshu.Glyph
function Canvas:glyph(y, x)
  self.height, self.width = math.max(self.height, y), math.max(self.width, x)
  self.lines[y] = self.lines[y] or {}
  self.lines[y][x] = self.lines[y][x] or {}
  return self.lines[y][x]
end

--- Writes characters from a position on, over whatever fill is there.
---@param y integer
---@param x integer
---@param characters string[]
---@param style { color?: string, bold?: boolean }
function Canvas:write(y, x, characters, style)
  for offset, character in ipairs(characters) do
    local glyph = self:glyph(y, math.max(x, 1) + offset - 1)
    glyph.character, glyph.color, glyph.bold = character, style.color, style.bold
  end
end

--- The nearest of the 6x6x6 colours that every 256-colour terminal has.
---@param hex string
---@return integer
local function terminal_color(hex)
  local index = 0
  for _, channel in ipairs { color.channels(hex) } do
    index = index * 6 + (channel < 48 and 0 or channel < 115 and 1 or (channel - 35) // 40)
  end
  return 16 + index
end

---@param glyph loshu.Glyph
---@return string
local function escape_codes(glyph)
  local ink = glyph.color or glyph.fill and color.ink(glyph.fill)
  return (glyph.bold and ";1" or "")
    .. (ink and ";38;5;" .. terminal_color(ink) or "")
    .. (glyph.fill and ";48;5;" .. terminal_color(glyph.fill) or "")
end

--- The lines, without trailing spaces or a final newline.
---@param colored boolean?
---@return string
function Canvas:render(colored)
  local lines = {}
  for y = 1, self.height do
    local glyphs, pieces, current = self.lines[y] or {}, {}, ""
    for x = 1, self.width + 1 do
      local glyph = glyphs[x] or {}
      local codes = colored and escape_codes(glyph) or ""
      pieces[x] = (codes ~= current and "\27[0" .. codes .. "m" or "") .. (glyph.character or " ")
      current = codes
    end
    lines[y] = table.concat(pieces):match("^.*[^ ]") or ""
  end
  return table.concat(lines, "\n")
end

return canvas
