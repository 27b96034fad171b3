"""Compares what the real programs made of our files with the worlds that they came from.

usage: judge.py CHECK FILE...    Worlds are given as `wgen-export json` writes them.
"""
import json
import os
import struct
import subprocess
import sys
from collections import Counter

import networkx
import numpy as np

ACROSS, DOWN, DIAGONAL, TILE = 1 << 31, 1 << 30, 1 << 29, (1 << 28) - 1


def load(path):
    with open(path, encoding="utf-8") as file:
        return json.load(file)


def output(*command, feed=None):
    return subprocess.run(command, input=feed, stdout=subprocess.PIPE, check=True).stdout


def pixels(path):
    """A PNG as netpbm reads it: rows of pixels, each ending with its opacity."""
    header, _, body = output("pngtopam", "-alphapam", path).partition(b"ENDHDR\n")
    field = dict(line.split() for line in header.decode().splitlines()[1:])
    samples = np.frombuffer(body, ">u2" if int(field["MAXVAL"]) > 255 else "u1")
    return samples.reshape(int(field["HEIGHT"]), int(field["WIDTH"]), -1).astype(int)


def cube_cells(world, layer, directions):
    """The layer's cells under some directions, by the formulas of wgen(5)."""
    size = world["space"]["size"]
    x, y, z = directions.T
    axis = np.abs(directions).argmax(1)
    face = axis + 3 * (directions[np.arange(len(axis)), axis] < 0)
    with np.errstate(all="ignore"):
        u = np.choose(face, [y / x, -x / y, -x / z, z / x, z / y, -y / z])
        v = np.choose(face, [z / x, z / y, -y / z, y / x, -x / y, -x / z])
    i, j = (np.minimum((np.arctan(w) * 2 / np.pi + 0.5) * size, size - 1).astype(int)
            for w in (u, v))
    return np.array(world["layers"][layer])[(face * size + j) * size + i]


def cube_centres(world):
    """The longitude and latitude of every cell."""
    size = world["space"]["size"]
    u, v = np.meshgrid(*[np.tan(np.pi / 2 * ((np.arange(size) + 0.5) / size - 0.5))] * 2)
    one = np.ones_like(u)
    faces = [(one, u, v), (-u, one, v), (-u, -v, one), (-one, -v, -u), (v, -one, -u), (v, u, -one)]
    x, y, z = (np.concatenate([face[axis].ravel() for face in faces]) for axis in range(3))
    return np.degrees(np.arctan2(y, x)), np.degrees(np.arctan2(z, np.hypot(x, y)))


def agree(ours, theirs, least):
    correlation = np.corrcoef(ours.ravel(), theirs.ravel())[0, 1]
    assert correlation > least, f"correlation {correlation:.4f}"


def tile_image(sheet, image, gid):
    row, column = divmod((gid & TILE) - sheet["firstgid"], sheet["columns"])
    width, height = sheet["tilewidth"], sheet["tileheight"]
    top = sheet["margin"] + row * (height + sheet["spacing"])
    left = sheet["margin"] + column * (width + sheet["spacing"])
    tile = image[top:top + height, left:left + width]
    tile = tile.transpose(1, 0, 2) if gid & DIAGONAL else tile
    return tile[::-1 if gid & DOWN else 1, ::-1 if gid & ACROSS else 1]


