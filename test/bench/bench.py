"""usage: bench.py [WORD...]

Prints five tables. "peers" times wgen beside other programs; "limits" holds sizes and waits to
their bounds; "scale" gives the raced work at its size and at ten times it, and "growth" every tool
at two sizes ten times apart; "cancel" is how long a cancel can wait. Words keep only the rows whose
name or table holds one of them. `make bench` runs this.
"""
import os
import subprocess
import sys
import tempfile
from functools import partial
from typing import Callable

import rows
from measure import Run, median, pipeline, self_timed, shell

Size = dict[str, int]
ROUNDS = 5
GROWTH_ROUNDS = 3
MIB = 1 << 20
made: dict[str, str] = {}


def resolve(command: str, size: Size) -> str:
    """The command with its size filled in, and each @input made and named."""
    words = command.format(**size).split(" ")
    for place, word in enumerate(words):
        if word.startswith("@"):
            recipe = resolve(rows.INPUTS[word[1:]], size)
            if recipe not in made:
                made[recipe] = f"{word[1:]}.{len(made)}"
                shell(f"{recipe} >{made[recipe]}")
            words[place] = made[recipe]
    return " ".join(words)


def runner(command: str, size: Size) -> Callable[[], Run]:
    ours = os.path.basename(command.split()[0]).startswith("wgen-")
    return partial(pipeline if ours else self_timed, resolve(command, size))


def in_turn(rounds: int, *sides: Callable[[], Run]) -> list[Run]:
    runs = [[side() for side in sides] for _ in range(rounds)]
    return [median(list(side)) for side in zip(*runs)]


def verdict(met: bool) -> str:
    return f"  {'met' if met else 'MISSED':7}"


def race(row: rows.Race) -> None:
    """Each side runs twice running. A virtual machine may give idle memory back to its host within
    seconds, and the first run then pays to have it again; that ratio is shown as "cold"."""
    our_side, peers_side = runner(row.ours, rows.LARGE), runner(row.peer, rows.LARGE)
    ours_cold, ours, peer_cold, peer = in_turn(ROUNDS, our_side, our_side, peers_side, peers_side)
    cold = peer_cold.seconds / row.peer_makes / (ours_cold.seconds / row.ours_makes)
    our_time, peer_time = ours.seconds / row.ours_makes, peer.seconds / row.peer_makes
    met, extra = peer_time / our_time >= row.wanted, ""
    if row.items:
        each = ours.peak_bytes / row.items
        met, extra = met and each <= row.bytes_each, f"{each:.0f} B each, of {row.bytes_each}"
    if peer.output_bytes:
        larger = ours.output_bytes / peer.output_bytes
        met, extra = met and larger <= 1.25, f"{larger:.2f} of the size, of 1.25"
    print(f"{row.name:31}{our_time:8.4f}{peer_time:8.4f}{peer_time / our_time:8.2f}{cold:7.2f}"
          f"{row.wanted:7.2f}{ours.peak_bytes // MIB:6}{verdict(met)}{extra}")


def limit(row: rows.Limit) -> None:
    figure = float(shell(resolve(row.command, rows.LARGE)).split()[0])
    print(f"{row.name:31}{figure:8.3g}{row.most:8g}{verdict(figure <= row.most)}")


def growth(command: str, sizes: tuple[Size, Size]) -> None:
    small, large = in_turn(GROWTH_ROUNDS, runner(command, sizes[0]), runner(command, sizes[1]))
    time, memory = large.seconds / small.seconds, large.peak_bytes / small.peak_bytes
    met = time <= rows.TIME_GROWTH and memory <= rows.MEMORY_GROWTH
    print(f"{small.seconds:7.3f}{large.seconds:8.3f}{time:7.1f}{small.peak_bytes // MIB:7}"
          f"{large.peak_bytes // MIB:7}{memory:7.1f}{verdict(met)}{command}")


def chosen(name: str) -> bool:
    return len(sys.argv) == 1 or any(word in name for word in sys.argv[1:])


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    print(f"{'median seconds':31}{'wgen':>8}{'peer':>8}{'faster':>8}{'cold':>7}{'wanted':>7}"
          f"{'MiB':>6}")
    for row in rows.RACES:
        if chosen(f"peers {row.name}"):
            race(row)
    print(f"\n{'':31}{'wgen':>8}{'most':>8}")
    for bound in rows.LIMITS:
        if chosen(f"limits {bound.name}"):
            limit(bound)
    print(f"\n{'seconds':>7}{'larger':>8}{'times':>7}{'MiB':>7}{'larger':>7}{'times':>7}")
    for table, commands, sizes in (("scale", rows.SCALE, (rows.USUAL, rows.TENFOLD)),
                                   ("growth", rows.GROWTH, (rows.SMALL, rows.LARGE))):
        for command in commands:
            if chosen(f"{table} {command}"):
                growth(command, sizes)
    for steps in rows.CANCELS:
        if chosen(f"cancel {steps}"):
            print()
            subprocess.run([f"{rows.PROGRAMS}/cancel", *steps.split(", ")], check=True)
