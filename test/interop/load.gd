# Loads level.tmj into a TileMap and terrain.r16 into a HeightMapShape, as wgen-cookbook(7) says,
# and prints what Godot then holds.
extends SceneTree

func load_level():
	var file = File.new()
	file.open("level.tmj", File.READ)
	var level = parse_json(file.get_as_text())
	var tiles = TileMap.new()
	var width = int(level.width)
	for cell in level.layers[0].data.size():
		tiles.set_cell(cell % width, cell / width, int(level.layers[0].data[cell]) - 1)
	var total = 0
	for at in tiles.get_used_cells():
		total += (tiles.get_cellv(at) + 1) * int(at.x + 2 * at.y)
	var image = Image.new()
	image.load(level.tilesets[0].image)
	print("level %s %d %d %d" % [level.properties[0].value, tiles.get_used_cells().size(), total,
		image.get_width()])
	tiles.free()

func load_terrain(side, low, high):
	var file = File.new()
	file.open("terrain.r16", File.READ)
	var heights = PoolRealArray()
	for _sample in side * side:
		heights.append(lerp(low, high, file.get_16() / 65535.0))
	var shape = HeightMapShape.new()
	shape.map_width = side
	shape.map_depth = side
	shape.map_data = heights
	print("terrain ", to_json(Array(shape.map_data)))

func _init():
	load_level()
	load_terrain(64, -9000.0, 9000.0)
	quit()
