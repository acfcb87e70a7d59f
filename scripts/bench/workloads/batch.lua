---@param harness bench.Harness
return function(harness)
  harness.file("quick.lua", "return function(params) return params.n end")
  harness.file("busy.lua", "return function() local x = 0 for i = 1, 20000000 do x = x ~ i end return x end")
  local function command(script, jobs)
    local spec = harness.file("spec.yaml", ("jobs: [{ run: %s, sweep: { n: 1..%d } }]"):format(script, jobs))
    return ("rm -rf %s; %s batch %s --out %s"):format(harness.file("out"), harness.loshu, spec, harness.file("out"))
  end
  for _, jobs in ipairs { 10000, 100000 } do
    local seconds = harness.growth(jobs .. " trivial jobs", command("quick.lua", jobs))
    harness.figure("  their rate (target 10,000 a second)", "%8.0f a second", jobs / seconds)
  end
  harness.threads("24 busy jobs", command("busy.lua", 24) .. " --jobs %d")
end
