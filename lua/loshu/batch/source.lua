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

--- The hashes of a Lua file and of the modules in its folder that it reaches through `require` with a literal name.
---@param path string
---@return string
function source.code_hash(path)
  local paths, met, hashes = { path }, { [path] = true }, {}
  for index, own in ipairs(paths) do
    local file <close> = assert(io.open(own, "rb"))
    local code = file:read("a")
    hashes[index] = files.sha256(code)
    for name in code:gmatch("require[%s(,]*[\"']([^\"'\n]+)") do
      local found = package.searchpath(name, script.patterns(script.folder(path)))
      if found and not met[found] and system.path_kind(found) == "file" then
        paths[#paths + 1], met[found] = found, true
      end
    end
  end
  return table.concat(hashes)
end

--- Changes the working directory until the value is closed.
---@param folder string
---@return table closer
local function working_in(folder)
  local before = assert(files.absolute_path("."))
  assert(files.change_directory(folder))
  return setmetatable({}, {
    __close = function()
      files.change_directory(before)
    end,
  })
end

--- The file is compiled now, and run anew with its own globals for each job, so that no job sees what another left.
--- It runs in the spec's folder.
---@param name string
---@param path string
---@param folder string
---@return loshu.Runner
function source.of_script(name, path, folder)
  local _ <close> = input.open(path)
  local ok, chunk = pcall(script.load, path)
  if not ok then
    errors.input("%s", errors.is(chunk) and chunk --[[@as loshu.Error]].message or chunk)
  end
  for _, home in ipairs(folder ~= "." and { folder, script.folder(path) } or {}) do
    script.add_to_path(files.absolute_path(home))
  end
  local shared = { __index = _G }
  return {
    name = name,
    version = source.code_hash(path),
    call = function(...)
      local _ <close> = folder ~= "." and working_in(folder) or nil
      debug.setupvalue(chunk, 1, setmetatable({}, shared))
      local main = chunk()
      if type(main) ~= "function" then
        errors.input("%s must return a function, not %s", name, errors.show(main))
      end
      return main(...)
    end,
  }
end

--- Hashes a function's code, and the functions and plain values among its upvalues; but not what tables hold.
---@param hash any
---@param value any
---@param met table<function, boolean>
local function add_value(hash, value, met)
  if type(value) == "function" and not met[value] then
    local is_lua, code = pcall(string.dump, value, true)
    met[value] = true
    hash:add(is_lua and code or "C")
    for index = 1, is_lua and debug.getinfo(value, "u").nups or 0 do
      add_value(hash, select(2, debug.getupvalue(value, index)), met)
    end
  elseif type(value) == "string" or type(value) == "number" or type(value) == "boolean" then
    hash:add(("%q"):format(value))
  end
end

--- A function in a spec that is a Lua table.
---@param main function
---@return loshu.Runner
function source.of_function(main)
  local hash = files.sha256()
  add_value(hash, main, {})
  return { name = "function", version = hash:finish(), call = main }
end

return source
