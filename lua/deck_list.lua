-- Reads a pasted deck list, in the forms that tts_tools/readers/deck_list.py reads.
--
-- The game's patterns misjudge letters outside ASCII and give up on long text. So they only
-- ever see a line's "shape": its first or last few characters, with the others masked.
local deck_list = {}

local SHAPE_LENGTH, LONGEST_COUNT, LONGEST_LINE, LONGEST_HEADING = 30, 9, 300, 100
local SUGGESTIONS = 5

local BEFORE_NAME = { "^(%d+)# ", "^(%d+)# ?[x*,;:%-] ?", "^x(%d+)# " }
-- These read a line backwards. In both lists, # is where the ".0" of "4.0" may stand.
local AFTER_NAME = {
  "^#(%d+) ?[x*] ?[,;:%-]? ?",
  "^[%)%]]x?#(%d+)x?[%(%[] ?",
  "^x?#(%d+) ?[,;:] ?",
  "^x?#(%d+) %- ",
  "^x?#(%d+) ",
}
local SECTIONS = {
  main = "main", deck = "main", maindeck = "main", mainboard = "main", ["main deck"] = "main",
  sideboard = "sideboard", ["side board"] = "sideboard",
}
local HEADER_WORDS = {
  count = "count", qty = "count", quantity = "count", copies = "count", amount = "count",
  name = "name", title = "name", card = "name", cards = "name", total = "total", sum = "total",
}
local BULLETS = { ["- "] = true, ["* "] = true, ["• "] = true, ["· "] = true }

local ASCII, FOLDED = {}, { ["\t"] = " ", ["\r"] = " " }
for code = 32, 126 do
  local letter = string.char(code)
  ASCII[letter] = letter
  FOLDED[letter] = (code >= 65 and code <= 90) and string.char(code + 32) or letter
end
ASCII["×"] = "x"

local function trim(text)
  if text:sub(1, 1) == " " then text = text:sub(2) end
  return text:sub(-1) == " " and text:sub(1, -2) or text
end

