--- Making any text safe to put in a document.
local text = {}

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&#39;" }
local REPLACEMENT = "\u{FFFD}"

--- The text with U+FFFD for each byte that is not UTF-8, which JSON and XML forbid.
---@param value string
---@return string
function text.valid(value)
  local pieces, start = {}, 1
  while true do
    local _, bad = utf8.len(value, start)
    if not bad then
      return start == 1 and value or table.concat(pieces) .. value:sub(start)
    end
    pieces[#pieces + 1] = value:sub(start, bad - 1) .. REPLACEMENT
    start = bad + 1
  end
end

--- A line with ASCII in place of typographic minus signs, wide or fixed spaces, and box-drawing characters.
---@param line string
---@return string
function text.plain(line)
  if not line:find("[\128-\255]") then
    return line
  end
  line = line:gsub("\u{2212}", "-"):gsub("\u{2013}", "-"):gsub("\u{B7}", "."):gsub("\u{A0}", " ")
  line = line:gsub("\xe2\x80[\x80-\x8a\xaf]", " "):gsub("\u{3000}", " "):gsub("\xe2[\x94\x95].", function(stroke)
    return ("│┃║┆┊╎"):find(stroke, 1, true) and "|" or "-"
  end)
  return line
end

--- A line without its comment, which starts with `#`, `%` or `//` at the start or after a space. A spreadsheet's error,
--- such as #N/A, is no comment.
---@param line string
---@return string
function text.uncommented(line)
  for start, rest in (" " .. line):gmatch("%s()([#%%/]%S*)") do
    if not (rest:find("^/[^/]") or rest == "/" or rest:find("^#%u[%u/0]+[!?]") or rest:find("^#N/A")) then
      return line:sub(1, start --[[@as integer]] - 2)
    end
  end
  return line
end

--- A value as the content or a quoted attribute of an HTML or SVG element.
---@param value any
---@return string
function text.markup(value)
  return (text.valid(tostring(value)):gsub("[&<>\"']", ENTITIES):gsub("[\0-\8\11\12\14-\31]", REPLACEMENT))
end

--- A value as one word of a POSIX shell command.
---@param value any
---@return string
function text.shell(value)
  return "'" .. tostring(value):gsub("'", [['\'']]) .. "'"
end

--- The shortest decimal that reads back as the same number.
---@param number number
---@return string
function text.number(number)
  local written, digits = tostring(number), 14
  while digits < 17 and tonumber(written) ~= number do
    digits = digits + 1
    written = ("%." .. digits .. "g"):format(number)
  end
  return written
end

return text
