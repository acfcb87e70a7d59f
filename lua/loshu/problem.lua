--- The five methods that every search has, built from what an engine supplies.
local check = require "loshu.check"
local errors = require "loshu.errors"
local random = require "loshu.random"
local search = require "loshu.search"
local tables = require "loshu.tables"

--- What one kind of problem supplies. Every function gets resolved options.
---@class loshu.Engine
---@field name string as in "loshu.tiling.problem"
---@field honours? { distinct?: true|string[], shard?: true|string[] } the methods, or all, that take these options
---@field search fun(self: any, options: loshu.SearchOptions): function, any? gives solutions, then nil; and a value to close
---@field count fun(self: any, options: loshu.SearchOptions): loshu.Count may pass the limit
---@field sample fun(self: any, options: loshu.SearchOptions): any `options.seed` is always set
---@field solve? fun(self: any, options: loshu.SearchOptions): any where there is a better way than the first of `search`

--- A question with any number of solutions. Giving up raises an error; it never looks like "no solution".
---@class loshu.Problem
local Problem = {}

local problem = {}

---@type table<table, loshu.Engine>
local engines = setmetatable({}, { __mode = "k" })

--- Whether a value is a Problem of any kind.
---@param value any
---@return boolean
function problem.is(value)
  return engines[getmetatable(value)] ~= nil
end

---@param self any
---@param method string
---@param options? loshu.SearchOptions
---@return loshu.Engine
---@return loshu.SearchOptions
local function begin(self, method, options)
  local engine = engines[getmetatable(self)]
  if not engine then
    errors.input("%s needs a problem, not %s; call it with a colon, as in p:%s()", method, errors.show(self), method)
  end
  if options == nil then
    return engine, search.defaults
  end
  options = search.resolve(options, method)
  for _, name in ipairs { "distinct", "shard" } do
    local methods = engine.honours and engine.honours[name]
    if options[name] and methods ~= true and not (methods and tables.find(methods, method)) then
      errors.input('%s of a %s cannot honour the option "%s"', method, engine.name, name)
    end
  end
  if options.limit and method ~= "count" and method ~= "solutions" then
    errors.input('%s cannot honour the option "limit"', method)
  end
  return engine, options
end

--- A solution, or nil when there is none.
---@param options? loshu.SearchOptions
---@return any
function Problem:solve(options)
  local engine, resolved = begin(self, "solve", options)
  if engine.solve then
    return engine.solve(self, resolved)
  end
  local next_solution, resource = engine.search(self, resolved)
  local _ <close> = resource
  return next_solution()
end

--- The exact number of solutions, or `limit` if there are at least that many.
---@param options? loshu.SearchOptions
---@return loshu.Count
function Problem:count(options)
  local engine, resolved = begin(self, "count", options)
  local count = resolved.limit == 0 and 0 or engine.count(self, resolved)
  local limit = resolved.limit
  if limit and count > limit then
    count = limit
  end
  if resolved.progress then
    resolved.progress { fraction = 1.0, found = count }
  end
  return count
end

--- Whether there is exactly one solution.
---@param options? loshu.SearchOptions
---@return boolean
function Problem:unique(options)
  local engine, resolved = begin(self, "unique", options)
  return engine.count(self, tables.merged(resolved, { limit = 2 })) == 1
end

--- A random solution, fixed by `seed`, or nil when there is none.
---@param options? loshu.SearchOptions
---@return any
function Problem:sample(options)
  local engine, resolved = begin(self, "sample", options)
  return engine.sample(self, tables.merged(resolved, { seed = resolved.seed or random.fresh_seed() }))
end

--- A lazy iterator: `for solution in p:solutions() do`. Leaving the loop frees the search.
---@param options? loshu.SearchOptions
---@return fun(): any
---@return nil
---@return nil
---@return table closer
function Problem:solutions(options)
  local engine, resolved = begin(self, "solutions", options)
  local next_solution, resource = engine.search(self, resolved)
  local left, failure = resolved.limit or math.huge, nil
  local function finish()
    local _ <close> = resource
    left, resource = 0, nil
  end
  local function step()
    if failure then
      error(failure, 0) -- a search that gave up must not seem to have ended
    elseif left == 0 then
      return nil
    end
    search.poll(resolved)
    local ok, solution = pcall(next_solution)
    left = left - 1
    if not ok or solution == nil or left == 0 then
      finish()
    end
    if not ok then
      failure = solution
      error(failure, 0)
    end
    return solution
  end
  return step, nil, nil, setmetatable({}, { __close = finish })
end

--- Makes the metatable of one kind of problem, with the five methods. Add other methods to it as to any class.
---@param engine loshu.Engine
---@return any
function problem.class(engine)
  local class = tables.merged(Problem, { __name = check.type(engine.name, "name", "string") })
  class.__index, engines[class] = class, engine
  return class
end

return problem
