--- Assertions for LuaUnit tests of puzzles. Each fails with a message that says what differs.
local errors = require "loshu.errors"
local grid = require "loshu.grid"
local int = require "loshu.int"
local luaunit = require "luaunit"

---@class loshu.testing
local testing = {}

local MAX_CELLS_NAMED = 5

--- Fails as LuaUnit's own assertions do, at the line that called the assertion.
---@param format string
---@param ... any
local function fail(format, ...)
  error(luaunit.FAILURE_PREFIX .. format:format(...), 3)
end

--- Asserts that a count is exactly the expected one, which may be a string of digits. A float never passes.
---@param actual loshu.Count
---@param expected loshu.Count|string
function testing.assert_count(actual, expected)
  local wanted = int.new(expected)
  if not (math.type(actual) == "integer" or int.is(actual)) then
    fail("expected the count %s, but got %s, which is not an exact integer", wanted, errors.show(actual))
  elseif not wanted:equals(actual) then
    fail("expected the count %s, but got %s", wanted, actual)
  end
end

--- Asserts that two grids, in any form, are equal, and names the first cells that differ.
---@param actual loshu.GridLike?
---@param expected loshu.GridLike
function testing.assert_grid(actual, expected)
  if actual == nil then
    return fail("expected a grid, but got nil")
  end
  local got, wanted = grid.from(actual), grid.from(expected)
  if got.rows ~= wanted.rows or got.cols ~= wanted.cols then
    fail("expected a %dx%d grid, but got a %dx%d one", wanted.rows, wanted.cols, got.rows, got.cols)
  end
  local changes, named = wanted:diff(got), {}
  for i = 1, math.min(#changes, MAX_CELLS_NAMED) do
    local change = changes[i]
    named[i] = ("(%d,%d) is %s, not %s"):format(change.row, change.col, change.new or "blank", change.old or "blank")
  end
  if #changes > 0 then
    fail("the grids differ in %d of their cells: %s", #changes, table.concat(named, "; "))
  end
end

--- Asserts that a problem has exactly one solution, and returns it.
---@param problem loshu.Problem
---@param options? loshu.SearchOptions
---@return any
function testing.assert_unique(problem, options)
  if not require("loshu.problem").is(problem) then
    fail("expected a problem, but got %s", errors.show(problem))
  end
  local solution = problem:solve(options)
  if solution == nil or not problem:unique(options) then
    fail("expected exactly one solution, but there %s", solution == nil and "is none" or "are several")
  end
  return solution
end

--- Asserts that a call raises an error of a kind, and returns the error.
---@param kind loshu.ErrorKind
---@param action function
---@param ... any its arguments
---@return loshu.Error
function testing.assert_error(kind, action, ...)
  local ok, raised = pcall(action, ...)
  if ok then
    fail('expected an error of kind "%s", but there was none', kind)
  elseif not errors.is(raised, kind) then
    local actual = errors.is(raised) and ('one of kind "%s"'):format(raised.kind) or "a plain one"
    fail('expected an error of kind "%s", but got %s: %s', kind, actual, raised)
  end
  return raised
end

return testing
