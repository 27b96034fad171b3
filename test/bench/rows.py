"""What the benchmark runs, and the figure that each row must reach."""
import os
from dataclasses import dataclass

HERE = os.path.dirname(os.path.abspath(__file__))
BUILD = os.environ["WGEN_BUILD"]
PROGRAMS = f"{BUILD}/test/bench"
FIRST = f"{BUILD}/release-1/build/bin"  # release 1 is a peer too
TIME_GROWTH, MEMORY_GROWTH = 15, 11

# The files that rows read. {nodes}, {side}, {cube} and {cells} follow the size.
AWK = f"awk -f {HERE}/awkward.awk"
INPUTS = {
    "shore": "wgen-tiles -s 7 --kit shore --size 4096 -b",
    "land": f"{PROGRAMS}/distance mask @shore",
    "picture": "wgen-sphere -s 7 --size 1024 | wgen-render --width 4096 --format ppm",
    "nodes": "wgen-nodes -s 7 --count {nodes} -b",
    "pruned": "wgen-prune @nodes",
    "overworld": "wgen-connect @pruned",
    "unlinked": "wgen-cat -t @nodes | grep -v '^link ' | wgen-cat -b",
    "table": AWK + " -v kind=clusters -v n={nodes}",
    "clusters": "wgen-import points -q -b @table",
    "line": AWK + " -v kind=line -v n={nodes} | wgen-import points -b",
    "long": AWK + " -v kind=long -v n={nodes} | wgen-cat -b",
    "level": "wgen-tiles -s 7 --kit shore --size {side} -b",
    "coast": "wgen-coast @level",
    "plan41": "wgen-plan -s 7 --rooms 41 -b",
    "plan410": "wgen-plan -s 7 --rooms 410 -b",
    "typed": AWK + " -v kind=maze -v n={cells}",
    "maze": "wgen-import ascii -b @typed",
    "pockets": AWK + " -v kind=pockets -v n={cells} | wgen-import ascii -b",
    "sphere": "wgen-sphere -s 7 --size {cube}",
    "plates": "wgen-plates @sphere",
    "climate": "wgen-climate @plates",
    "rivers": "wgen-rivers @climate",
    "planet": "wgen-sphere -s 7 | wgen-plates | wgen-climate | wgen-rivers",
    "places": "wgen-nodes --count 300 @planet | wgen-prune | wgen-connect",
    "country": "wgen-nodes -s 7 --count {people} -b | wgen-prune | wgen-connect",
    "realms": "wgen-realms @country",
    "world": "wgen-nodes --count 200 @planet | wgen-prune | wgen-connect | wgen-realms",
    "plan": "wgen-plan -s 7 --rooms {rooms} -b",
    "dungeon": "wgen-tiles -s 7 --size {side} -b",
}
SMALL = {"nodes": 100_000, "side": 640, "cube": 259, "cells": 400_000, "people": 2000,
         "years": 1000}
LARGE = {"nodes": 1_000_000, "side": 2024, "cube": 819, "cells": 4_000_000, "people": 20000,
         "years": 10000}
GRAPH = "wgen-prune -q | wgen-connect -q | wgen-check -q"
# Each is the steps of one run of cancel.c.
CANCELS = [
    "sphere seed 7 size 1024, plates, climate, rivers, nodes count 5000, prune, connect, check,"
    " png width 4096, svg, geojson, glb, crop size 2049",
    "nodes seed 7 count 500000, prune, connect, check, png width 4096, json",
    "tiles seed 7 kit shore size 2048, coast, check, png width 4096, tiled",
    "tiles seed 7 kit cavern size 2048",
    "plan seed 7 rooms 1000, tiles kit crypt",
    "tiles seed 7 kit town people 10000, png width 4096",
]
# The races' own work, at the size that it is raced and at ten times that.
USUAL = {"nodes": 1_000_000, "cube": 512, "fine": 1024, "width": 4096, "side": 4096,
         "people": 2000, "rooms": 41, "rows": 8, "levels": 200}
