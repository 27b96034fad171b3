#!/usr/bin/python3
"""Measures whether deserts and large rivers stay in place from size 256 to 1024, and whether
rivers favour a direction of the grid.

Needs the tools on PATH, and numpy. Exits with 1 if a figure is missed.
"""
import argparse
import sys

import numpy as np

sys.dont_write_bytecode = True
import planet  # noqa: E402

SMALL, LARGE = 256, 1024
GREAT_FLOW = 3000  # cubic metres a second
NEAR = 2  # cells of the small planet, or 80 km
STREAM_FLOW = 100
CHORD = 6  # cells along a stream
DESERTS = (7, 8)  # BWh and BWk
LEAST_DESERT, LEAST_RIVER, GREATEST_FAVOUR = 90, 85, 1.3


def make(seed, size):
    world = planet.pipe(b"", f"wgen-sphere -s {seed} --size {size}", "wgen-plates", "wgen-climate",
                        "wgen-rivers")
    return {name: planet.layer(world, name, dtype).reshape(6, size, size)
            for name, dtype in (("koppen", "u1"), ("flow", "<f4"), ("drain", "<u4"))}


def blocks(layer):
    return layer.reshape(6, SMALL, LARGE // SMALL, SMALL, LARGE // SMALL)


def followed(flow, other):
    """The percent of great rivers' cells with one of half the flow or more nearby, on that face."""
    padded = np.pad(other, ((0, 0), (NEAR, NEAR), (NEAR, NEAR)))
    steps = range(2 * NEAR + 1)
    nearby = np.max([padded[:, y:y + SMALL, x:x + SMALL] for y in steps for x in steps], 0)
    return 100 * (nearby >= flow / 2)[flow >= GREAT_FLOW].mean()


def bearings(world):
    """Of streams in the middles of faces: the share of diagonal steps, and how much commoner than
    the mean the commonest direction of a chord is."""
    size, drain = world["drain"].shape[1], world["drain"].ravel().astype(int)
    middle = np.zeros((6, size, size), bool)
    middle[:, size // 5:-size // 5, size // 5:-size // 5] = True
    start = end = np.flatnonzero(middle & (world["flow"] >= STREAM_FLOW))
    step = np.abs(drain[start] - start)
    for _ in range(CHORD):
        end = drain[end]
    start, end = start[drain[end] != end], end[drain[end] != end]
    angle = np.arctan2(end // size - start // size, end % size - start % size)
    # Chords end on cells, so only wide sectors are fair: within 22.5 degrees of an axis, or not.
    sector = np.bincount(np.round(angle / (np.pi / 4)).astype(int) % 2, minlength=2)
    return 100 * ((step != 1) & (step != size)).mean(), sector.max() / sector.mean()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=10, help="how many seeds")
    rows = []
    for seed in range(1, parser.parse_args().count + 1):
        small, large = make(seed, SMALL), make(seed, LARGE)
        dry = np.isin(small["koppen"], DESERTS)
        also = blocks(np.isin(large["koppen"], DESERTS)).mean((2, 4)) >= 0.5
        flow = blocks(large["flow"]).max((2, 4))
        rows.append((100 * (dry & also).sum() / (dry | also).sum(),
                     min(followed(small["flow"], flow), followed(flow, small["flow"])),
                     *bearings(small), *bearings(large)))
        print("seed {}: deserts overlap {:.1f}%, great rivers in place {:.1f}%; diagonal steps and "
              "favour {:.0f}% {:.2f} small, {:.0f}% {:.2f} large".format(seed, *rows[-1]))
    desert, river, _, small_favour, _, large_favour = np.mean(rows, 0)
    print(f"mean: deserts {desert:.1f}%, rivers {river:.1f}%")
    return (desert < LEAST_DESERT or river < LEAST_RIVER
            or max(small_favour, large_favour) > GREATEST_FAVOUR)


if __name__ == "__main__":
    sys.exit(int(main()))
