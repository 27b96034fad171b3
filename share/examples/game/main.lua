-- A small game on wgen.lua alone. `make game` puts the two together.
local Quest = require("quest")
local view = require("view")

local STEPS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

local game = { seed = "" }

function love.load()
    love.keyboard.setKeyRepeat(true)
end

function love.textinput(text)
    game.seed = game.quest and game.seed or game.seed .. text
end

function love.keypressed(key)
    local quest = game.quest
    if not quest then
        if key == "backspace" then
            game.seed = game.seed:gsub("[^\128-\191][\128-\191]*$", "")
        elseif key == "return" then
            game.quest = Quest.new(game.seed ~= "" and game.seed or "random")
        end
    elseif not quest.level then
        if quest.place.roads[tonumber(key)] then
            quest:travel(quest.place.roads[tonumber(key)])
        elseif key == "return" then
            quest:enter(quest.place)
        end
    elseif STEPS[key] then
        quest:step(unpack(STEPS[key]))
    elseif key == "escape" then
        quest.level = nil
    end
end

function love.draw()
    if game.quest then
        view.quest(game.quest)
    else
        view.title(game.seed)
    end
end

return game
