--- The user's code and files in a batch, each with a hash that changes when it does.
local errors = require "loshu.errors"
local files = require "loshu.core.files"
local input = require "loshu.format.input"
local script = require "loshu.script"
local system = require "loshu.core.system"

local source = {}

---@param path string
---@return string
function source.file_hash(path)
  local file <close>, hash = assert(io.open(path, "rb")), files.sha256()
  for block in file:lines(1 << 16) do
    hash:add(block)
  end
  return hash:finish()
end

--- The hash of a Lua file, followed by those of the modules in its folder that it requires by a literal name, and so on.
---@param path string
---@return string
function source.code_hash(path)
  local paths, met, hashes = { path }, { [path] = true }, {}
  for index, own in ipairs(paths) do
    local file <close> = assert(io.open(own, "rb"))
    hashes[index] = source.file_hash(own)
    for name in file:read("a"):gmatch("require[%s(,]*[\"']([^\"'\n]+)") do
      local found = package.searchpath(name, script.patterns(script.folder(path)))
      if found and not met[found] and system.path_kind(found) == "file" then
        paths[#paths + 1], met[found] = found, true
      end
    end
  end
  return table.concat(hashes)
end

--- The file is compiled now, and run anew with its own globals for each job, so that no job sees what another left.
---@param name string
---@param path string
---@return loshu.Runner
function source.of_script(name, path)
  local _ <close> = input.open(path)
  local ok, chunk = pcall(script.load, path)
  if not ok then
    errors.input("%s", errors.is(chunk) and chunk --[[@as loshu.Error]].message or chunk)
  end
  local shared = { __index = _G }
  return {
    name = name,
    version = source.code_hash(path),
    load = function()
      debug.setupvalue(chunk, 1, setmetatable({}, shared))
      local main = chunk()
      return type(main) == "function" and main
        or errors.input("%s must return a function, not %s", name, errors.show(main))
    end,
  }
end

--- A function in a spec that is a Lua table. Its code is hashed, but not the values of its upvalues.
---@param main function
---@return loshu.Runner
function source.of_function(main)
  local ok, code = pcall(string.dump, main, true)
  return {
    name = "function",
    version = files.sha256(ok and code or tostring(main)),
    load = function()
      return main
    end,
  }
end

return source
