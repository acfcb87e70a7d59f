--- Joins the folders of an experiment's shards.
local errors = require "loshu.errors"
local folder = require "loshu.batch.folder"
local input = require "loshu.format.input"
local journal = require "loshu.batch.journal"
local search = require "loshu.search"
local system = require "loshu.core.system"
local tables = require "loshu.tables"

local merge = {}

--- The folders in the order of their shards, provided that they are all the shards of one finished experiment.
---@param roots string[]
---@return string[]
---@return loshu.Manifest
function merge.sorted(roots)
  local first, by_shard, missing = folder.demand_manifest(roots[1]), {}, {}
  local _, count = search.shard(first.shard)
  for _, root in ipairs(roots) do
    local manifest = folder.demand_manifest(root)
    local index, own_count = search.shard(manifest.shard)
    if manifest.digest ~= first.digest or manifest.version ~= first.version then
      errors.input("%s and %s do not match: their specs, scripts or versions of loshu differ", roots[1], root)
    elseif own_count ~= count then
      errors.input("%s and %s do not match: they are shards %s and %s", roots[1], root, first.shard, manifest.shard)
    elseif by_shard[index + 1] then
      errors.input("shard %s is given twice: %s and %s", manifest.shard, by_shard[index + 1], root)
    elseif not manifest.finished then
      errors.input("%s is not finished: run shard %s again first", root, manifest.shard)
    end
    by_shard[index + 1] = root
  end
  for index = 1, math.min(count, #roots + 20) do
    missing[#missing + 1] = not by_shard[index] and index - 1 .. "/" .. count or nil
  end
  if missing[1] then
    errors.input("%d of the %d shards are missing: %s", count - #roots, count, table.concat(missing, ", "))
  end
  return by_shard, first
end

---@param from string
---@param to string
---@param relative string
local function copy(from, to, relative)
  local source <close> = assert(io.open(from .. "/" .. relative, "rb"))
  local target <close> = folder.open(to, relative)
  for block in source:lines(1 << 18) do
    target:write(block)
  end
  target:finish()
end

--- Copies each task's line, saved file and picture from its shard.
---@param run loshu.Run
---@param roots string[] in the order of their shards
function merge.gather(run, roots)
  local dealt = tables.map(roots, function()
    return {}
  end)
  local turn = 0
  for _, number in ipairs(run.own) do
    if not run.plan:key(number).is_join then
      table.insert(dealt[turn % #roots + 1], number)
      turn = turn + 1
    end
  end
  for index, root in ipairs(roots) do
    local source <close> = journal.open(root, true)
    for _, number in ipairs(dealt[index]) do
      local task = run.plan:task(number)
      local status, line = source:find(task)
      local picture = folder.picture_path(task)
      if not status then
        errors.input("%s has no result for job %d as the spec and its files now are", root, task.job)
      elseif task.save and line:find('"saved":', 1, true) then
        local _ <close> = input.open(root .. "/" .. task.save)
        copy(root, run.out, task.save)
      end
      if task.index <= folder.PICTURES_PER_ENTRY and system.path_kind(root .. "/" .. picture) then
        copy(root, run.out, picture)
      end
      run.journal:append(select(2, run.journal:find(task)) ~= line and line or "")
    end
  end
end

return merge
