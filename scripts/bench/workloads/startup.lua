local RUNS = 200

---@param harness bench.Harness
return function(harness)
  local run = harness.time(("for i in $(seq %d); do %s magic 3; done"):format(RUNS, harness.loshu))
  assert(run.output == ("4 3 8\n9 5 1\n2 7 6\n"):rep(RUNS))
  harness.figure("loshu magic 3, start to end (wall; target 15 ms)", "%8.1f ms", 1000 * run.wall / RUNS)
end
