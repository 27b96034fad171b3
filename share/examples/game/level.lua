-- One place's level: what can be walked on, and what lies where.
local Level = {}
Level.__index = Level

local PASSABLE = {
    walk = { floor = true },
    wade = { floor = true, shallow = true },
    swim = { floor = true, shallow = true, deep = true },
}

local function by_id(rows)
    local found = {}
    for _, row in ipairs(rows) do
        found[row.id] = row
    end
    return found
end

function Level.new(overworld, place)
    local world = overworld:tiles({ node = place.id }):coast()
    local self = setmetatable({
        world = world,
        place = place,
        tiles = world:layer("tile"),
        rooms = world:layer("room"),
        door_ids = world:layer("door"),
        doors = by_id(world:table("door")),
        exits = world:table("exit"),
        gates = world:table("gate"),
        passable = {},
        marks = {},
        door_keys = {},
    }, Level)
    for _, tile in ipairs(world:table("legend")) do
        self.passable[tile.glyph:byte()] = PASSABLE[world:setting("travel") or "walk"][tile.class]
    end
    for _, mark in ipairs(world:table("mark")) do
        if mark.slot == "start" then
            self.start = mark
        else
            self.marks[self:cell(mark.x, mark.y)] = mark
        end
    end
    return self
end

function Level:cell(x, y)
    return y * self.world.columns + x
end

function Level:door_at(x, y)
    return self.door_ids and self.doors[self.door_ids[self:cell(x, y)]]
end

function Level:gate_at(x, y)
    for _, gate in ipairs(self.gates) do
        if x >= gate.x and x < gate.x + gate.width and y >= gate.y and y < gate.y + gate.height then
            return gate
        end
    end
end

-- An exit runs along the border that it lies on.
function Level:exit_at(x, y)
    for _, exit in ipairs(self.exits) do
        local across = exit.y == 0 or exit.y == self.world.rows - 1
        local along, off = x - exit.x, y - exit.y
        if not across then
            along, off = off, along
        end
        if off == 0 and along >= 0 and along < exit.width then
            return exit
        end
    end
end

-- Why one cannot step from a tile to the next, or nil if one can. `keys` are the overworld's.
function Level:obstacle(from_x, from_y, x, y, keys)
    if x < 0 or y < 0 or x >= self.world.columns or y >= self.world.rows then
        return ""
    elseif not self.passable[self.tiles[self:cell(x, y)]] then
        return ""
    end
    local door, way_out = self:door_at(x, y), self:gate_at(x, y) or self:exit_at(x, y)
    if way_out and way_out.lock > 0 and not keys[way_out.lock] then
        return "This way needs great key " .. way_out.lock .. "."
    elseif door and door.lock > 0 and not self.door_keys[door.lock] then
        return "This door needs key " .. door.lock .. "."
    elseif door and door.kind == "oneway" and door ~= self:door_at(from_x, from_y) then
        return self.rooms[self:cell(from_x, from_y)] ~= door.a and "It opens from the other side." or nil
    end
end

return Level
