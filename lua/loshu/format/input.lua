--- The one way that files are opened for reading. Readers get UTF-8 bytes, without a byte-order mark.
local check = require "loshu.check"
local errors = require "loshu.errors"
local text_core = require "loshu.core.grid_text"

--- A file, standard input or a string, read in blocks. Close it with `<close>`.
---@class loshu.Input
---@field name string what messages call it
---@field package file? file*
---@field package pending string bytes taken from the file but not yet handed out
local Input = { __name = "loshu.input" }
Input.__index = Input

local input = {}

local BLOCK_BYTES = 1 << 18
local MAX_LINE_BYTES = 1 << 27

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

--- Raises an error if what has been read is past a limit.
---@param self loshu.Input
---@param bytes integer
---@param limit? integer
---@param what string
local function keep_within(self, bytes, limit, what)
  if limit and bytes > limit then
    errors.limit("%s: %s past the limit of %d bytes", self.name, what, limit)
  end
end

--- All that is left. Input past the limit is refused as soon as it is met.
---@param max_bytes integer
---@return string
function Input:read_all(max_bytes)
  local blocks, size = {}, 0
  for block in self:blocks() do
    blocks[#blocks + 1], size = block, size + #block
    keep_within(self, size, max_bytes, "the file is")
  end
  return table.concat(blocks)
end

--- Iterates over pieces of whole lines, in which every line ends in LF, though the file may use CRLF or CR.
---@param max_bytes? integer of the whole file
---@return fun(): string?
function Input:chunks(max_bytes)
  local rest, total, after_return = "", 0, false
  return function()
    local pieces, size = { rest }, #rest
    for block in self:blocks() do
      total, size = total + #block, size + #block
      keep_within(self, total, max_bytes, "the file is")
      block, after_return = after_return and block:byte() == 10 and block:sub(2) or block, block:byte(-1) == 13
      block = block:find("\r", 1, true) and text_core.unify_newlines(block) or block
      local last = text_core.last_newline(block)
      pieces[#pieces + 1], rest = block:sub(1, last), last and block:sub(last + 1) or ""
      if last then
        return table.concat(pieces)
      end
      keep_within(self, size, MAX_LINE_BYTES, "a line is")
    end
    local unfinished = table.concat(pieces)
    rest = ""
    return unfinished ~= "" and unfinished .. "\n" or nil
  end
end

--- Iterates over the numbers and texts of the lines.
---@param max_bytes? integer of the whole file
---@return fun(): integer?, string
function Input:lines(max_bytes)
  local next_chunk, chunk, start, number = self:chunks(max_bytes), "", 1, 0
  return function()
    if start > #chunk then
      chunk, start = next_chunk() or "", 1
    end
    local stop = chunk:find("\n", start, true) or 0
    local line = chunk:sub(start, stop - 1)
    start, number = stop + 1, number + 1
    return stop > 0 and number or nil, line
  end
end

--- Whether the next bytes are these. They stay to be read.
---@param prefix string
---@return boolean
function Input:starts_with(prefix)
  if self.file and #self.pending < #prefix then
    self.pending = self.pending .. (read_file(self, #prefix - #self.pending) or "")
  end
  return self.pending:sub(1, #prefix) == prefix
end

function Input:__close()
  if self.file and self.file ~= io.stdin then
    self.file:close()
  end
  self.file = nil
end

return input
