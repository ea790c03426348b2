-- Runs the checks once, and keeps the report up to date while a person judges the exhibits.
local bench = require("bench")
local events = require("events")
local exhibits = require("exhibits")
local lists = require("lists")
local report = require("report")
local runner = require("runner")

local checks = {}
for _, group in ipairs({ require("sizes"), require("facts"), require("open_questions") }) do
  lists.extend(checks, group)
end

local function run_checks()
  broadcastToAll("The self-test is running. Please touch nothing.")
  report.begin(#checks)
  runner.run(checks, bench.clear, report.add, function()
    broadcastToAll("The checks are done: " .. report.summary() .. " Next, answer the numbered signs.")
  end)
end

events.on("onLoad", function()
  Wait.frames(function()
    exhibits.show()
    if report.is_complete() then report.saw("reload") else run_checks() end
  end, 10)
end)
