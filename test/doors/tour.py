"""A tour of the wheel, which prints what tour.sh does."""

import os
import pickle
import resource
import unittest
from pathlib import Path

import numpy
import wgen

planet = wgen.sphere(seed=7, size=24, land=40.5).climate().rivers()
world = planet.nodes(count=9).prune().connect()
print(pickle.loads(pickle.dumps(world)).hash())
print(world.history())
place = world.table("node")[3]
print(f"{place['x']:.3f} {place['name']}")
heights = numpy.reshape(planet.layer("height"), planet.shape)
assert numpy.shares_memory(heights, numpy.asarray(planet.layer("height")))
del planet
print(f"{heights.flat[100]:.1f}")
levels = world.tiles_all(node="all")
assert all(level.check(world) for level in levels)
assert levels[0].suits("export tiled") and not world.suits("coast")
assert not levels[0].check(require="connected")
world.to_raw16(for_="unity")
assert "Unity" in wgen.notes()[0]
print(levels[-1].hash())
print(wgen.tiles(seed="Zoë 7", kit=Path(os.environ["KIT"]).read_bytes(), size=(48, 32)).hash())
print(sum(wgen.plan(seed=7).tiles().to_rgba(width=200)[16:]))
print(len(wgen.nodes(seed=7).to_json(y_up=True)))
assert world._repr_png_().startswith(b"\x89PNG")
try:
    wgen.sphere(size=0)
except wgen.Error as error:
    print(f"{error.status}: {error}")
assert wgen.tiles(seed=1, size=numpy.array([40, 32]), boss=numpy.True_).shape == (32, 40)
for name in "kept.wgen", "kept.TXT", "kept.png":
    world.save(name)
assert wgen.read("kept.wgen").hash() == wgen.read(Path("kept.TXT").read_text()).hash()
assert Path("kept.png").read_bytes() == world.to_png()
for wrong, cause in (Path(os.environ["KIT"]).read_text(), "not its text"), ({}, "not dict"):
    with unittest.TestCase().assertRaisesRegex(wgen.Error, cause):
        wgen.tiles(kit=wrong)

peaks = []
for seed in range(int(os.environ["LEVELS"])):
    wgen.tiles(seed=seed, size=32).layer("tile")
    peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
print("flat" if peaks[-1] < 1.1 * peaks[len(peaks) // 4] else peaks[::1000])
