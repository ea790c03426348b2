-- The report in the notebook. It is written after every result, so a crash leaves what there was.
local config = require("config")
local lists = require("lists")
local state = require("state")

local report = {}

local TAB = "Report"
local EVENTS = {
  { "die_key", "Q, E or F over a die fires onPlayerAction" },
  { "number", "A number typed over a die fires onObjectNumberTyped" },
  { "rotate", "Q or E over a card fires onObjectRotate" },
  { "numpad", "The numpad fires onScriptingButtonDown" },
  { "dialog", "The box for pasting gives its text back" },
  { "reload", "The scripts remember after a load or a rewind" },
}

local kept = state.slice("self-test", function()
  return { expected = -1, results = {}, answers = {}, seen = {} }
end, { lasting = true })
local signs = {}

function report.is_complete() return #kept.results == kept.expected end

local function count(status)
  return #lists.filter(kept.results, function(result) return result.status == status end)
end

function report.summary()
  local wrong = count("FAILED") + count("ERROR")
  return count("ok") .. " ok, " .. wrong .. " failed, " .. kept.expected - #kept.results .. " not run."
end

local function line(status, name, seen) return status .. ": " .. name .. (seen and " (" .. seen .. ")" or "") end

local function text()
  local title = config.game .. " " .. (config.options.version or "") .. ", on " .. tostring(_G._VERSION)
  local lines = { title, report.summary(), "", "BY SCRIPT" }
  for _, result in ipairs(kept.results) do lines[#lines + 1] = line(result.status, result.name, result.seen) end
  lists.extend(lines, { "", "BY EYE" })
  for _, name in ipairs(signs) do lines[#lines + 1] = line(kept.answers[name] or "not answered", name) end
  lists.extend(lines, { "", "BY HAND (the last sign)" })
  for _, event in ipairs(EVENTS) do
    local seen = kept.seen[event[1]] or { status = "not seen" }
    lines[#lines + 1] = line(seen.status, event[2], seen.detail)
  end
  return table.concat(lines, "\n")
end

local function write()
  local tab = lists.find(Notes.getNotebookTabs(), function(each) return each.title == TAB end)
  if tab then
    Notes.editNotebookTab({ index = tab.index, title = TAB, body = text(), color = "Grey" })
  else
    Notes.addNotebookTab({ title = TAB, body = text(), color = "Grey" })
  end
end

function report.begin(expected)
  kept.expected, kept.results = expected, {}
  write()
end

function report.add(status, name, seen)
  kept.results[#kept.results + 1] = { status = status, name = name, seen = seen and tostring(seen) or nil }
  write()
end

function report.ask(names) signs = names end

function report.answer_to(name) return kept.answers[name] end

function report.answer(name, status)
  kept.answers[name] = status
  write()
end

function report.saw(event, detail, status)
  kept.seen[event] = { status = status or "ok", detail = detail }
  write()
end

return report
