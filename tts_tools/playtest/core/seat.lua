-- What a bot is given: the table as one player sees it, and that player's hands.
local containers = require("containers")
local geometry = require("geometry")
local guard = require("guard")
local kinds = require("kinds")
local originals = require("originals")
local tables = require("tables")
local views = require("views")
local world = require("world")
local zones = require("zones")

local function is_furniture(object) return kinds.is_zone(object) or object.members.interactable == false end

-- How far `point` lies to the right of a place's centre, as its owner sits, or nil if outside it.
local function offset_in(place, point)
  local dx, dz = point.x - place.x, point.z - place.z
  if math.abs(dx) + math.abs(dz) > place.w + place.d then return nil end
  local offset = geometry.unrotate(geometry.point(dx, 0, dz), geometry.point(0, place.rot + 180, 0))
  return math.abs(offset.x) <= place.w / 2 and math.abs(offset.z) <= place.d / 2 and offset.x or nil
end

local function nearest(list, to, position_of)
  local best, shortest = nil, 1e30
  for index, item in ipairs(list) do
    local at = position_of and position_of(item) or item
    local distance = (at.x - to.x) ^ 2 + (at.z - to.z) ^ 2
    if distance < shortest then best, shortest = index, distance end
  end
  return best
end

local function in_cell(place, slot, point)
  local cell = place.cell
  return not cell or math.abs(point.x - slot.x) <= cell.w / 2 and math.abs(point.z - slot.z) <= cell.d / 2
end

local function as_written(texts) return tables.map(texts, originals.of) end

