--- The rule that the chosen nodes of a graph are connected. A search learns it cut by cut, from the solutions that
--- break it, which is far quicker than stating it whole; only an exported formula does that.
local connection = {}

---@class loshu.Connection
---@field literals integer[] by node
---@field neighbours integer[][]

--- The chosen nodes that can be reached from one, and the unchosen ones beside them.
---@param graph loshu.Connection
---@param start integer
---@param holds fun(literal: integer): boolean
---@return integer[] nodes
---@return table<integer, boolean> met true for those nodes, and false for the ones beside them
local function component(graph, start, holds)
  local nodes, met = { start }, { [start] = true }
  for _, node in ipairs(nodes) do
    for _, other in ipairs(graph.neighbours[node]) do
      if met[other] == nil then
        met[other] = holds(graph.literals[other])
        nodes[#nodes + 1] = met[other] and other or nil
      end
    end
  end
  return nodes, met
end

--- Anything chosen within a fence and anything chosen beyond it need a node of the fence.
---@param formula loshu.Formula
---@param graph loshu.Connection
---@param met table<integer, boolean>
local function add_cut(formula, graph, met)
  local within, beyond, fence = {}, {}, {}
  for node, literal in ipairs(graph.literals) do
    table.insert(met[node] and within or met[node] == nil and beyond or fence, literal)
  end
  table.move({ -formula:any(within), -formula:any(beyond) }, 1, 2, #fence + 1, fence)
  formula:add_list(fence)
end

--- Adds a cut round each component if there are several, and returns whether it did.
---@param formula loshu.Formula
---@param graph loshu.Connection
---@param holds fun(literal: integer): boolean
---@return boolean
function connection.cut(formula, graph, holds)
  local seen, components = {}, {}
  for start, literal in ipairs(graph.literals) do
    if not seen[start] and holds(literal) then
      local nodes, met = component(graph, start, holds)
      components[#components + 1] = met
      for _, node in ipairs(nodes) do
        seen[node] = true
      end
    end
  end
  for _, met in ipairs(#components > 1 and components or {}) do
    add_cut(formula, graph, met)
  end
  return #components > 1
end

--- States the rule whole: every chosen node is reached from the first one, in as many rounds as there are nodes.
---@param formula loshu.Formula
---@param graph loshu.Connection
function connection.state(formula, graph)
  local reached, earlier = {}, -1
  for node, literal in ipairs(graph.literals) do
    reached[node], earlier = formula:both(literal, -earlier), formula:any { earlier, literal }
  end
  for _ = 2, #graph.literals do
    local before = reached
    reached = {}
    for node, literal in ipairs(graph.literals) do
      local sources = { before[node] }
      for index, other in ipairs(graph.neighbours[node]) do
        sources[index + 1] = before[other]
      end
      reached[node] = formula:both(literal, formula:any(sources))
    end
  end
  for node, literal in ipairs(graph.literals) do
    formula:add(-literal, reached[node])
  end
end

return connection
