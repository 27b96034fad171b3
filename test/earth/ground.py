#!/usr/bin/env python3
"""usage: ground.py [--seeds N] [--crops N] [--sheet FILE] [DISTRICT.png ...]

Measures crops of high land against the ranges of fifteen real mountain districts. Each crop is 648
cells of 90 m, at a place above 2,000 m picked at random from a default planet. Given pictures of
districts (16-bit grey, in feet, 90 m a cell), it measures those instead. --sheet shades them all.

Needs the tools on PATH, numpy, scipy and Pillow. Exits with 1 if fewer than three crops in four lie
within all the ranges.
"""
import argparse
import sys

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

from planet import cube, layer, pipe

CELL, SIDE, HIGH, PLANET_SIZE = 90, 648, 2000, 512
LOOK, FLAT = 10, np.radians(1)
RANGES = {"ridges": (6, 17), "valleys": (7, 29), "slopes": (22, 46), "8 over 1": (2.5, 8),
          "32 over 8": (0.1, 2.1), "floors": (0.2, 1.12)}
# Jasiewicz and Stepinski's forms, by the ways that look down (rows) and up (columns): flat,
# peak (k), ridge, shoulder (d), spur (u), slope, hollow, footslope (o), valley and pit.
FORMS = ["fffoovvvp", "ffooovvv", "fdsshhv", "ddsssh", "dduss", "rruu", "rrr", "rr", "k"]


def shares_of_forms(height):
    def shifted(x, y):
        rows, columns = height.shape
        return height[LOOK + y:rows - LOOK + y, LOOK + x:columns - LOOK + x]

    up, down = 0, 0
    for x, y in [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]:
        length = CELL * np.hypot(x, y)
        rises = [(shifted(n * x, n * y) - shifted(0, 0)) / (n * length) for n in range(1, LOOK + 1)]
        lean = np.arctan(np.max(rises, 0)) + np.arctan(np.min(rises, 0))
        up, down = up + (lean > FLAT), down + (lean < -FLAT)
    forms = np.array([list(row.ljust(9)) for row in FORMS])[down, up]
    return [100 * np.isin(forms, list(kinds)).mean() for kinds in ("rk", "vp", "s")]


def measure(height):
    """The figures of RANGES, then the median slope in degrees."""
    band = {s: gaussian_filter(height, s) - gaussian_filter(height, 2 * s) for s in (1, 8, 32)}
    slope = np.degrees(np.arctan(np.hypot(*np.gradient(height, CELL))))
    floors = band[8] < np.quantile(band[8], 0.2)
    return shares_of_forms(height) + [
        band[8].std() / band[1].std(), band[32].std() / band[8].std(),
        np.median(slope[floors]) / np.median(slope), np.median(slope)]


def misses(figures):
    missed = [name for (name, (low, high)), figure in zip(RANGES.items(), figures)
              if not low <= figure <= high]
    return missed + ["more ridges than valleys"] * int(figures[0] >= figures[1])


def shade(height, cell=CELL):
    south, east = np.gradient(height, cell)
    light = (0.5 * east + 0.5 * south + 0.707) / np.sqrt(east**2 + south**2 + 1)
    return (255 * light.clip(0, 1)).astype("u1")


def crops(seeds, count):
    direction, area = cube(PLANET_SIZE)
    for seed in range(1, seeds + 1):
        planet = pipe(b"", f"wgen-sphere -s {seed} --size {PLANET_SIZE}", "wgen-plates",
                      "wgen-climate", "wgen-rivers")
        weight = area * (layer(planet, "height", "<f4") > HIGH)
        for cell in np.random.default_rng(seed).choice(len(area), count, p=weight / weight.sum()):
            x, y, z = direction[cell]
            at = f"{np.degrees(np.arctan2(y, x)):.3f},{np.degrees(np.arcsin(z)):.3f}"
            crop = pipe(planet, f"wgen-crop --at {at} --span {SIDE * CELL / 1000} --size {SIDE}")
            yield f"seed {seed} at {at}", layer(crop, "height", "<f4").reshape(SIDE, -1)


def main():
    parser = argparse.ArgumentParser(usage=__doc__.removeprefix("usage: "))
    parser.add_argument("--seeds", type=int, default=6)
    parser.add_argument("--crops", type=int, default=8)
    parser.add_argument("--sheet")
    parser.add_argument("districts", nargs="*")
    asked = parser.parse_args()
    grounds = [(name, 0.3048 * np.array(Image.open(name))) for name in asked.districts]
    table, shaded = [], []
    print(*RANGES, "median slope", sep="\t")
    for name, height in grounds or crops(asked.seeds, asked.crops):
        table.append(measure(height.astype(float)))
        shaded.append(shade(height))
        print(*(f"{figure:.2f}" for figure in table[-1]), name, *misses(table[-1]), sep="\t")
    for name, summary in ("median", np.median), ("least", np.min), ("most", np.max):
        print(*(f"{figure:.2f}" for figure in summary(table, 0)), name, sep="\t")
    if asked.sheet:
        shaded += [np.zeros_like(shaded[0])] * (-len(shaded) % 3)
        rows = [np.hstack(shaded[first:first + 3]) for first in range(0, len(shaded), 3)]
        Image.fromarray(np.vstack(rows)).save(asked.sheet)
    passed = sum(not misses(figures) for figures in table)
    print(f"{passed} of {len(table)} lie within all the ranges")
    return 4 * passed < 3 * len(table)


if __name__ == "__main__":
    sys.exit(main())