TENFOLD = {"nodes": 10_000_000, "cube": 1619, "fine": 3238, "width": 12952, "side": 12952,
           "people": 20000, "rooms": 410, "rows": 80, "levels": 2000}
SCALE = [
    "wgen-nodes -s 7 --count {nodes} -b | wgen-prune | wgen-connect",
    "wgen-sphere -s 7 --size {fine} | wgen-render --width {width}",
    "wgen-sphere -s 7 --size {cube} | wgen-plates | wgen-climate | wgen-rivers",
    "wgen-coast @level", "wgen-tiles -b @plan", "wgen-tiles -s 7 --kit town --people {people} -b",
    "wgen-tiles -j 1 --seeds 1..{levels} -b",
    "wgen-crop -j 1 --at -70.576,-10.209 --span 7.68 --size 257 --chunk 1..8,1..{rows} @planet",
]
GROWTH = [
    "wgen-nodes -s 7 --count {nodes} -b", "wgen-prune @nodes", "wgen-connect @pruned",
    "wgen-prune -q --min-angle 30 --max-degree 4 --detour 2 @nodes",
    "wgen-connect --locks 3 @pruned", "wgen-check -q @overworld", "wgen-info @overworld",
    "wgen-cat -t @overworld", "wgen-render @overworld", "wgen-export json @overworld",
    "wgen-import points -q -b @table", "wgen-connect @unlinked | wgen-check -q",
    "wgen-nodes @clusters | " + GRAPH, "wgen-nodes @line | " + GRAPH, "wgen-cat @long | " + GRAPH,
    *(f"wgen-tiles -s 7 --kit {kit} --size {{side}} -b"
      for kit in ("crypt", "shore", "cavern", "wilds", "reef")),
    "wgen-tiles --seeds 1..8 --kit town --people {people} -b",
    "wgen-coast @level", "wgen-check -q @coast", "wgen-info @coast", "wgen-render @coast",
    "wgen-export tiled -o map.tmj @coast", "wgen-import ascii -b @typed",
    "wgen-coast @maze | wgen-check -q", "wgen-coast @pockets | wgen-check -q",
    "wgen-sphere -s 7 --size {cube}", "wgen-plates @sphere", "wgen-climate @plates",
    "wgen-rivers @climate", "wgen-check -q @rivers", "wgen-info --earth @rivers",
    "wgen-render @rivers", "wgen-crop @rivers", "wgen-export geojson @rivers",
    "wgen-nodes --count 200 @rivers | wgen-prune | wgen-connect",
    "wgen-realms @country", "wgen-realms --years {years} @places", "wgen-check -q @realms",
    "wgen-edit -e 'set node 5 name Home' @overworld", "wgen-tiles --reroll 9,9,40,40 @dungeon",
    "wgen-export markdown @realms", "wgen-render --style political @realms",
]


@dataclass
class Race:
    name: str
    ours: str
    peer: str
    wanted: float  # the least that the peer's time over ours may be
    items: int = 0
    bytes_each: int = 0  # the most memory for each item
    ours_makes: int = 1  # a side's time is divided by how many things it makes
    peer_makes: int = 1


@dataclass
class Limit:
    name: str
    command: str  # prints the figure
    most: float


def opencv(threads: int) -> str:
    return f"/usr/bin/python3 {HERE}/opencv.py @land {threads}"


def beside_first_crypt(name: str, ours: str, times: int, makes: int = 1) -> Race:
    return Race(f"{name} : first crypt", ours, f"{FIRST}/wgen-tiles -j 1 --seeds 1..400 -b",
                1 / times, ours_makes=makes, peer_makes=400)


LEVELS = ["crypt", "cavern", "wilds coast", "shore coast", "reef", "village", "town coast",
          "crypt plan", "cavern plan"]

