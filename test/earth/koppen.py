#!/usr/bin/python3
"""Scores wgen-climate against an observed Koppen map, on Earth as it is, turned and mirrored.

Needs the tools on PATH, numpy and Pillow. Exits with 1 if a figure is missed.
"""
import argparse
import csv
import io
import sys

import numpy as np
from PIL import Image

sys.dont_write_bytecode = True
import planet  # noqa: E402

LEAST_GROUP, LEAST_CLASS, GREATEST_SPREAD = 75, 50, 2  # percent of land, and points
CHANGES = {
    "as it is": lambda picture: picture,
    "turned 50": lambda picture: np.roll(picture, picture.shape[1] * 50 // 360, 1),
    "turned 110": lambda picture: np.roll(picture, picture.shape[1] * 110 // 360, 1),
    "turned 180": lambda picture: np.roll(picture, picture.shape[1] // 2, 1),
    "turned 290": lambda picture: np.roll(picture, picture.shape[1] * 290 // 360, 1),
    "mirrored": lambda picture: picture[::-1],
}


def score(relief, observed, arguments):
    """The percent of land, by area, on which the group agrees, and the class."""
    png = io.BytesIO()
    Image.fromarray(relief).save(png, "PNG", compress_level=1)
    world = planet.pipe(
        png.getvalue(),
        f"wgen-import heightmap --range -32768,32767 --size {arguments.size} -s {arguments.seed}",
        "wgen-climate")
    table = planet.run(["wgen-export", "csv", "--table", "koppen"], world).decode("utf-8-sig")
    names = np.array([row["name"] for row in csv.DictReader(io.StringIO(table))])
    direction, area = planet.cube(arguments.size)
    ours = names[planet.layer(world, "koppen", "u1")]
    theirs = observed[planet.pixels(direction, observed.shape[1], observed.shape[0])]
    area = area * ((ours != "sea") & (theirs != ""))
    same_group = ours.astype("U1") == theirs.astype("U1")
    return 100 * np.array([area[same_group].sum(), area[ours == theirs].sum()]) / area.sum()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("relief", help="equirectangular 16-bit PNG of metres + 32768")
    parser.add_argument("koppen", help="equirectangular PNG whose palette index is the class")
    parser.add_argument("legend", help="CSV with columns index and class; 0 is none")
    parser.add_argument("--size", type=int, default=256)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with open(arguments.legend, encoding="utf-8") as file:
        legend = {int(row["index"]): row["class"] for row in csv.DictReader(file)}
    names = np.array([""] + [legend.get(index, "") for index in range(1, 256)])
    relief = np.array(Image.open(arguments.relief)).astype("u2")
    observed = names[np.array(Image.open(arguments.koppen))]

    scores = []
    for name, change in CHANGES.items():
        scores.append(score(np.ascontiguousarray(change(relief)), change(observed), arguments))
        print(f"{name:12} group {scores[-1][0]:.1f}%  class {scores[-1][1]:.1f}%")
    spread = np.abs(np.array(scores) - scores[0]).max()
    print(f"greatest difference {spread:.1f} points")
    return scores[0][0] < LEAST_GROUP or scores[0][1] < LEAST_CLASS or spread > GREATEST_SPREAD


if __name__ == "__main__":
    sys.exit(int(main()))
