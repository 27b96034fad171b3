function love.conf(game)
    game.window.title = "wgen quest"
    game.window.width, game.window.height = 960, 720
    game.modules.audio = false
    game.modules.sound = false
end
