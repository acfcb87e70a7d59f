--- The one way that files are opened for reading. Readers get UTF-8 bytes, without a byte-order mark.
local check = require "loshu.check"
local errors = require "loshu.errors"

--- A file, standard input or a string, read in blocks. Close it with `<close>`.
---@class loshu.Input
---@field name string what messages call it
---@field package file? file*
---@field package pending string bytes taken from the file but not yet handed out
local Input = { __name = "loshu.input" }
Input.__index = Input

local input = {}

local BLOCK_BYTES = 1 << 18

---@param self loshu.Input
---@param bytes integer
---@return string?
local function read_file(self, bytes)
  local block, failure = self.file:read(bytes)
  if failure then
    errors.input("%s: cannot read it: %s", self.name, failure)
  end
  return block
end

---@param self loshu.Input
---@return loshu.Input
local function skip_byte_order_mark(self)
  if self.pending:find("^\255\254") or self.pending:find("^\254\255") then
    errors.at({ file = self.name, line = 1 }, "this file is saved as UTF-16; save it as UTF-8")
  end
  self.pending = self.pending:gsub("^\u{FEFF}", "")
  return self
end

--- Opens a file, or standard input for "-".
---@param path string
---@return loshu.Input
function input.open(path)
  local file, failure = io.stdin, nil
  if check.type(path, "the path", "string") ~= "-" then
    file, failure = io.open(path, "rb") --[[@as file*]]
  end
  if not file then
    errors.input("cannot open %s", failure)
  end
  local self = setmetatable({ name = path == "-" and "stdin" or path, file = file }, Input)
  self.pending = read_file(self, 3) or ""
  return skip_byte_order_mark(self)
end

--- Reads a string as if it were a file.
---@param text string
---@param name? string
---@return loshu.Input
function input.text(text, name)
  return skip_byte_order_mark(setmetatable({ name = name or "text", pending = text }, Input))
end

--- The next block of bytes, which may end anywhere, or nil at the end.
---@param bytes? integer about how many
---@return string?
function Input:read(bytes)
  local block = self.file and read_file(self, bytes or BLOCK_BYTES)
  if self.pending ~= "" then
    block, self.pending = self.pending .. (block or ""), ""
  end
  return block
end

--- Iterates over the blocks that are left.
---@return fun(): string?
function Input:blocks()
  return function()
    return self:read()
  end
end

--- All that is left. Input past the limit is refused as soon as it is met.
---@param max_bytes integer
---@return string
function Input:read_all(max_bytes)
  local blocks, size = {}, 0
  for block in self:blocks() do
    blocks[#blocks + 1], size = block, size + #block
    if size > max_bytes then
      errors.limit("%s is past the limit of %d bytes for this kind of file", self.name, max_bytes)
    end
  end
  return table.concat(blocks)
end

--- Iterates over the numbers and texts of all lines, which may end in LF, CRLF or CR.
---@param max_bytes integer
---@return fun(): integer?, string
function Input:lines(max_bytes)
  local text, number = self:read_all(max_bytes), 0
  local next_line = (text:find("\r", 1, true) and text:gsub("\r\n?", "\n") or text):gmatch("[^\n]*")
  return function()
    local line = next_line()
    number = number + 1
    return line and number, line
  end
end

function Input:__close()
  if self.file and self.file ~= io.stdin then
    self.file:close()
  end
  self.file = nil
end

return input
