-- The rules: travel between places, pick things up, and find the last boss.
local wgen = require("wgen")
local Level = require("level")

local Quest = {}
Quest.__index = Quest

function Quest.new(seed)
    local world = wgen.nodes({ seed = seed, layout = "organic" }):prune():connect({ locks = 1 })
    local self = setmetatable({ world = world, places = {}, levels = {}, keys = {}, loot = 0 }, Quest)
    for _, place in ipairs(world:table("node")) do
        place.roads = {}
        self.places[place.id] = place
        if place.role == "start" then
            self.place = place
        elseif place.role == "boss" and (not self.goal or place.difficulty > self.goal.difficulty) then
            self.goal = place
        end
    end
    for _, link in ipairs(world:table("link")) do
        local a, b = self.places[link.a], self.places[link.b]
        table.insert(a.roads, { to = b, lock = link.lock })
        table.insert(b.roads, { to = a, lock = link.lock })
    end
    self.news = self.goal and "Your foe waits at " .. self.goal.name .. "." or "All is at peace."
    return self
end

function Quest:travel(road)
    if road.lock > 0 and not self.keys[road.lock] then
        self.news = "That road needs great key " .. road.lock .. "."
    else
        self.place = road.to
    end
end

-- A level is made when it is first entered. One comes in by the exit that leads back to `from`.
function Quest:enter(place, from)
    self.levels[place.id] = self.levels[place.id] or Level.new(self.world, place)
    self.place, self.level = place, self.levels[place.id]
    local arrival = self.level.start
    for _, exit in ipairs(self.level.exits) do
        if from and exit.to == from.id and (exit.onward == 0 or not self.level.rooms) then
            arrival = exit
        end
    end
    self.x, self.y = arrival.x, arrival.y
end

function Quest:take(mark)
    if mark.slot == "key" then
        self.keys[tonumber(mark.what)] = true
        self.news = "You find great key " .. mark.what .. "."
    elseif mark.slot == "door-key" then
        self.level.door_keys[tonumber(mark.what)] = true
        self.news = "You find key " .. mark.what .. "."
    elseif mark.slot == "boss" then
        self.won = self.won or self.place == self.goal
        self.news = "The " .. mark.what .. " falls" .. (self.place == self.goal and ". You have won!" or ".")
    else
        self.loot = self.loot + ((mark.slot == "treasure" or mark.slot == "loot") and mark.count or 0)
        self.news = mark.slot .. ": " .. mark.what
    end
end

function Quest:step(right, down)
    local level, x, y = self.level, self.x + right, self.y + down
    local obstacle = level:obstacle(self.x, self.y, x, y, self.keys)
    if obstacle then
        self.news = obstacle
        return
    end
    local mark, exit = level.marks[level:cell(x, y)], level:exit_at(x, y)
    local leaves = exit and exit ~= level:exit_at(self.x, self.y)
    self.x, self.y = x, y
    if mark then
        level.marks[level:cell(x, y)] = nil
        self:take(mark)
    end
    if leaves then
        self:enter(self.places[exit.to], self.place)
    end
end

return Quest
