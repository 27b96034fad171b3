"""usage: bench.py [WORD...]

Times wgen beside its peers, then each tool at two sizes ten times apart. Words keep only the rows
whose names hold one of them; "peers", "growth" and "cancel" keep a whole table. The last is how
long a cancel can wait. `make bench` runs this.
"""
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import partial
from typing import Callable

from measure import Run, median, pipeline, self_timed, shell

HERE = os.path.dirname(os.path.abspath(__file__))
BUILD = os.environ["WGEN_BUILD"]
PROGRAMS = f"{BUILD}/test/bench"
ROUNDS = 5
GROWTH_ROUNDS = 3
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


def opencv(threads: int) -> str:
    return f"/usr/bin/python3 {HERE}/opencv.py @land {threads}"


# A default level may take five times the first release's default crypt, which is not at hand.
# Today's took this many times as long as that, side by side.
CRYPT_OVER_FIRST = 1.65
LEVELS = ["cavern", "wilds coast", "shore coast", "reef", "village", "town coast", "crypt plan",
          "cavern plan"]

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
    Race("plan of 41 : crypt with none", "wgen-tiles -b @plan41", "wgen-tiles -s 7 -b", 0.1),
    Race("plan of 410 : plan of 41", "wgen-tiles -b @plan410", "wgen-tiles -b @plan41", 0.05),
    Race("town of 3,000 : our crypt",
         "wgen-tiles --seeds 1..40 -j 1 --kit town --people 3000 -b",
         "wgen-tiles --seeds 1..40 -j 1 -b", 1 / 20),
    *(Race(f"{level} : crypt", f"{PROGRAMS}/level {level}", f"{PROGRAMS}/level crypt",
           0.2 * CRYPT_OVER_FIRST) for level in LEVELS),
    *(Race(f"WebAssembly {work} : native", f"node {HERE}/wasm.mjs wasm {work}",
           f"node {HERE}/wasm.mjs native {work}", 0.5) for work in ("planet", "levels")),
    Race("PNG : libpng", f"{PROGRAMS}/png ours @picture", f"{PROGRAMS}/png peer @picture", 6),
]
# Release 1's wgen-crop is a peer, if WGEN_RELEASE_1 names the folder of its tools.
RELEASE_1 = os.environ.get("WGEN_RELEASE_1")
RACES += [
    Race(f"64 {name} chunks : release 1",
         f"wgen-crop -j 1 --at {at} --span 7.68 --size 257 --chunk 0..7,0..7 @planet",
         f"{RELEASE_1}/wgen-crop -j 1 --at {at} --span 7.71 --size 257 @planet", 10 / 64)
    for name, at in (("lowland", "-91.519,7.65"), ("alpine", "-70.576,-10.209")) if RELEASE_1
]


def resolve(command: str, size: dict[str, int]) -> str:
    """The command with its size filled in, and each @input made and named."""
    words = command.format(**size).split(" ")
    for place, word in enumerate(words):
        if word.startswith("@"):
            words[place] = f"{word[1:]}.{size['nodes']}"
            if not os.path.exists(words[place]):
                shell(f"{resolve(INPUTS[word[1:]], size)} >{words[place]}")
    return " ".join(words)


def runner(command: str, size: dict[str, int]) -> Callable[[], Run]:
    ours = os.path.basename(command.split()[0]).startswith("wgen-")
    return partial(pipeline if ours else self_timed, resolve(command, size))


def in_turn(first: Callable[[], Run], second: Callable[[], Run], rounds: int) -> tuple[Run, Run]:
    runs = [(first(), second()) for _ in range(rounds)]
    return median([run[0] for run in runs]), median([run[1] for run in runs])


def race(row: Race) -> None:
    ours, peer = in_turn(runner(row.ours, LARGE), runner(row.peer, LARGE), ROUNDS)
    ratio = peer.seconds / ours.seconds
    met, extra = ratio >= row.wanted, ""
    if row.items:
        each = ours.peak_bytes / row.items
        met, extra = met and each <= row.bytes_each, f"{each:.0f} B each, of {row.bytes_each}"
    if peer.output_bytes:
        larger = ours.output_bytes / peer.output_bytes
        met, extra = met and larger <= 1.25, f"{larger:.2f} of the size, of 1.25"
    print(f"{row.name:31}{ours.seconds:8.4f}{peer.seconds:8.4f}{ratio:8.2f}{row.wanted:7.2f}  "
          f"{'met' if met else 'MISSED':7}{extra}", flush=True)


def growth(command: str) -> None:
    small, large = in_turn(runner(command, SMALL), runner(command, LARGE), GROWTH_ROUNDS)
    time, memory = large.seconds / small.seconds, large.peak_bytes / small.peak_bytes
    met = time <= TIME_GROWTH and memory <= MEMORY_GROWTH
    print(f"{small.seconds:7.3f}{large.seconds:8.3f}{time:7.1f}{large.peak_bytes >> 20:7}"
          f"{memory:7.1f}  {'met' if met else 'MISSED':7}{command}", flush=True)


def chosen(name: str) -> bool:
    return len(sys.argv) == 1 or any(word in name for word in sys.argv[1:])


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    print(f"{'median seconds':31}{'wgen':>8}{'peer':>8}{'faster':>8}{'wanted':>7}")
    for row in RACES:
        if chosen(f"peers {row.name}"):
            race(row)
    print(f"\n{'small':>7}{'large':>8}{'times':>7}{'MiB':>7}{'times':>7}")
    for command in GROWTH:
        if chosen(f"growth {command}"):
            growth(command)
    for steps in CANCELS:
        if chosen(f"cancel {steps}"):
            print(flush=True)
            subprocess.run([f"{PROGRAMS}/cancel", *steps.split(", ")], check=True)
