-- `getCustomObject` and `setCustomObject`: the pictures and models that an object is made from.
local guard = require("guard")
local kinds = require("kinds")
local objects = require("objects")
local tables = require("tables")

local methods = {}

local MAX_CARDS = 5000

-- Each parameter is {its value when absent, the keys that lead to it in the JSON}.
local function picture(shape, own)
  local parameters = {
    image = { "", "CustomImage", "ImageURL" }, image_scalar = { 1, "CustomImage", "ImageScalar" },
    image_bottom = { "", "CustomImage", "ImageSecondaryURL" },
    image_secondary = { "", "CustomImage", "ImageSecondaryURL" },
  }
  for name, entry in pairs(own or {}) do parameters[name] = { entry[1], "CustomImage", shape, entry[2] } end
  return parameters
end

local function under(key, own)
  for _, entry in pairs(own) do table.insert(entry, 2, key) end
  return own
end

local BY_NAME = {
  Custom_Tile = picture("CustomTile", {
    type = { 0, "Type" }, thickness = { 0.5, "Thickness" }, stackable = { false, "Stackable" },
  }),
  Custom_Token = picture("CustomToken", {
    thickness = { 0.2, "Thickness" }, merge_distance = { 15, "MergeDistancePixels" },
    stackable = { false, "Stackable" }, stand_up = { false, "StandUp" },
  }),
  Custom_Dice = picture("CustomDice", { type = { 1, "Type" } }),
  Custom_Board = picture(), Figurine_Custom = picture(),
  Custom_Model = under("CustomMesh", {
    mesh = { "", "MeshURL" }, diffuse = { "", "DiffuseURL" }, normal = { "", "NormalURL" },
    collider = { "", "ColliderURL" }, convex = { true, "Convex" }, type = { 0, "TypeIndex" },
    material = { 0, "MaterialIndex" }, cast_shadows = { true, "CastShadows" },
    specular_intensity = { 0.1, "CustomShader", "SpecularIntensity" },
    specular_sharpness = { 3, "CustomShader", "SpecularSharpness" },
    specular_color = { { r = 1, g = 1, b = 1 }, "CustomShader", "SpecularColor" },
    fresnel_strength = { 0.1, "CustomShader", "FresnelStrength" },
  }),
  Custom_Assetbundle = under("CustomAssetbundle", {
    assetbundle = { "", "AssetbundleURL" }, assetbundle_secondary = { "", "AssetbundleSecondaryURL" },
    type = { 0, "TypeIndex" }, material = { 0, "MaterialIndex" },
  }),
}
local SHEET = {
  face = { "", "FaceURL" }, back = { "", "BackURL" }, unique_back = { false, "UniqueBack" },
  width = { 10, "NumWidth" }, height = { 7, "NumHeight" }, back_is_hidden = { false, "BackIsHidden" },
  type = { 0, "Type" },
}

local function parameters_of(object)
  return BY_NAME[string.match(object.data.Name, "^%a+_%a+") or ""] or {}
end

local function read(json, parameters)
  local found = {}
  for name, path in pairs(parameters) do
    local value = json
    for index = 2, #path do
      if type(value) == "table" then value = value[path[index]] end
    end
    if value == nil then value = path[1] end
    found[name] = type(value) == "table" and tables.copy(value) or value
  end
  return found
end

-- Copies each table on the way, as JSON is shared between objects.
local function write(json, parameters, given)
  for name, path in pairs(parameters) do
    if given[name] ~= nil then
      local holder = json
      for index = 2, #path - 1 do
        holder[path[index]] = tables.copy(holder[path[index]] or {})
        holder = holder[path[index]]
      end
      holder[path[#path]] = type(given[name]) == "table" and tables.copy(given[name]) or given[name]
    end
  end
  return json
end

function methods.getCustomObject(object)
  if not kinds.is_pile(object) then return read(object.data, parameters_of(object)) end
  local sheets = objects.to_json(object).CustomDeck or {}
  local found = tables.map(tables.sorted_keys(sheets), function(key)
    local sheet = read(sheets[key], SHEET)
    sheet.sideways, sheet.number = object.data.SidewaysCard or false, object.contents and #object.contents
    return sheet
  end)
  return object.type == "Deck" and found or found[1] or {}
end

function methods.setCustomObject(object, given)
  if given == nil then return guard.in_vain("setCustomObject needs a table") or false end
  guard.expect(given, "table", "the argument of setCustomObject")
  local data = object.data
  if not kinds.is_pile(object) then
    write(data, parameters_of(object), given)
    if data.Name == "Custom_Dice" and given.type then data.RotationValues = nil end
    objects.take_shape(object)
    return true
  end
  data.CustomDeck, data.SidewaysCard = { ["1"] = write({}, SHEET, given) }, given.sideways
  if object.type == "Card" then
    data.CardID = 100
  else
    object.contents = {}
    for index = 1, math.min(guard.expect(given.number or 52, "number", "number"), MAX_CARDS) do
      object.contents[index] = { Name = "Card", CardID = 99 + index }
    end
  end
  return true
end

return methods