local function add_eyes(seat, color, match)
  local printed, read = {}, 0

  local function card_of(json)
    local identity = views.identity(json)
    printed[identity] = printed[identity] or tables.copy(match.cards[identity] or { name = json.Nickname })
    return printed[identity]
  end

  local function look(object)
    local thing = {
      id = object.id, type = object.type, x = object.position.x, z = object.position.z,
      spin = views.spin(object), face_down = geometry.is_face_down(object.rotation),
      count = views.quantity(object), value = views.value(object),
      tags = tables.list(object.data.Tags or {}),
      buttons = as_written(views.labels(object.buttons)), menu = as_written(views.labels(object.menu)),
    }
    if kinds.is_pile(object) and not views.shows_face(object, color) then return thing end
    if object.type == "Tile" and thing.face_down then return thing end
    local face = object.data
    if object.type == "Deck" then
      thing.cards = tables.map(containers.top_first(object), card_of)
      face = object.contents[#object.contents]
    end
    thing.name, thing.notes, thing.card = originals.of(face.Nickname), face.GMNotes,
      (kinds.is_pile(object) or match.cards[face.GMNotes or ""]) and card_of(face) or nil
    return thing
  end

  local function on_table(test)
    return tables.filter(world.objects, function(object)
      return not object.hand and not is_furniture(object) and test(object)
    end)
  end

  local function hand_of(whose) return (zones.hands(whose)[1] or { occupants = {} }).occupants end

  function seat.hand() return tables.map(hand_of(color), look) end
  function seat.hand_size(whose) return #hand_of(whose or color) end

  function seat.things(kind)
    return tables.map(on_table(function(object) return not kind or object.type == kind end), look)
  end

  function seat.at(place, slot)
    local offsets = {}
    local found = on_table(function(object)
      offsets[object] = offset_in(place, object.position)
      local is_board = object.data.Locked and object.type == "Tile" and object.data.AttachedSnapPoints
      if is_board or not offsets[object] then return false end
      local index = nearest(place.slots, object.position)
      return (not slot or index == slot) and in_cell(place, place.slots[index], object.position)
    end)
    table.sort(found, function(a, b)
      local gap = offsets[a] - offsets[b]
      if math.abs(gap) > 0.001 then return gap < 0 end
      return a.id < b.id
    end)
    return tables.map(found, look)
  end

  function seat.find(wanted)
    local found = on_table(function(object)
      return (originals.means(object.data.Nickname, wanted) or object.data.GMNotes == wanted)
        and (object.type ~= "Card" or views.shows_face(object, color))
    end)
    local index = nearest(found, zones.hands(color)[1].position, function(object) return object.position end)
    return index and look(found[index])
  end

  function seat.buttons() return as_written(views.buttons(world.global, color)) end
  function seat.texts() return as_written(views.texts(world.global, color)) end
  function seat.can(label) return originals.index(views.buttons(world.global, color), label) ~= nil end
  function seat.dialog() return world.dialogs[color] and originals.of(world.dialogs[color].text) end
  function seat.whose_turn() return world.course.seat end
  function seat.phase() return world.course.phase end

  function seat.sees(text)
    local shown = views.texts(world.global, color)
    local both = table.concat(shown, "\n") .. "\n" .. table.concat(as_written(shown), "\n")
    return string.find(both, text, 1, true) ~= nil
  end

  function seat.chat()
    local lines = {}
    for index = read + 1, #world.chat do
      if (world.chat[index].to or color) == color then lines[#lines + 1] = world.chat[index].text end
    end
    read = #world.chat
    return as_written(lines)
  end

  return look
end

local function add_hands(seat, color, match, look)
  local function reach(thing)
    local object = world.by_id[guard.expect(thing, "table", "the thing").id or 0]
    if not object then guard.fail("that thing is gone: it joined a pile or was deleted") end
    if object.hand and object.hand.data.FogColor ~= color then guard.fail("that is in another player's hand") end
    return object
  end

  local function act(name, thing, details)
    details = details or {}
    details.by, details.object = color, thing and reach(thing)
    return guard.outside(match.act, name, details)
  end

  local function spot(where)
    where = guard.expect(where, "table", "the place to go to")
    return geometry.read({ x = where.x, z = where.z }, "the place to go to")
  end

  local function needs_flip(thing, face_down)
    local object = reach(thing)
    if object.type == "Infinite" or object.type == "Bag" then
      return face_down ~= nil and math.abs(((object.contents[1] or {}).Transform or {}).rotZ or 0) > 90 ~= face_down
    end
    return face_down ~= nil and geometry.is_face_down(object.rotation) ~= face_down
  end

  function seat.click(label, alt) act("click", nil, { label = label, alt = alt }) end
  function seat.press(thing, label, alt) act("click", thing or false, { label = label or 0, alt = alt }) end
  function seat.choose(thing, label) act("choose", thing, { label = label }) end
  function seat.hotkey(label, thing) act("hotkey", thing, { label = label }) end
  function seat.enter(id, value) act("enter", nil, { label = id, value = value }) end
  function seat.answer(value) act("answer", nil, { value = value }) end
  function seat.flip(thing) act("flip", thing) end
  function seat.turn(thing, degrees) act("turn", thing, { degrees = degrees }) end
  function seat.roll(thing) act("randomize", thing) end
  function seat.to_hand(thing) act("to_hand", thing) end
  function seat.draw(pile, count) act("draw", pile, { count = count }) end

  function seat.move(thing, where, face_down)
    act("move", thing, { at = spot(where), flip = needs_flip(thing, face_down) })
  end

  function seat.take(pile, where, face_down, index)
    local details = { at = spot(where), flip = needs_flip(pile, face_down), index = index }
    local is_card = not reach(pile).contents
    local taken = act(is_card and "move" or "take", pile, details)
    taken = world.by_id[is_card and pile.id or taken and taken.id or 0]
    return taken and look(taken)
  end
end

-- `match` has `colors`, `layout` (the places on the mats), `cards` (what is printed) and `act`.
return function(color, match)
  local layout = tables.deep_copy(match.layout)
  local seat = { color = color, colors = tables.list(match.colors), shared = layout.shared or {} }

  function seat.places_of(whose)
    for _, each in ipairs(layout.seats or {}) do
      if each.color == whose then return each.places end
    end
    return {}
  end
  seat.places = seat.places_of(color)

  function seat.count_turn() match.turns = match.turns + 1 end

  add_hands(seat, color, match, add_eyes(seat, color, match))
  return seat
end
