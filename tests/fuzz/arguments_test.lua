local lu = require "luaunit"
local support = require "support"

function test_wrong_arguments_give_error_values()
  local script = support.quote(support.root .. "/tests/fuzz/arguments.lua")
  lu.assertStrMatches(support.output(script .. " 120", { folder = support.folder() }), "%d+ calls\n")
end
