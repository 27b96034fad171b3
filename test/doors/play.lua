-- Plays the example game by its keys, from the title to the last boss and out by an exit. It takes
-- the place of main.lua, which it finds as game.lua, and leaves a picture of each scene.
local game = require("game")

local STEPS = { { "left", -1, 0 }, { "right", 1, 0 }, { "up", 0, -1 }, { "down", 0, 1 } }
local seen = { locked_doors = 0, stairs = 0, slowest_entry = 0 }

local function photograph(name)
    local canvas = love.graphics.newCanvas()
    canvas:renderTo(love.draw)
    local file = assert(io.open(name .. ".png", "wb"))
    file:write(canvas:newImageData():encode("png"):getString())
    file:close()
end

local function press(key)
    local level, began = game.quest and game.quest.level, os.clock()
    love.keypressed(key)
    if game.quest.level and game.quest.level ~= level then
        love.draw()
        seen.slowest_entry = math.max(seen.slowest_entry, os.clock() - began)
    end
end

-- Presses the keys of the shortest route to a state that is wanted; false if there is none.
local function follow(start, moves_from, wanted)
    local queue, known = { start }, { [start.id] = true }
    for _, state in ipairs(queue) do
        if wanted(state) then
            local keys = {}
            while state.before do
                table.insert(keys, 1, state.key)
                state = state.before
            end
            for _, key in ipairs(keys) do
                press(key)
            end
            return true
        end
        for _, move in ipairs(moves_from(state)) do
            if not known[move.id] then
                known[move.id], move.before = true, state
                table.insert(queue, move)
            end
        end
    end
    return false
end

local function travel_to(wanted)
    local quest = game.quest
    return follow({ id = quest.place.id }, function(state)
        local moves = {}
        for number, road in ipairs(quest.places[state.id].roads) do
            if road.lock == 0 or quest.keys[road.lock] then
                table.insert(moves, { id = road.to.id, key = tostring(number) })
            end
        end
        return moves
    end, function(state) return wanted(quest.places[state.id]) end)
end

local function walk_to(wanted)
    local quest, level = game.quest, game.quest.level
    return follow({ id = level:cell(quest.x, quest.y), x = quest.x, y = quest.y }, function(state)
        local moves = {}
        for _, step in ipairs(STEPS) do
            local x, y = state.x + step[2], state.y + step[3]
            local gone = state.before and level:exit_at(state.x, state.y)
            if not gone and not level:obstacle(state.x, state.y, x, y, quest.keys) then
                table.insert(moves, { id = level:cell(x, y), x = x, y = y, key = step[1] })
            end
        end
        return moves
    end, function(state) return state.before and wanted(level, state) end)
end

local function fetch(slot)
    return walk_to(function(level, state) return level.marks[state.id] and level.marks[state.id].slot == slot end)
end

local function fetch_through_doors(slot)
    while not fetch(slot) do
        assert(fetch("door-key"), "neither the " .. slot .. " nor a key can be reached")
        seen.locked_doors = seen.locked_doors + 1
    end
end

local function leave_for(place)
    seen.stairs = seen.stairs + (game.quest.level.rooms and 1 or 0)
    while not walk_to(function(level, state) return (level:exit_at(state.x, state.y) or {}).to == place.id end) do
        assert(fetch("door-key"), "the way out cannot be reached")
    end
    assert(game.quest.place == place)
end

local function play(seed)
    love.textinput(seed)
    press("return")
    local quest = game.quest
    local last_step = quest.goal.roads[1].to
    assert(not travel_to(function(place) return place == quest.goal end), "the lock bars nothing")
    assert(travel_to(function(place) return place.key > 0 end))
    photograph("map")
    press("return")
    fetch_through_doors("key")
    photograph("key")
    press("escape")
    assert(travel_to(function(place) return place == last_step end))
    press("return")
    leave_for(quest.goal)
    assert(not quest.won)
    fetch_through_doors("boss")
    photograph("boss")
    leave_for(last_step)
    assert(quest.won and seen.locked_doors > 0 and seen.stairs > 0)
    print(("won, with %d keys; the slowest level took %.0f ms"):format(seen.locked_doors, seen.slowest_entry * 1000))
end

function love.update()
    local done, why = xpcall(play, debug.traceback, os.getenv("SEED"))
    io.stderr:write(done and "" or tostring(why) .. "\n")
    os.exit(done and 0 or 1)
end
