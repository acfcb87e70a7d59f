--- Constraint models: state the rules over Boolean and integer variables, and a SAT solver does the rest.
local check = require "loshu.check"
local encode = require "loshu.model.encode"
local errors = require "loshu.errors"
local expression = require "loshu.model.expression"
local field = require "loshu.model.field"
local formula = require "loshu.model.formula"
local problem = require "loshu.problem"
local session = require "loshu.model.session"
local solution = require "loshu.model.solution"
local tables = require "loshu.tables"

--- A closed path along the lines between some points, each a field of conditions.
---@class loshu.Loop
---@field across loshu.Field at (r, c), the edge from that point to the right
---@field down loshu.Field the edge from that point downward
---@field visits loshu.Field whether the point is on the loop

---@class loshu.model
local model = {}

--- A model is a Problem. Its solutions differ in the answer variables; with an objective, they are the best ones.
---@class loshu.Model: loshu.Problem
---@field formula loshu.Formula
---@field literals table<loshu.Expression, integer[]> of each variable
---@field declared table[] the variables, lists and fields as they were made
---@field answers? table[]
---@field connections loshu.Connection[]
---@field objective? loshu.Expression to make least
---@field sense integer -1 if the user's objective is to be greatest
local Model = problem.class {
  name = "loshu.model",
  honours = { shard = { "count", "solutions" } },
  search = function(self, options)
    local own = session.new(self, options)
    local next_values = own:list()
    return function()
      local values = next_values()
      return values and solution.new(self, values)
    end, own
  end,
  count = function(self, options)
    local own <close>, count = session.new(self, options), 0
    for _ in own:list() do
      count = count + 1
      if count == options.limit then
        break
      elseif options.progress and count % 256 == 0 then
        options.progress { found = count }
      end
    end
    return count
  end,
  sample = function(self, options)
    local values = session.sample(self, options)
    return values and solution.new(self, values)
  end,
}

--- An empty model.
---@return loshu.Model
function model.new()
  return setmetatable({ formula = formula.new(), literals = {}, declared = {}, connections = {}, sense = 1 }, Model)
end

---@param self loshu.Model
---@param op "bool"|"int"
---@param min any
---@param max any
---@return fun(): loshu.Expression
local function variables(self, op, min, max)
  check.self(self, Model)
  min = check.integer(min, "the least value", -expression.MAX_MAGNITUDE, expression.MAX_MAGNITUDE)
  max = check.integer(max, "the greatest value", min, expression.MAX_MAGNITUDE)
  return function()
    local node = expression.new { op = op, model = self, min = min, max = max }
    self.literals[node] = encode.variable(self.formula, node)
    return node
  end
end

