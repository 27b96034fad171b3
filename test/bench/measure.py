"""Runs pipelines of whole processes, and measures their time and memory."""
import os
import shlex
import subprocess
import time
from dataclasses import dataclass


@dataclass
class Run:
    seconds: float
    peak_bytes: int = 0  # of the largest process
    output_bytes: int = 0


def shell(command: str) -> str:
    return subprocess.run(["bash", "-o", "pipefail", "-c", command], check=True, text=True,
                          stdout=subprocess.PIPE).stdout


def peak_at_exit(child: subprocess.Popen[bytes], command: str) -> int:
    _, child.returncode, usage = os.wait4(child.pid, 0)
    if child.returncode != 0:
        raise SystemExit(f"failed: {command}")
    return int(usage.ru_maxrss) * 1024


def pipeline(command: str) -> Run:
    """Wall time from the first process's start to the last one's exit. Output is discarded."""
    stages = [shlex.split(stage) for stage in command.split("|")]
    children: list[subprocess.Popen[bytes]] = []
    start = time.perf_counter()
    for stage in stages:
        source = children[-1].stdout if children else None
        sink = subprocess.DEVNULL if stage is stages[-1] else subprocess.PIPE
        children.append(subprocess.Popen(stage, stdin=source or subprocess.DEVNULL, stdout=sink))
        if source:
            source.close()
    peak = max(peak_at_exit(child, command) for child in children)
    return Run(time.perf_counter() - start, peak)


def self_timed(command: str) -> Run:
    """A program that prints its own seconds, and perhaps the bytes that it wrote."""
    child = subprocess.Popen(["bash", "-c", command], stdout=subprocess.PIPE)
    words = child.stdout.read().split() if child.stdout else []
    peak = peak_at_exit(child, command)
    size = words[1] if len(words) > 1 else b""
    return Run(float(words[0]), peak, int(size) if size.isdigit() else 0)


def median(runs: list[Run]) -> Run:
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]
