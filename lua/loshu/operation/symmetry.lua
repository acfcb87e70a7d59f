--- Classes of a custom puzzle's answers under the symmetries that it declares.
local check = require "loshu.check"
local errors = require "loshu.errors"
local grid = require "loshu.grid"
local result = require "loshu.operation.result"

local symmetry = {}

local MAX_CLASS_SIZE = 100000

--- A quarter turn and a mirror generate all eight. A grid that is not square has only the two mirrors.
---@type (fun(answer: loshu.Grid): loshu.Grid)[]
local OF_THE_SQUARE = {
  function(answer)
    return answer:flip()
  end,
  function(answer)
    return answer.rows == answer.cols and answer:rotate() or answer:flip("vertical")
  end,
}

--- The functions that generate a puzzle's group.
---@param declaration loshu.PuzzleDeclaration
---@return (fun(answer: any, params: table): any)[]
function symmetry.generators(declaration)
  local declared = declaration.symmetries
  if declared == nil then
    errors.input('the puzzle %s declares no symmetries, so it cannot honour the option "distinct"', declaration.name)
  elseif type(declared) == "string" then
    check.choice(declared, "symmetries", { "square" })
    return OF_THE_SQUARE
  end
  for _, generator in ipairs(check.list(declared, "symmetries")) do
    check.type(generator, "each of the symmetries", "function")
  end
  return declared --[[@as function[] ]]
end

---@param answer any
---@return string
local function key_of(answer)
  return grid.is(answer) and answer:key() or require("loshu.format.json").encode(result.data(answer))
end

--- Whether no image of an answer under the group comes before it.
---@param answer any
---@param generators (fun(answer: any, params: table): any)[]
---@param params table
---@return boolean
function symmetry.is_least(answer, generators, params)
  answer = generators == OF_THE_SQUARE and grid.from(answer, "an answer with the symmetries of the square") or answer
  local own = key_of(answer)
  local class, seen = { answer }, { [own] = true }
  for _, member in ipairs(class) do
    for _, generator in ipairs(generators) do
      local image = generator(member, params)
      if image == nil or type(image) ~= type(member) then
        check.wrong(image, "what a symmetry returns", "a new answer of the same form")
      end
      local key = key_of(image)
      if key < own then
        return false
      elseif not seen[key] then
        seen[key], class[#class + 1] = true, image
      end
    end
    if #class > MAX_CLASS_SIZE then
      errors.limit("the symmetries give one answer more images than the limit of %d", MAX_CLASS_SIZE)
    end
  end
  return true
end

return symmetry