--- Makes one variable, a list or a field, by how many sizes are given.
---@param self loshu.Model
---@param make fun(): loshu.Expression
---@param ... integer
---@return any
local function declare(self, make, ...)
  local sizes, rows, cols = select("#", ...), ...
  local made = sizes == 0 and make() or field.new(sizes == 1 and 1 or rows, sizes == 1 and rows or cols, make)
  self.declared[#self.declared + 1] = sizes == 1 and table.move(made, 1, #made, 1, {}) or made
  return self.declared[#self.declared]
end

--- A new Boolean variable.
---@return loshu.Expression
function Model:bool()
  return declare(self, variables(self, "bool", 0, 1))
end

--- A new integer variable.
---@param min integer
---@param max integer
---@return loshu.Expression
function Model:int(min, max)
  return declare(self, variables(self, "int", min, max))
end

--- A list of new Boolean variables, or with two sizes a field of them.
---@param rows integer
---@param cols? integer
---@return loshu.Field
function Model:bools(rows, cols)
  return declare(self, variables(self, "bool", 0, 1), table.unpack({ rows, cols }, 1, cols == nil and 1 or 2))
end

--- New integer variables: `m:ints(count, min, max)` is a list, and `m:ints(rows, cols, min, max)` a field.
---@param ... integer
---@return loshu.Field
function Model:ints(...)
  local given, count = { ... }, math.max(3, math.min(select("#", ...), 4))
  return declare(self, variables(self, "int", given[count - 1], given[count]), table.unpack(given, 1, count - 2))
end

--- The terms in some arguments, which must be this model's.
---@param self loshu.Model
---@param ... any
---@return loshu.Expression[]
local function own_terms(self, ...)
  check.self(self, Model)
  return tables.map(field.terms({ ... }, select("#", ...)), function(term)
    if expression.is(term) and not rawequal(term.model or self, self) then
      errors.input("this expression belongs to another model")
    end
    return term
  end)
end

--- Adds conditions, or lists or fields of them, that every solution must meet.
---@param ... loshu.Expression|loshu.Expression[]
---@return loshu.Model
function Model:require(...)
  for _, condition in ipairs(tables.map(own_terms(self, ...), expression.condition)) do
    encode.require(self.formula, condition, 1)
  end
  return self
end

--- Names the variables that are the answer. Solutions that differ only in others count once. Without it, all are.
---@param ... loshu.Expression|loshu.Expression[]
---@return loshu.Model
function Model:answer(...)
  for _, term in ipairs(own_terms(self, ...)) do
    if not self.literals[term] then
      errors.input("an answer must be made of variables, not of expressions over them")
    end
  end
  self.answers = table.move({ ... }, 1, select("#", ...), #(self.answers or {}) + 1, self.answers or {})
  return self
end

--- Asks for the solutions in which an expression is least. That there is no better one is proved.
---@param objective loshu.Term
---@return loshu.Model
function Model:minimize(objective)
  self.objective, self.sense = expression.sum(own_terms(self, expression.term(objective))), 1
  return self
end

--- Asks for the solutions in which an expression is greatest.
---@param objective loshu.Term
---@return loshu.Model
function Model:maximize(objective)
  Model.minimize(self, -expression.term(objective)).sense = -1
  return self
end

Model.minimise, Model.maximise = Model.minimize, Model.maximize

--- Requires that the cells of a field where the condition holds are joined by shared edges; there may be none. For
--- any other graph, give a list of conditions, and pairs of their positions as its edges.
---@param conditions loshu.Field|loshu.Expression[]
---@param edges? integer[][]
---@return loshu.Model
function Model:connected(conditions, edges)
  local graph = { neighbours = {} }
  graph.literals = tables.map(own_terms(self, conditions), function(condition, node)
    graph.neighbours[node] = {}
    return encode.literal(self.formula, expression.condition(condition))
  end)
  local function join(a, b)
    table.insert(graph.neighbours[check.integer(a, "the end of an edge", 1, #graph.literals)], b)
    table.insert(graph.neighbours[check.integer(b, "the end of an edge", 1, #graph.literals)], a)
  end
  for _, edge in ipairs((edges or not field.is(conditions)) and check.list(edges, "edges") or {}) do
    join(check.type(edge, "an edge", "table")[1], edge[2])
  end
  for node = 1, not edges and #conditions or 0 do
    if node % conditions.cols ~= 0 then
      join(node, node + 1)
    end
    if conditions[node + conditions.cols] then
      join(node, node + conditions.cols)
    end
  end
  self.connections[#self.connections + 1] = graph
  return self
end

--- A single closed loop that does not touch itself, along the lines between so many rows and columns of points.
---@param rows integer
---@param cols integer
---@return loshu.Loop
function Model:loop(rows, cols)
  local loop = { across = Model.bools(self, rows, check.integer(cols, "cols", 1) - 1) }
  loop.down = self:bools(check.integer(rows, "rows", 1) - 1, cols)
  local all, position, touching = field.terms { loop.across, loop.down }, {}, {}
  for index, edge in ipairs(all) do
    position[edge] = index
  end
  loop.visits = field.new(rows, cols, function(row, col)
    local edges = field.terms { loop.across:block(row, col - 1, 1, 2), loop.down:block(row - 1, col, 2, 1) }
    for index, edge in ipairs(edges) do
      local others = tables.merged(edges)
      table.remove(others, index)
      self:require(edge:implies(model.any(others)))
      for other = 1, index - 1 do
        touching[#touching + 1] = { position[edge], position[edges[other]] }
      end
    end
    self:require(model.sum(edges):le(2))
    return model.any(edges)
  end)
  self:require(model.any(all)):connected(all, touching)
  return loop
end

--- The formula in DIMACS form, without any objective. A comment line lists the answer's variables.
---@return string
function Model:dimacs()
  local whole, lines, clause = check.self(self, Model).formula:extension(), { "" }, {}
  for _, graph in ipairs(self.connections) do
    require("loshu.model.connection").state(whole, graph)
  end
  for _, clauses in ipairs { self.formula.clauses, whole.clauses } do
    for _, literal in ipairs(clauses) do
      clause[#clause + 1] = literal
      if literal == 0 then
        lines[#lines + 1], clause = table.concat(clause, " "), {}
      end
    end
  end
  local answer = solution.answer_literals(self)
  answer[#answer + 1] = 0
  lines[1] = ("c p show %s\np cnf %d %d"):format(table.concat(answer, " "), whole.variables, #lines - 1)
  return table.concat(lines, "\n") .. "\n"
end

--- The sum of some terms, lists or fields. A condition counts 1 if it holds, so this also counts.
---@param ... loshu.Term|loshu.Term[]
---@return loshu.Expression
function model.sum(...)
  return expression.sum(field.terms({ ... }, select("#", ...)))
end

--- The number of some terms that equal a value, or without a value of the conditions that hold.
---@param terms loshu.Term[]
---@param value? loshu.Term
---@return loshu.Expression
function model.count(terms, value)
  return expression.sum(tables.map(field.terms { check.type(terms, "the terms", "table") }, function(term)
    return value == nil and expression.condition(term) or expression.sum({ term }):eq(value or 0)
  end))
end

--- The condition that at least one of some conditions holds. With none given, it is false.
---@param ... loshu.Expression|loshu.Expression[]
---@return loshu.Expression
function model.any(...)
  return expression.logic("or", field.terms({ ... }, select("#", ...)))
end

--- The condition that all of some conditions hold. With none given, it is true.
---@param ... loshu.Expression|loshu.Expression[]
---@return loshu.Expression
function model.all(...)
  return expression.logic("and", field.terms({ ... }, select("#", ...)))
end

--- The condition that no two of some terms are equal.
---@param ... loshu.Term|loshu.Term[]
---@return loshu.Expression
function model.all_different(...)
  local node = tables.map(field.terms({ ... }, select("#", ...)), function(term)
    return expression.sum { term }
  end) --[[@as table]]
  node.op = "different"
  return expression.new(node)
end

--- The condition that some terms have the values of one of some rows.
---@param terms loshu.Term[]
---@param rows integer[][]
---@return loshu.Expression
function model.table(terms, rows)
  terms = field.terms { check.type(terms, "the terms", "table") }
  return model.any(tables.map(check.list(rows, "the rows"), function(row, number)
    if #check.list(row, "a row") ~= #terms then
      errors.input("row %d of the table has %d values, but there are %d terms", number, #row, #terms)
    end
    return model.all(tables.map(terms, function(term, index)
      return expression.sum({ term }):eq(type(row[index]) == "boolean" and (row[index] and 1 or 0) or row[index])
    end))
  end))
end

return model
