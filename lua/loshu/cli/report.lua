--- `loshu report`
local batch = require "loshu.batch"
local parser = require "loshu.cli.parser"
local summary = require "loshu.cli.summary"

local command = {}

---@return any
function command.parser()
  local reader = parser.new("loshu report", "Write an experiment's table and page again, even if it is not finished.")
  reader:argument("DIR", "the output folder"):target("folder")
  return reader
end

---@param arguments string[]
---@return integer status
function command.main(arguments)
  return summary.print(batch.report(parser.parse(command.parser(), arguments).folder))
end

return command
