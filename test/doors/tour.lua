-- A tour of wgen.lua, which prints what tour.sh does.
local wgen = require("wgen")

local function contents(path)
    local file = assert(io.open(path, "rb"))
    local bytes = file:read("*a")
    file:close()
    return bytes
end

local planet = wgen.sphere({ seed = 7, size = 24, land = 40.5 }):climate():rivers()
local world = planet:nodes({ count = 9 }):prune():connect()
print(wgen.read((world:write("binary"))):hash())
print(world:history())
local place = world:table("node")[4]
print(("%.3f %s"):format(place.x, place.name))
local heights = planet:layer("height")
planet:release()
print(("%.1f"):format(heights[100]))
local levels = world:tiles_all({ node = "all" })
assert(levels[1]:check(world))
assert(levels[1]:suits("export tiled") and not world:suits("coast"))
assert(not levels[1]:check(nil, "connected"))
assert(world:layers()[1] == "height" and table.concat(world:tables(), " "):find("link"))
world:to_raw16({ for_ = "unity" })
assert(wgen.notes()[1]:find("Unity"))
print(levels[#levels]:hash())
local kit = { bytes = contents(os.getenv("KIT")) }
print(wgen.tiles({ seed = "Zoë 7", kit = kit, size = { 48, 32 } }):hash())
local sum, pixels = 0, select(4, wgen.plan({ seed = 7 }):tiles():picture({ width = 200 }))
for i = 1, #pixels do
    sum = sum + pixels:byte(i)
end
print(sum)
print(#wgen.nodes({ seed = 7 }):to_json({ y_up = true }))
local _, failure = pcall(wgen.sphere, { size = 0 })
print(failure.status .. ": " .. failure.message)
assert(world:column("node", "name")[4] == place.name and #world:column("node", "none") == 0)
for cause, mistake in pairs({
    ["in a table"] = function() wgen.plan(7) end,
    ["with a dot"] = function() wgen:plan({ seed = 7 }) end,
    ["with a colon"] = function() world.tiles({ node = 1 }) end,
    ["takes text"] = function() wgen.tiles({ bind = { boss = "ogre" } }) end,
    ["not its text"] = function() wgen.tiles({ kit = kit.bytes }) end,
}) do
    assert(select(2, pcall(mistake)).message:find(cause), cause)
end

local peaks = {}
for seed = 1, tonumber(os.getenv("LEVELS")) do
    wgen.tiles({ seed = seed, size = 32 }):layer("tile")
    peaks[seed] = tonumber(contents("/proc/self/status"):match("VmHWM:%s*(%d+)"))
end
print(peaks[#peaks] < 1.1 * peaks[#peaks / 4] and "flat" or peaks[#peaks / 4] .. " to " .. peaks[#peaks])
