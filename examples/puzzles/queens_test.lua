-- loshu test examples/puzzles
local lu = require "luaunit"
local testing = require "loshu.testing"
local queens = require "queens"

function test_counts_are_those_of_oeis_a000170()
  for n, count in ipairs { 1, 0, 0, 2, 10, 4, 40, 92, 352 } do
    testing.assert_count(queens.problem { n = n }:count(), count)
  end
end

function test_eight_queens_have_twelve_classes()
  testing.assert_count(queens.problem { n = 8 }:count { distinct = true }, 12)
end

function test_the_check_names_an_attack()
  local valid, reason = queens.check(require("loshu").grid "1 . / . 1", { n = 2 })
  lu.assertFalse(valid)
  lu.assertStrContains(reason, "(1,1) and (2,2)")
end

function test_a_board_needs_a_size()
  testing.assert_error("input", queens.problem, { n = 0 })
end