def check_tiles(path, rendering):
    """Tiled draws each gid as we mean it. Blending may differ by rounding."""
    level, theirs = load(path), pixels(rendering)[..., :3]
    side, width, rim = level["tilewidth"], level["width"], 2 * level["tilewidth"]
    sheets = [(sheet, pixels(os.path.join(os.path.dirname(path), sheet["image"])))
              for sheet in level["tilesets"]]
    ours = np.zeros((level["height"] * side + 2 * rim, width * side + 2 * rim, 3))
    for layer in level["layers"]:
        for cell, gid in enumerate(layer.get("data", [])):
            if not gid:
                continue
            sheet, image = [pair for pair in sheets if pair[0]["firstgid"] <= gid & TILE][-1]
            tile, shift = tile_image(sheet, image, gid), sheet.get("tileoffset", {"x": 0, "y": 0})
            left = cell % width * side + shift["x"] + rim
            bottom = (cell // width + 1) * side + shift["y"] + rim
            under = ours[bottom - len(tile):bottom, left:left + tile.shape[1]]
            under += (tile[..., :3] - under) * tile[..., 3:] / 255
    spare = (len(theirs) - level["height"] * side) // 2
    theirs = theirs[spare:len(theirs) - spare, spare:theirs.shape[1] - spare]
    assert np.abs(ours[rim:-rim, rim:-rim] - theirs).max() <= 4


def check_likeness(rendering, picture, most):
    """Two pictures differ by at most so much, on average."""
    difference = np.abs(pixels(rendering)[..., :3] - pixels(picture)[..., :3]).mean()
    assert difference <= float(most), f"the pictures differ by {difference:.2f}"


def check_rooms(path, rendering):
    """Each piece is Tiled's own picture of its room, mirrored and turned, but for capped doors."""
    world, level, side = load(path), pixels(rendering), 8
    zone = np.reshape(world["layers"]["zone"], (world["space"]["height"], -1))
    poses = set()
    for piece in world["tables"]["piece"]:
        room = pixels(piece["name"] + ".png")
        rows, columns = np.nonzero(room[..., 3])
        room = room[rows.min():rows.max() + 1, columns.min():columns.max() + 1]
        room = np.rot90(room[:, ::-1] if piece["mirror"] else room, -piece["turn"] // 90)
        top, left, height, width = (piece[key] for key in ("top", "left", "height", "width"))
        placed = level[top * side:(top + height) * side, left * side:(left + width) * side]
        differs = (placed != room).reshape(height, side, width, -1).any(axis=(1, 3))
        differs &= zone[top:top + height, left:left + width] == piece["id"]
        opened = {joint["socket_" + end] for joint in world["tables"]["joint"] for end in "ab"
                  if joint[end] == piece["id"]}
        doors = {"hall": 4, "bend": 2, "lair": 1}[piece["name"]]
        assert differs.sum() <= doors - len(opened), f"{piece}: {differs.sum()} tiles differ"
        poses.add((piece["turn"], piece["mirror"]))
    assert len(poses) == 8


def make_noise(path):
    """A tileset image in which no tile has any symmetry."""
    image = np.random.RandomState(1).randint(0, 256, (32, 32, 3), dtype="u1")
    with open(path, "wb") as file:
        file.write(output("pnmtopng", feed=b"P6 32 32 255\n" + image.tobytes()))


def check_geotiff(path, tiff, layer, most):
    """GDAL finds each cell's value at its longitude and latitude."""
    world = load(path)
    longitude, latitude = (values[::7] for values in cube_centres(world))
    places = "".join(f"{x} {y}\n" for x, y in zip(longitude, latitude)).encode()
    found = output("gdallocationinfo", "-valonly", "-wgs84", tiff, feed=places).split()
    errors = np.abs(np.array(found, float) - world["layers"][layer][::7])
    assert errors.mean() <= float(most), f"mean error {errors.mean():.2f}"


def check_land(path, mask):
    """The polygons, as GDAL fills them, cover the land's cells and no others."""
    world, filled = load(path), pixels(mask)[..., 0] > 0
    longitude, latitude = cube_centres(world)
    rows = ((90 - latitude) / 180 * filled.shape[0]).astype(int)
    columns = ((longitude + 180) / 360 * filled.shape[1]).astype(int)
    wrong = (filled[rows, columns] != (np.array(world["layers"]["height"]) > 0)).mean()
    assert wrong < 0.005, f"{wrong:.2%} of the cells are on the wrong side"


def accessors(path):
    with open(path, "rb") as file:
        data = file.read()
    size, = struct.unpack_from("<I", data, 12)
    described = json.loads(data[20:20 + size])
    for accessor in described["accessors"]:
        kind = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        view = described["bufferViews"][accessor["bufferView"]]
        start = 28 + size + view["byteOffset"]
        values = np.frombuffer(data[start:start + view["byteLength"]], kind)
        yield values.reshape(accessor["count"], -1)


def check_globe(path, mesh):
    """The mesh is closed, faces out, and has the planet's heights and seas where they belong."""
    position, normal, colour, index = accessors(mesh)
    triangles = index.reshape(-1, 3)
    edges = Counter((a, b) for p, q, r in triangles.tolist() for a, b in ((p, q), (q, r), (r, p)))
    assert all(count == 1 and edges[b, a] == 1 for (a, b), count in edges.items())
    assert len(position) - len(edges) // 2 + len(triangles) == 2
    assert (np.linalg.det(position[triangles]) > 0).all() and ((normal * position).sum(1) > 0).all()
    height = cube_cells(load(path), "height", position[:, [2, 0, 1]])
    agree(np.linalg.norm(position, axis=1), height, 0.95)
    assert (colour[height < -3000, 2] > colour[height < -3000, 0]).mean() > 0.95


def check_cubemap(path, strip):
    """Looked up by the table in the OpenGL specification, the faces give the planet's heights."""
    faces = pixels(strip)[..., 0]
    size = len(faces)
    directions = np.random.RandomState(1).normal(size=(5000, 3))
    x, y, z = directions.T
    axis = np.abs(directions).argmax(1)
    major = directions[np.arange(len(axis)), axis]
    face = 2 * axis + (major < 0)
    s, t = (((np.choose(face, table) / np.abs(major) + 1) / 2 * size).astype(int)
            for table in ([-z, z, x, x, x, -x], [-y, -y, z, -z, -y, -y]))
    heights = cube_cells(load(path), "height", directions[:, [2, 0, 1]])
    agree(faces[t, face * size + s], heights, 0.98)


def check_png16(path, image, low, high):
    """netpbm reads all sixteen bits, with no gamma."""
    metres = float(low) + pixels(image)[..., 0] / 65535 * (float(high) - float(low))
    assert np.abs(metres.ravel() - load(path)["layers"]["height"]).max() < 0.2


def check_masks(*masks):
    assert len(masks) > 2 and (sum(pixels(mask)[..., 0] for mask in masks) == 255).all()


def check_networkx(path):
    world = load(path)
    graph = networkx.node_link_graph(world)
    assert type(graph) is networkx.Graph and networkx.is_connected(graph)
    assert graph.number_of_edges() == len(world["links"])
    start = next(node for node, role in graph.nodes(data="role") if role == "start")
    assert networkx.shortest_path_length(graph, start) == dict(graph.nodes(data="depth"))


def check_graphviz(path, layout):
    """neato keeps every position, name and link."""
    world, drawn = load(path), load(layout)
    nodes = {int(node["name"]): node for node in drawn["objects"]}
    theirs = np.array([nodes[node["id"]]["pos"].split(",") for node in world["nodes"]], float)
    ours = np.array([(node["x"], -node["y"]) for node in world["nodes"]]) * 3
    assert np.abs((theirs - theirs[0]) - (ours - ours[0])).max() < 0.2
    for node in world["nodes"]:
        texts = [step["text"] for step in nodes[node["id"]]["_ldraw_"] if "text" in step]
        assert "\n".join(texts) == node["name"], texts
    ids = [int(node["name"]) for node in drawn["objects"]]
    assert (sorted((ids[edge["tail"]], ids[edge["head"]]) for edge in drawn["edges"]) ==
            sorted((link["a"], link["b"]) for link in world["links"]))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