-- In lower case, with plain quotes and dashes and single spaces: how names are looked up.
local function fold(text, letters)
  local folded = {}
  for index = 1, #text do
    local letter = text:sub(index, index)
    letter = FOLDED[letter] or letters[letter] or letter
    if letter ~= "" and (letter ~= " " or folded[#folded] ~= " ") then folded[#folded + 1] = letter end
  end
  return trim(table.concat(folded))
end

local function shape(text, backwards, length)
  local letters = {}
  for index = 1, math.min(#text, length or SHAPE_LENGTH) do
    local at = backwards and #text + 1 - index or index
    letters[index] = ASCII[text:sub(at, at)] or "?"
  end
  return table.concat(letters)
end

local function add_splits(splits, line, forms, backwards)
  local masked = shape(line, backwards)
  for _, form in ipairs(forms) do
    for _, zero in ipairs({ backwards and "0[.,]" or "[.,]0", "" }) do
      local _, stop, digits = masked:find((form:gsub("#", zero)))
      if stop and stop < #line and #digits <= LONGEST_COUNT then
        splits[#splits + 1] = {
          name = backwards and line:sub(1, -stop - 1) or line:sub(stop + 1),
          count = tonumber(backwards and digits:reverse() or digits),
        }
        break
      end
    end
  end
end

-- Each way to take a line as a name and a count. The whole line as a name comes first.
local function splits_of(line)
  local splits = { { name = line, count = 1 } }
  add_splits(splits, line, BEFORE_NAME, false)
  add_splits(splits, line, AFTER_NAME, true)
  return splits
end

local function is_comment(line) return line:sub(1, 1) == "#" or line:sub(1, 2) == "//" end

-- Where remarks could start: the space before a # or //.
local function remark_starts(line)
  local starts = {}
  for index = 1, #line do
    if line:sub(index, index) == " " and is_comment(line:sub(index + 1, index + 2)) then
      starts[#starts + 1] = index
    end
  end
  return starts
end

-- The line, and then the line less what may not belong to the name.
local function trimmings(line)
  local found = { line }
  if is_comment(line) then return found end
  local bare = BULLETS[line:sub(1, 2)] and line:sub(3) or line:sub(1, 3) == "sb:" and trim(line:sub(4)) or line
  found[2] = bare
  while shape(found[2], true, 1):find("[,; ]") do found[2] = found[2]:sub(1, -2) end
  local starts = remark_starts(bare)
  for index = math.min(#starts, 3), 1, -1 do
    -- "Goblin #3" must not fall back to the first Goblin.
    local remark = shape(bare:sub(starts[index] + 1))
    if not (remark:find("^[#/]/?%d+$") or remark:find("^[#/]/?%d+ x?%d+$")) then
      found[#found + 1] = bare:sub(1, starts[index] - 1)
    end
  end
  return found
end

-- "Imp #1" is the Imp even where it has no namesake.
local function look_up(name, cards)
  return cards[name] or (name:sub(-3) == " #1" and cards[name:sub(1, -4)]) or nil
end

local function card_named(name, cards)
  name = trim(name)
  local card, quote = look_up(name, cards), name:sub(1, 1)
  if card or (quote ~= '"' and quote ~= "'") or name:sub(-1) ~= quote then return card end
  -- A spreadsheet doubles the quotes inside a quoted cell.
  local letters, index = {}, 2
  while index < #name do
    letters[#letters + 1] = name:sub(index, index)
    index = index + (name:sub(index, index + 1) == '""' and 2 or 1)
  end
  return look_up(trim(table.concat(letters)), cards)
end

local function read_card(line, cards)
  for _, text in ipairs(trimmings(line)) do
    for _, split in ipairs(splits_of(text)) do
      local card = card_named(split.name, cards)
      if card then return card, split.count end
    end
  end
  return nil
end

-- A ruled line, a total, or the headers of a list that was copied from a spreadsheet.
local function is_furniture(line)
  if #line > 60 then return false end
  local masked, senses = shape(line, false, 60), {}
  if masked:find("^[%-=_*,; ]+$") or masked:find("^sep=.$") then return true end
  for word in masked:gmatch("[%a?]+") do senses[HEADER_WORDS[word] or "other"] = true end
  return not senses.other and (senses.total or (senses.count and senses.name and not masked:find("%d")))
end

-- "sideboard (15)" and "sideboard (15 cards)" are "sideboard".
local function without_size(text)
  local masked = shape(text, true)
  local size = masked:match("^%)%d+%( ?") or masked:match("^%)[%w?]+ %d+%( ?")
  return size and text:sub(1, -#size - 1) or text
end

local function read_heading(line)
  if #line > LONGEST_HEADING then return nil end
  local name = without_size(line)
  local has_colon = name:sub(-1) == ":"
  if has_colon then name = without_size(trim(name:sub(1, -2))) end
  local has_brackets = name:sub(1, 1) == "[" and name:sub(-1) == "]"
  if has_brackets then name = without_size(trim(name:sub(2, -2))) end
  if SECTIONS[name] or not (has_colon or has_brackets) then return SECTIONS[name] end
  return name ~= "" and not shape(name):find("^%d+x? ") and name or nil
end

-- The card whose name shares the most pairs of letters with `name`, if it shares enough.
local function nearest(name, cards)
  local wanted, best, best_score = {}, nil, 0.5
  for index = 1, #name - 1 do wanted[name:sub(index, index + 1)] = true end
  for key, card in pairs(cards) do
    local shared = 0
    for index = 1, #key - 1 do shared = shared + (wanted[key:sub(index, index + 1)] and 1 or 0) end
    local score = shared / math.max(#name - 1, #key - 1, 1)
    if score > best_score or (score == best_score and best and card < best) then
      best, best_score = card, score
    end
  end
  return best
end

local function each_line(text, visit)
  local start, number = 1, 1
  while start <= #text do
    local stop = text:find("\n", start, true) or #text + 1
    local last = text:sub(stop - 1, stop - 1) == "\r" and stop - 2 or stop - 1
    visit(text:sub(start, math.min(last, start + LONGEST_LINE)), number)
    start, number = stop + 1, number + 1
  end
end

-- Returns the entries, { card, count, section }, and the lines that name no card,
-- { line, text, nearest }. `spellings` has `cards` (number by folded name) and `letters`.
function deck_list.read(text, spellings)
  local entries, unknown, section = {}, {}, "main"
  each_line(text, function(typed, number)
    local line = fold(typed, spellings.letters)
    if line == "" then return end
    local card, count = read_card(line, spellings.cards)
    if card then
      local own = line:sub(1, 3) == "sb:" and "sideboard" or section
      entries[#entries + 1] = { card = card, count = count, section = own }
      return
    end
    local bare = line:sub(1, (remark_starts(line)[1] or 0) - 1)
    if is_comment(line) or is_furniture(bare) then return end
    local heading = read_heading(bare)
    section = heading or section
    if not heading then
      local splits = splits_of(bare)
      local guess = #unknown < SUGGESTIONS and nearest((splits[2] or splits[1]).name, spellings.cards)
      unknown[#unknown + 1] = { line = number, text = typed, nearest = guess }
    end
  end)
  return entries, unknown
end

return deck_list
