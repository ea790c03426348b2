-- XML UI as trees of {tag, attributes, children, value}, which is also the form scripts see.
local ascii = require("ascii")
local guard = require("guard")
local names = require("names")
local tables = require("tables")
local utf16 = require("sandbox.utf16")
local world = require("world")

local xml = {}

local find, sub = string.find, string.sub
local ENTITIES = { amp = "&", lt = "<", gt = ">", quot = '"', apos = "'" }
local ESCAPES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }
local BLANKS = { [" "] = true, ["\n"] = true, ["\r"] = true, ["\t"] = true }
local MAX_DEPTH = 100

local function trimmed(text)
  local first, last = 1, #text
  while BLANKS[sub(text, first, first)] do first = first + 1 end
  while last > first and BLANKS[sub(text, last, last)] do last = last - 1 end
  return sub(text, first, last)
end

local function unescaped(text)
  local parts, at = {}, 1
  while true do
    local mark = find(text, "&", at, true)
    if not mark then return table.concat(parts) .. sub(text, at) end
    local name = string.match(sub(text, mark, mark + 9), "^&(#?[A-Za-z0-9]+);") or ""
    local hex = string.match(name, "^#x(%x+)$")
    local code = hex and tonumber(hex, 16) or string.match(name, "^#(%d+)$")
    local character = ENTITIES[name] or code and utf16.character(math.min(tonumber(code), 65533))
    if not character then guard.fail("the XML has a bare &, which must be written &amp;") end
    parts[#parts + 1] = sub(text, at, mark - 1) .. character
    at = mark + #name + 2
  end
end

local function by_lower_case(set, found)
  for name in pairs(set) do found[ascii.lower(name)] = name end
  return found
end

local TAGS, ATTRIBUTES = by_lower_case(names.elements, {}), by_lower_case(names.attributes, {})
for _, own in pairs(names.elements) do by_lower_case(own, ATTRIBUTES) end

-- The game pays no heed to case.
function xml.attribute_name(name) return ATTRIBUTES[ascii.lower(tostring(name))] or tostring(name) end

function xml.checked_attribute(tag, name)
  if names.attributes[name] or (names.elements[tag] or {})[name] then return name end
  local known = xml.attribute_name(name)
  if not (world.lenient and (names.attributes[known] or (names.elements[tag] or {})[known])) then
    guard.unwise("the game's reference gives <" .. tag .. '> no attribute "' .. tostring(name) .. '"')
  end
  return known
end

local function checked_tag(tag)
  if names.elements[tag] then return tag end
  local known = TAGS[ascii.lower(tostring(tag))]
  if not (world.lenient and known) then
    guard.unwise("the game's reference has no element <" .. tostring(tag) .. ">")
  end
  return known or tostring(tag)
end

-- Checks nodes and returns a copy with nothing missing and only text as values.
function xml.checked(nodes, depth)
  if (depth or 0) > MAX_DEPTH then guard.fail("the XML is nested too deeply") end
  return tables.map(nodes, function(node)
    local tag, attributes = checked_tag(node.tag), {}
    for _, name in ipairs(tables.sorted_keys(node.attributes or {})) do
      attributes[xml.checked_attribute(tag, name)] = tostring(node.attributes[name])
    end
    local children = node.children or {}
    children = xml.checked(children.tag and { children } or children, (depth or 0) + 1)
    return { tag = tag, attributes = attributes, children = children, value = node.value and tostring(node.value) }
  end)
end

function xml.parse(text)
  local root = { children = {} }
  local open, at = { root }, 1

  local function malformed(why)
    guard.fail("malformed XML near " .. sub(text, math.max(at - 20, 1), at + 30) .. ": " .. why)
  end

  local function seek(mark) return find(text, mark, at, true) or malformed("there is no " .. mark) end
  local function add_text(more) open[#open].value = (open[#open].value or "") .. more end
  local function skip_blanks()
    while BLANKS[sub(text, at, at)] do at = at + 1 end
  end
  local function read_name()
    skip_blanks()
    local name = string.match(sub(text, at, at + 60), "^[A-Za-z0-9_:.%-\128-\255]+") or malformed("a name is missing")
    at = at + #name
    skip_blanks()
    return name
  end

  local function read_attribute(attributes)
    local name = read_name()
    if sub(text, at, at) ~= "=" or attributes[name] then malformed("a bad attribute " .. name) end
    at = at + 1
    skip_blanks()
    local quote = sub(text, at, at)
    if quote ~= '"' and quote ~= "'" then malformed("a value needs quotes") end
    at = at + 1
    local value = sub(text, at, seek(quote) - 1)
    if find(value, "<", 1, true) then malformed("a < in a value must be written &lt;") end
    attributes[name], at = unescaped(value), at + #value + 1
    skip_blanks()
  end

  local function read_opening()
    local node = { tag = read_name(), attributes = {}, children = {} }
    while sub(text, at, at) ~= ">" and sub(text, at, at + 1) ~= "/>" do read_attribute(node.attributes) end
    if not names.rich_text[node.tag] then table.insert(open[#open].children, node) end
    if sub(text, at, at) == ">" then open[#open + 1] = node end
    at = seek(">") + 1
  end

  local function read_closing()
    local name = read_name()
    local node = table.remove(open)
    if name ~= node.tag then malformed("</" .. name .. "> closes nothing") end
    if names.rich_text[name] then add_text(node.value or "") end
    node.value = node.value and trimmed(node.value)
    if node.value == "" then node.value = nil end
    at = seek(">") + 1
  end

  while true do
    local mark = find(text, "<", at, true)
    add_text(unescaped(sub(text, at, (mark or 0) - 1)))
    if not mark then break end
    at = mark + 1
    if sub(text, at, at + 2) == "!--" then
      at = seek("-->") + 3
    elseif sub(text, at, at + 7) == "![CDATA[" then
      add_text(sub(text, at + 8, seek("]]>") - 1))
      at = seek("]]>") + 3
    elseif sub(text, at, at) == "?" then
      at = seek("?>") + 2
    elseif sub(text, at, at) == "/" then
      at = at + 1
      read_closing()
    else
      read_opening()
    end
  end
  if open[2] then malformed("<" .. open[#open].tag .. "> is never closed") end
  return xml.checked(root.children)
end

local function escaped(text) return (string.gsub(text, '[&<>"]', ESCAPES)) end

function xml.write(nodes)
  return table.concat(tables.map(nodes, function(node)
    local opening = "<" .. node.tag
    for _, name in ipairs(tables.sorted_keys(node.attributes)) do
      opening = opening .. " " .. name .. '="' .. escaped(node.attributes[name]) .. '"'
    end
    return opening .. ">" .. escaped(node.value or "") .. xml.write(node.children) .. "</" .. node.tag .. ">"
  end))
end

return xml
