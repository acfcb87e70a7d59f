--- `loshu merge`
local batch = require "loshu.batch"
local parser = require "loshu.cli.parser"
local summary = require "loshu.cli.summary"

local command = {}

---@return any
function command.parser()
  local reader = parser.new("loshu merge", "Join the folders of all shards of an experiment.")
  reader:argument("DIR", "a shard's folder"):args("+"):target("folders")
  reader:option("-o --out", "the folder for the whole"):argname("DIR"):count(1)
  reader:option("--spec", "where the spec is, if its files have moved"):argname("SPEC.yaml")
  return reader
end

---@param arguments string[]
---@return integer status
function command.main(arguments)
  local parsed = parser.parse(command.parser(), arguments)
  return summary.print(batch.merge(parsed.folders, { out = parsed.out, spec = parsed.spec }))
end

return command
