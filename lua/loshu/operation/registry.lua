--- The puzzles that the command line, specs and `loshu.run` know by name.
local check = require "loshu.check"
local errors = require "loshu.errors"
local tables = require "loshu.tables"

local registry = {}

--- Each is declared by `loshu.NAME.operations`, with the same call as a user's puzzle, when first asked for.
local BUILT_IN = { "cover", "magic", "sudoku", "tiling" }
--- The command line's own words.
local RESERVED = { "batch", "merge", "report", "test", "help" }

---@type table<string, loshu.Puzzle>
local puzzles = {}
---@type string?
local loading

--- Adds a puzzle. One of the user's own with the same name is replaced, so that its file can be loaded again.
---@param puzzle loshu.Puzzle
function registry.add(puzzle)
  if tables.find(RESERVED, puzzle.name) or tables.find(BUILT_IN, puzzle.name) and loading ~= puzzle.name then
    errors.input('a puzzle cannot be called "%s": the name is taken', puzzle.name)
  end
  puzzles[puzzle.name] = puzzle
end

--- The puzzle of a name, or nil.
---@param name string
---@return loshu.Puzzle?
function registry.puzzle(name)
  if not puzzles[name] and tables.find(BUILT_IN, name) then
    loading = name
    require("loshu." .. name .. ".operations")
    loading = nil
  end
  return puzzles[name]
end

--- The names of all puzzles, sorted.
---@return string[]
function registry.names()
  local names = tables.merged(puzzles)
  for _, name in ipairs(BUILT_IN) do
    names[name] = true
  end
  return tables.sorted_keys(names)
end

--- All operations, sorted by name.
---@return loshu.Operation[]
function registry.operations()
  local operations = {}
  for _, name in ipairs(registry.names()) do
    local own = assert(registry.puzzle(name)).operations
    for _, verb in ipairs(tables.sorted_keys(own)) do
      operations[#operations + 1] = own[verb]
    end
  end
  return operations
end

--- The operation of a name such as "magic.square".
---@param name any
---@return loshu.Operation
function registry.operation(name)
  local subject, verb = check.type(name, "the operation", "string"):match("^([^.]*)%.(.*)$")
  local puzzle = subject and registry.puzzle(subject)
  local found = puzzle and puzzle.operations[verb]
  if not found then
    local names = tables.map(registry.operations(), function(known)
      return known.name
    end)
    errors.input("unknown operation %s%s", errors.show(name), errors.suggest(name, names))
  end
  return found --[[@as loshu.Operation]]
end

--- Runs a file that declares a puzzle, or registers something else such as a construction.
---@param path string
function registry.load(path)
  local returned = require("loshu.script").load(path)()
  local is_declared = tables.find(tables.map(tables.sorted_keys(puzzles), registry.puzzle), returned)
  if type(returned) == "table" and (returned.problem or returned.operations) and not is_declared then
    errors.input("%s returns a plain table; it must return loshu.puzzle { ... }", path)
  end
end

--- Calls an operation, as in `loshu.run("tiling.count", { region = "5x9", pieces = "L3" })`.
---@param name string
---@param params? table
---@return any
function registry.run(name, params)
  local found = registry.operation(name)
  return (found:call(found:bind(check.type(params or {}, "params", "table"))))
end

return registry