RACES = [
    Race("1M nodes : CGAL", "wgen-nodes -s 7 --count 1000000 -b | wgen-prune | wgen-connect",
         f"{PROGRAMS}/delaunay", 1, 1_000_000, 250),
    Race("sphere 1024 to PNG : libnoise", "wgen-sphere -s 7 --size 1024 | wgen-render --width 4096",
         f"{PROGRAMS}/libnoise", 10, 6 * 1024**2, 24),
    Race("planet chain 512 : libnoise",
         "wgen-sphere -s 7 | wgen-plates | wgen-climate | wgen-rivers",
         f"{PROGRAMS}/libnoise", 6, 6 * 512**2, 96),
    Race("realms : planet chain 512", "wgen-realms @places",
         "wgen-sphere -s 7 | wgen-plates | wgen-climate | wgen-rivers", 4),
    Race("realms : chain to connect", "wgen-realms @places",
         "wgen-sphere -s 7 | wgen-plates | wgen-climate | wgen-rivers | "
         "wgen-nodes --count 300 - | wgen-prune | wgen-connect", 4),
    Race("noise, widest : stb_perlin", f"{PROGRAMS}/noise ours", f"{PROGRAMS}/noise peer", 4),
    Race("noise, AVX2 : stb_perlin", f"WGEN_SIMD=avx2 {PROGRAMS}/noise ours",
         f"{PROGRAMS}/noise peer", 3),
    Race("distance, 1 thread : OpenCV", f"{PROGRAMS}/distance 1 @land", opencv(1), 1.5),
    Race("distance, 2 threads : OpenCV", f"{PROGRAMS}/distance 2 @land", opencv(2), 1.5),
    Race("coast 4096 : OpenCV", "wgen-coast @shore", opencv(1), 1, 4096**2, 24),
    Race("crypt 256 : rot.js", "wgen-tiles -s 7 --kit crypt --size 256 -b",
         f"NODE_PATH={BUILD}/npm/node_modules node {HERE}/digger.js", 50),
    Race("plan of 41 : first crypt", "wgen-tiles -b @plan41", f"{FIRST}/wgen-tiles -s 7 -b", 0.1),
    Race("plan of 410 : plan of 41", "wgen-tiles -b @plan410", "wgen-tiles -b @plan41", 0.05),
    beside_first_crypt("town of 3,000", "wgen-tiles --seeds 1..40 -j 1 --kit town --people 3000 -b",
                       20, 40),
    *(beside_first_crypt(level, f"{PROGRAMS}/level {level}", 5) for level in LEVELS),
    *(Race(f"WebAssembly {work} : native", f"node {HERE}/wasm.mjs wasm {work}",
           f"node {HERE}/wasm.mjs native {work}", 0.5) for work in ("planet", "levels")),
    Race("PNG : libpng", f"{PROGRAMS}/png ours @picture", f"{PROGRAMS}/png peer @picture", 6),
    *(Race(f"{name} chunk : first crop",
           f"wgen-crop -j 1 --at {at} --span 7.68 --size 257 --chunk 0..7,0..7 @planet",
           f"{FIRST}/wgen-crop -j 1 --at {at} --span 7.71 --size 257 @planet", 10, ours_makes=64)
      for name, at in (("lowland", "-91.519,7.65"), ("alpine", "-70.576,-10.209"))),
]
LIMITS = [
    Limit("npm package, kB", f"echo $(($(cat {BUILD}/wgen-*.tgz | wc -c) / 1000))", 600),
    Limit("atlas, seconds to write",
          "TIMEFORMAT=%R; (time wgen-atlas -q -o atlas @world ) 2>&1", 2),
    Limit("atlas, MB", "wgen-atlas -q -o atlas @world && du -sm atlas", 15),
    Limit("atlas, seconds to a level",
          f"wgen-atlas -q -o atlas @world && node {HERE}/page.mjs atlas", 0.5),
]
