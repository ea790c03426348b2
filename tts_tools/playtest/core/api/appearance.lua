-- How an object looks, and to whom: tints, highlights, hiding, decals, lines and snap points.
local color = require("api.color")
local geometry = require("geometry")
local guard = require("guard")
local people = require("people")
local proxies = require("proxies")
local tables = require("tables")
local vector = require("api.vector")

local methods = {}

local ORIGIN = geometry.point(0, 0, 0)

function methods.getColorTint(object) return color.read(object.data.ColorDiffuse or "White") end

function methods.setColorTint(object, tint)
  object.data.ColorDiffuse = tables.copy(color.read(tint))
  return true
end

function methods.highlightOn(_, tint) return color.read(tint) ~= nil end
proxies.add_effects(methods, "highlightOff")

local function hide(object, id, colors)
  object.hiders = object.hiders or {}
  object.hiders[id] = tables.filter(colors or {}, function(name)
    return tables.index_of(people.COLORS, name) or guard.complain('"' .. tostring(name) .. '" is not a player colour')
  end)
  return true
end

function methods.setHiddenFrom(object, colors) return hide(object, "hidden", colors) end
function methods.setInvisibleTo(object, colors) return hide(object, "invisible", colors) end

function methods.attachHider(object, id, is_hidden, colors)
  return hide(object, "hidden " .. tostring(id), is_hidden and (colors or people.COLORS))
end

function methods.attachInvisibleHider(object, id, is_hidden, colors)
  return hide(object, "invisible " .. tostring(id), is_hidden and (colors or people.COLORS))
end

function methods.getFogOfWarReveal(object)
  return tables.copy(object.members.fog or { reveal = false, color = "All", range = 5 })
end

function methods.setFogOfWarReveal(object, settings)
  object.members.fog = proxies.copy(guard.expect(settings, "table", "the settings"))
  return true
end

-- Global keeps under `key` what an object keeps under "Attached" and that key.
local function key_of(object, key) return object.is_global and key or "Attached" .. key end

local function pose_of(transform, kind, default)
  return vector.of(geometry.point(transform[kind .. "X"] or default, transform[kind .. "Y"] or default,
    transform[kind .. "Z"] or default))
end

function methods.getDecals(object)
  local decals = object.data[key_of(object, "Decals")] or {}
  return decals[1] and tables.map(decals, function(decal)
    local pose, picture = decal.Transform or {}, decal.CustomDecal or {}
    return {
      name = picture.Name, url = picture.ImageURL,
      position = pose_of(pose, "pos", 0), rotation = pose_of(pose, "rot", 0), scale = pose_of(pose, "scale", 1),
    }
  end)
end

function methods.setDecals(object, decals)
  object.data[key_of(object, "Decals")] = tables.map(guard.expect(decals, "table", "the decals"), function(decal)
    local pose = {}
    for kind, given in pairs({ pos = decal.position, rot = decal.rotation, scale = decal.scale }) do
      pose[kind .. "X"], pose[kind .. "Y"], pose[kind .. "Z"] = vector.of(geometry.read(given, "a decal's pose")):get()
    end
    return { Transform = pose, CustomDecal = { Name = decal.name, ImageURL = decal.url } }
  end)
  return true
end

function methods.addDecal(object, decal)
  local decals = methods.getDecals(object) or {}
  decals[#decals + 1] = guard.expect(decal, "table", "the decal")
  return methods.setDecals(object, decals)
end

function methods.getVectorLines(object)
  return tables.map(object.data[key_of(object, "VectorLines")] or {}, function(line)
    return {
      points = tables.map(line.points3 or {}, vector.of), color = color.read(line.color or "White"),
      thickness = line.thickness, rotation = vector.of(line.rotation or ORIGIN),
    }
  end)
end

function methods.setVectorLines(object, lines)
  object.data[key_of(object, "VectorLines")] = tables.map(lines or {}, function(line)
    return {
      points3 = tables.map(line.points or {}, function(at) return geometry.read(at, "a line's point") end),
      color = tables.copy(color.read(line.color or "White")), thickness = line.thickness or 0.1,
      rotation = geometry.read(line.rotation or ORIGIN, "a line's rotation"),
    }
  end)
  return true
end

function methods.getSnapPoints(object)
  return tables.map(object.data[key_of(object, "SnapPoints")] or {}, function(snap)
    return {
      position = vector.of(snap.Position), rotation = vector.of(snap.Rotation or ORIGIN),
      rotation_snap = snap.Rotation ~= nil, tags = tables.list(snap.Tags or {}),
    }
  end)
end

function methods.setSnapPoints(object, snaps)
  object.data[key_of(object, "SnapPoints")] = tables.map(snaps or {}, function(snap)
    return {
      Position = geometry.read(snap.position or {}, "the position"), Tags = snap.tags and tables.list(snap.tags),
      Rotation = snap.rotation_snap and geometry.read(snap.rotation or {}, "the rotation") or nil,
    }
  end)
  return true
end

return methods
