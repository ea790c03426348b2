-- The state of the one table that is being played. Other modules add their own fields on reset.
local new_random = require("random")

local world = { errors = {}, remarks = {}, reported = {} }

-- What nobody has verified in the game. Seed 0 takes each as written, seed 1 takes the opposite,
-- and any other seed tosses a coin for each.
world.UNVERIFIED = {
  "dead_members_raise", -- else reading a member of a dead reference gives nil; calls always raise
  "new_decks_are_blank", -- else a deck takes the name and tags of the card beneath
  "indexes_shift_at_once", -- else a container keeps its numbering until the next frame
  "guids_change", -- else a taken object keeps its GUID when that is free
  "load_forgets_ui", -- else attributes set by a script are saved
  "global_loads_first",
  "load_precedes_callback", -- a spawned object's onLoad, and the callback of whoever spawned it
  "dice_rest_after_roll", -- for a few frames
  "getters_lag", -- else they give the end of a smooth move at once
  "flips_fire_rotate",
  "hands_turn_cards",
  "snaps_turn_cards",
  "zones_feel_touch", -- else only an object's centre counts
  "zones_see_passers",
  "joining_leaves_zones", -- else no event tells that a card left by joining a deck
  "hands_lag",
  "missing_hands_raise", -- else such a hand is empty
  "empty_seats_have_no_player", -- as onPlayerTurn's argument
  "empty_seats_raise", -- on a message to them
  "bags_give_last_first",
  "errors_spare_other_handlers",
  "pairs_ascend", -- the game keeps the order of insertion, which Lua 5.2 cannot see
  "data_keys_are_numbers", -- else getData gives the keys of CustomDeck and States as text
  "no_buttons_give_nil", -- else getButtons and getInputs give an empty list
  "dying_objects_look_alive", -- else isDestroyed() is true in the events that tell of their end
  "scripts_end_at_once", -- else a destroyed object hears that it left its zones, and its waits run
  "pcall_catches_dead_references", -- else using one ends the whole handler
  "callbacks_ignore_motion", -- else takeObject's callback waits for the end of a smooth move
}

-- Anyone's mod need only work in the game, so it gets the likelier side of each: as written, but for these.
local UNLIKELY = {
  "guids_change", "missing_hands_raise", "empty_seats_have_no_player", "flips_fire_rotate", "zones_see_passers",
  "callbacks_ignore_motion",
}

-- A `lenient` table is anyone's mod: what the game lets pass is a remark there, and not an error.
function world.reset(seed, overrides, lenient)
  world.seed, world.lenient, world.halted = seed, lenient, false
  world.random = new_random(seed, 1)
  world.dice_random = new_random(seed, 2)
  world.script_random = new_random(seed, 3)
  local coin = new_random(seed, 4)
  world.quirks = {}
  for _, name in ipairs(world.UNVERIFIED) do
    world.quirks[name] = lenient or seed == 0 or (seed ~= 1 and coin.chance(0.5))
  end
  for _, name in ipairs(lenient and UNLIKELY or {}) do world.quirks[name] = false end
  for name, value in pairs(overrides or {}) do world.quirks[name] = value end
  world.frame, world.last_id = 0, 0
  world.translated, world.course = { readings = {}, texts = {}, read = {} }, {}
  world.remarks, world.reported, world.move, world.doing = {}, {}, nil, nil
  world.errors, world.chat, world.external, world.rigged = {}, {}, {}, {}
end

function world.new_id()
  world.last_id = world.last_id + 1
  return world.last_id
end

return world
