--- One search of a model: a solver of its own, with the clauses that the search adds.
local connection = require "loshu.model.connection"
local encode = require "loshu.model.encode"
local field = require "loshu.model.field"
local random = require "loshu.random"
local sat = require "loshu.core.sat"
local search = require "loshu.search"
local solution = require "loshu.model.solution"
local tables = require "loshu.tables"

--- Values are text with a character for each of the solver's variables.
---@class loshu.Session
---@field model loshu.Model
---@field options loshu.SearchOptions
---@field formula loshu.Formula the clauses not yet given to the solver
---@field solver any
---@field connections loshu.Connection[]
local Session = {}
Session.__index = Session

local session = {}

local FEW_SOLUTIONS, SAMPLE_CONFLICTS = 32, 2000

---@param model loshu.Model
---@param options loshu.SearchOptions
---@return loshu.Session
function session.new(model, options)
  local self = { model = model, options = options, formula = model.formula:extension(), solver = sat.new() }
  self.connections = tables.merged(model.connections)
  self.solver:add(model.formula.clauses)
  return setmetatable(self, Session)
end

function Session:__close()
  self.solver:close()
end

--- The values of a solution; or false and the positions of the assumptions to blame; or nil past so many conflicts.
---@param assumptions? integer[]
---@param conflicts? integer
---@return string|false|nil
---@return integer[]?
function Session:solve(assumptions, conflicts)
  while true do
    self.solver:add(self.formula.clauses)
    self.formula.clauses = {}
    local values, blamed = self.solver:solve(self.options, self.formula.variables, assumptions or {}, conflicts)
    local was_cut = false
    for _, graph in ipairs(values and self.connections or {}) do
      was_cut = connection.cut(self.formula, graph, function(literal)
        return solution.holds(values, literal)
      end) or was_cut
    end
    if not was_cut then
      return values, blamed
    end
  end
end

--- Finds the best value of the objective, if there is one, by halving the range, and then allows only that.
---@return string|false values of a best solution
function Session:optimise()
  local best, objective = self:solve(), self.model.objective
  if not (best and objective) then
    return best or false
  end
  local low, high = objective.min, solution.evaluate(self.model, best, objective)
  local at_most = encode.at_most(self.formula, objective, low, high)
  while low < high do
    -- Nearer the top, since bounds just below the best are the hard ones to refute.
    local bound = high - 1 - (high - low) // 4
    local better = self:solve { at_most(bound) }
    best, low = better or best, better and low or bound + 1
    high = solution.evaluate(self.model, best, objective)
  end
  self.formula:add(at_most(high))
  return best
end

--- The cases of this shard: each gives values to the same few answer literals.
---@param self loshu.Session
---@param literals integer[]
---@return fun(): integer[]?
local function cases(self, literals)
  local index, count = search.shard(self.options.shard)
  local width = count == 1 and 0 or math.min(#literals, math.ceil(math.log(count, 2)) + 3)
  return function()
    local case = index < 1 << width and {} or nil
    for bit = 0, case and width - 1 or -1 do
      assert(case)[bit + 1] = literals[bit * #literals // width + 1] * (index >> bit & 1 == 1 and 1 or -1)
    end
    index = index + count
    return case
  end
end

--- Iterates over the values of the solutions that differ in the answer variables.
---@return fun(): string?
function Session:list()
  local literals = solution.answer_literals(self.model)
  local next_case, is_ready = cases(self, literals), not self.model.objective
  local case = next_case()
  return function()
    case, is_ready = (is_ready or self:optimise()) and case or nil, true
    while case do
      local values = self:solve(case)
      if values then
        self.formula:add_list(tables.map(literals, function(literal)
          return solution.holds(values, literal) and -literal or literal
        end))
        return values
      end
      case = next_case()
    end
  end
end

--- Wishes a random value for each answer variable, as literals, in a random order.
---@param self loshu.Session
---@param generator loshu.Random
---@return integer[]
local function wishes(self, generator)
  return generator:shuffle(tables.map(field.terms(self.model.answers or self.model.declared), function(variable)
    return encode.literal(self.formula, variable:eq(generator:integer(variable.min, variable.max)))
  end))
end

--- A random solution: exactly uniform if there are few, and otherwise one that keeps as many random wishes as it can.
---@param model loshu.Model
---@param options loshu.SearchOptions
---@return string?
function session.sample(model, options)
  local generator, found = random.new(options.seed), {}
  local self <close> = session.new(model, options)
  for values in self:list() do
    found[#found + 1] = values
    if #found > FEW_SOLUTIONS then
      break
    end
  end
  if #found <= FEW_SOLUTIONS then
    return found[generator:integer(math.max(#found, 1))]
  end
  local fresh <close> = session.new(model, options)
  fresh:optimise()
  local wished = wishes(fresh, generator)
  while true do
    local values, blamed = fresh:solve(wished, wished[1] and SAMPLE_CONFLICTS)
    if values then
      return values
    end
    table.remove(wished, blamed and blamed[#blamed] or #wished)
    wished = blamed and wished or table.move(wished, 1, #wished // 2, 1, {})
  end
end

return session
