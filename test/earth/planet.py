"""What the measuring programs share: running the tools, and the cube's geometry."""
import subprocess

import numpy as np


def run(command, given=b""):
    """The output of a command, given as a list of words."""
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout


def pipe(given, *commands):
    for command in commands:
        given = run(command.split(), given)
    return given


def layer(world, name, dtype):
    return np.frombuffer(run(["wgen-export", "raw", "--layer", name], world), dtype)


def cube(size):
    """Each cell's unit vector, and its share of the globe."""
    tangent = np.tan(np.pi / 2 * ((np.arange(size) + 0.5) / size - 0.5))
    v, u = (a.ravel() for a in np.meshgrid(tangent, tangent, indexing="ij"))
    one = np.ones_like(u)
    faces = [(one, u, v), (-u, one, v), (-u, -v, one), (-one, -v, -u), (v, -one, -u), (v, u, -one)]
    length = np.sqrt(1 + u * u + v * v)
    area = np.tile((1 + u * u) * (1 + v * v) / length**3, 6)
    return np.concatenate([np.stack(f, 1) / length[:, None] for f in faces]), area / area.sum()


def pixels(direction, width, height):
    """The row and column of each direction in an equirectangular picture."""
    longitude = np.arctan2(direction[:, 1], direction[:, 0])
    row = (0.5 - np.arcsin(direction[:, 2]) / np.pi) * height
    column = (longitude / (2 * np.pi) + 0.5) * width
    return row.astype(int).clip(0, height - 1), column.astype(int) % width
