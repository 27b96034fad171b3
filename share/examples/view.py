#!/usr/bin/env python3
"""usage: view.py CROP > view.png

Draws a square crop in perspective, from the air above its south edge, at its true steepness. It
drapes wgen-render's picture over the heights. Needs only the tools on PATH.
"""
import json
import struct
import subprocess
import sys
import zlib

WIDTH, HEIGHT, FINE = 1200, 560, 2  # it is drawn FINE times as large, and then averaged
TEXTURE = 2400
BACK, ALTITUDE = 0.16, 0.125  # of the eye, in spans: from the south edge, and above the mean
FOCUS, HORIZON = 1.25, -0.06  # in widths of the picture
STRIDE = 1.0009  # each step along the ground is so much further away
HAZE, SKY = (205, 219, 232), (132, 172, 220)


def tool(*words: str) -> bytes:
    return subprocess.run([*words, sys.argv[1]], stdout=subprocess.PIPE, check=True).stdout


def mixed(near: bytes | tuple[int, ...], far: tuple[int, ...], share: float) -> bytes:
    return bytes(int(a + (b - a) * share) for a, b in zip(near, far))


class Ground:
    """Places and heights are in spans, from the north-west corner."""

    def __init__(self) -> None:
        facts = json.loads(tool("wgen-export", "json"))
        metres = 1000 * float(facts["settings"]["span-km"])
        self.heights: list[float] = [max(high, 0) / metres for high in facts["layers"]["height"]]
        self.side = round(len(self.heights) ** 0.5)
        picture = tool("wgen-render", "--format", "ppm", "--style", "natural", "--bare",
                       "--width", str(TEXTURE))
        self.colours = picture[-3 * TEXTURE * TEXTURE:]

    def height(self, x: float, y: float) -> float:
        x, y = x * (self.side - 1), y * (self.side - 1)
        cell, right, down, high = int(y) * self.side + int(x), x % 1, y % 1, self.heights
        above = high[cell] + (high[cell + 1] - high[cell]) * right
        cell += self.side
        return float(above + (high[cell] + (high[cell + 1] - high[cell]) * right - above) * down)

    def colour(self, x: float, y: float) -> bytes:
        first = 3 * (int(y * TEXTURE) * TEXTURE + int(x * TEXTURE))
        return self.colours[first:first + 3]


def draw_column(ground: Ground, eye: float, aside: float, sky: bytes) -> bytearray:
    """Walks away from the eye, and paints whatever shows above what is nearer."""
    pixels, top, away, scale = bytearray(sky), HEIGHT * FINE, BACK * STRIDE, WIDTH * FINE
    while away < 1 + BACK and abs(aside * away) < 0.5:
        x, y = 0.5 + aside * away, 1 + BACK - away
        row = max(int(scale * (HORIZON + FOCUS * (eye - ground.height(x, y)) / away)), 0)
        if row < top:
            pixels[3 * row:3 * top] = mixed(ground.colour(x, y), HAZE, 0.5 * away**2) * (top - row)
            top = row
        away *= STRIDE
    return pixels


def write_png(rows: list[bytes]) -> None:
    header = struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, 2, 0, 0, 0)
    body = zlib.compress(b"".join(b"\0" + row for row in rows), 9)
    sys.stdout.buffer.write(b"\x89PNG\r\n\x1a\n")
    for chunk in b"IHDR" + header, b"IDAT" + body, b"IEND":
        sys.stdout.buffer.write(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)))


def main() -> None:
    ground = Ground()
    eye = sum(ground.heights) / len(ground.heights) + ALTITUDE
    tall, wide = HEIGHT * FINE, WIDTH * FINE
    sky = b"".join(mixed(SKY, HAZE, min(4 * row / tall, 1)) for row in range(tall))
    columns = []
    for first in range(0, wide, FINE):
        fine = [draw_column(ground, eye, ((first + part) / wide - 0.5) / FOCUS, sky)
                for part in range(FINE)]
        sums = [sum(values) for values in zip(*fine)]
        columns.append([bytes(sum(sums[3 * row + tint:3 * (row + FINE):3]) // FINE**2
                              for tint in range(3)) for row in range(0, tall, FINE)])
    write_png([b"".join(row) for row in zip(*columns)])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main()
