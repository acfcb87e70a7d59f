--- The one way that results reach a file: every write is checked, and a file appears whole or not at all.
local check = require "loshu.check"
local errors = require "loshu.errors"
local system = require "loshu.core.system"

--- Hold it with `<close>`, and call `finish`: closing without that leaves the path as it was.
---@class loshu.Output
---@field file file*
---@field package name string
---@field package draft? string the file being written, which `finish` renames
local Output = { __name = "loshu.output" }
Output.__index = Output

local output = {}

--- Opens a path for writing, or standard output for nil or "-".
---@param path? string
---@return loshu.Output
function output.open(path)
  if path == nil or path == "-" then
    return setmetatable({ file = io.stdout, name = "standard output" }, Output)
  end
  -- Renaming would replace a device, a pipe or a link instead of writing to it.
  local kind = system.path_kind(check.type(path, "the path", "string"), true)
  local draft = (kind == nil or kind == "file") and path .. ".partial" or nil
  local file, failure = io.open(draft or path, "wb")
  if not file then
    errors.input("cannot write %s: %s", path, tostring(failure):match("[^:]*$"):sub(2))
  end
  return setmetatable({ file = file, name = path, draft = draft }, Output)
end

---@param self loshu.Output
---@param succeeded any
---@param failure? any
local function demand(self, succeeded, failure)
  if not succeeded then
    errors.limit("cannot write %s: %s", self.name, failure)
  end
end

---@param text string
function Output:write(text)
  demand(self, self.file:write(text))
end

--- Completes the file.
function Output:finish()
  if self.file == io.stdout then
    return demand(self, self.file:flush())
  end
  demand(self, self.file:close())
  if self.draft then
    demand(self, os.rename(self.draft, self.name))
    self.draft = nil
  end
end

function Output:__close()
  if self.file ~= io.stdout and io.type(self.file) == "file" then
    self.file:close()
  end
  if self.draft then
    os.remove(self.draft)
  end
end

--- Writes a whole file.
---@param path string
---@param text string
function output.save(path, text)
  local file <close> = output.open(path)
  file:write(text)
  file:finish()
end

return output
