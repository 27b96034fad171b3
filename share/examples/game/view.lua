-- Draws the quest. wgen paints the ground, a patch at a time as it comes into view; whatever can
-- change is drawn over it here.
local graphics = love.graphics
local view = {}

local TILE, PATCH, MAP_WIDTH, BAR = 24, 240, 640, 44
local GOLD, RED, WHITE, INK = { 1, 0.8, 0.2 }, { 0.85, 0.2, 0.2 }, { 1, 1, 1 }, { 0.08, 0.07, 0.1 }
local BLUE, VIOLET = { 0.4, 0.6, 0.9 }, { 0.6, 0.3, 0.7 }
local MARK_COLOURS = {
    key = GOLD, ["door-key"] = GOLD, treasure = GOLD, loot = GOLD,
    monster = RED, guard = RED, boss = RED, trap = VIOLET,
}

local function image_of(world, options)
    return graphics.newImage(love.image.newImageData(world:picture(options)))
end

local function token(x, y, radius, colour, text)
    graphics.setColor(INK)
    graphics.circle("fill", x, y, radius + 2)
    graphics.setColor(colour)
    graphics.circle("fill", x, y, radius)
    graphics.setColor(INK)
    graphics.printf(text or "", x - TILE, y - graphics.getFont():getHeight() / 2, 2 * TILE, "center")
end

local function draw_map(quest)
    quest.map = quest.map or image_of(quest.world, { width = MAP_WIDTH })
    local function pixel_of(place)
        place.pixel = place.pixel or quest.world:to_probe({ width = MAP_WIDTH, position = { place.x, place.y } })
        local x, y = place.pixel:match('"pixel":%[(.-),(.-)%]')
        return tonumber(x), tonumber(y)
    end
    graphics.draw(quest.map)
    for number, road in ipairs(quest.place.roads) do
        local x, y = pixel_of(road.to)
        token(x, y, 9, GOLD, number)
        graphics.setColor(WHITE)
        graphics.print(number .. "  " .. road.to.name, MAP_WIDTH + TILE, TILE * number)
    end
    local x, y = pixel_of(quest.place)
    token(x, y, 9, WHITE, "@")
end

local function draw_ground(level, left, top, right, bottom)
    local width, height = level.world.columns * TILE, level.world.rows * TILE
    level.patches = level.patches or {}
    for y = math.max(top - top % PATCH, 0), math.min(bottom, height - 1), PATCH do
        for x = math.max(left - left % PATCH, 0), math.min(right, width - 1), PATCH do
            local name = x .. "," .. y
            level.patches[name] = level.patches[name]
                or image_of(level.world, { width = width, window = PATCH, corner = name, bare = true, roofs = "no" })
            graphics.draw(level.patches[name], x, y)
        end
    end
end

local function draw_tile(quest, x, y)
    local level, middle_x, middle_y = quest.level, (x + 0.5) * TILE, (y + 0.5) * TILE
    local door, gate, mark = level:door_at(x, y), level:gate_at(x, y), level.marks[level:cell(x, y)]
    if door and door.lock > 0 and not level.door_keys[door.lock] then
        token(middle_x, middle_y, 10, { 0.6, 0.4, 0.2 }, door.lock)
    elseif gate and not quest.keys[gate.lock] then
        token(middle_x, middle_y, 10, { 0.6, 0.6, 0.65 }, gate.lock)
    elseif level:exit_at(x, y) then
        token(middle_x, middle_y, 7, { 0.4, 0.8, 0.5 }, ">")
    elseif mark then
        local is_key = mark.slot == "key" or mark.slot == "door-key"
        local radius = mark.slot == "boss" and 14 or is_key and 9 or 5
        token(middle_x, middle_y, radius, MARK_COLOURS[mark.slot] or BLUE, is_key and mark.what or nil)
    end
end

local function draw_level(quest)
    local width, height = graphics.getDimensions()
    local left, top = quest.x * TILE - width / 2, quest.y * TILE - height / 2
    local world = quest.level.world
    graphics.push()
    graphics.translate(-left, -top)
    draw_ground(quest.level, left, top, left + width, top + height)
    for y = math.max(math.floor(top / TILE), 0), math.min((top + height) / TILE, world.rows - 1) do
        for x = math.max(math.floor(left / TILE), 0), math.min((left + width) / TILE, world.columns - 1) do
            draw_tile(quest, x, y)
        end
    end
    token((quest.x + 0.5) * TILE, (quest.y + 0.5) * TILE, 10, WHITE, "@")
    graphics.pop()
end

function view.quest(quest)
    local width, height = graphics.getDimensions()
    graphics.clear(INK)
    graphics.setColor(WHITE)
    local draw = quest.level and draw_level or draw_map
    draw(quest)
    graphics.setColor(INK)
    graphics.rectangle("fill", 0, height - BAR, width, BAR)
    graphics.setColor(WHITE)
    graphics.print(("%s, difficulty %d    loot %d    %s\n%s"):format(
        quest.place.name, quest.place.difficulty, quest.loot, quest.news,
        quest.level and "Arrows walk. Escape opens the map." or "Numbers travel. Return enters."
    ), 10, height - BAR + 6)
end

function view.title(seed)
    graphics.clear(INK)
    graphics.printf("Type a seed, and press Return.\n\n" .. seed .. "_", 0, 300, graphics.getWidth(), "center")
end

return view
