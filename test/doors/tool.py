#!/usr/bin/env python3
"""Stands in for each tool, and has a driver of the library do its work.

DRIVER is a command that takes ACTION FORM and then options as names and values. ACTION is a stage,
"import FORMAT" or "write FORMAT"; FORM is "text" or "binary". The driver reads a world or a file
from stdin, unless that is empty, and writes to stdout. NATIVE is the folder of the real tools,
which do what only a command line can, and read the formats that the driver's build lacks.
"""

import json
import os
import shlex
import subprocess
import sys

LETTERS = {"-s": "seed", "-t": "text", "-b": "binary", "-q": "quiet"}
SWITCHES = {"text", "binary", "quiet", "sheet"}


def native(name, words, **more):
    return subprocess.run([f"{os.environ['NATIVE']}/{name}", *words], check=True, **more)


def drive(action, form, options, given):
    command = [*shlex.split(os.environ["DRIVER"]), action, form, *sum(options, ())]
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout


def definition_of(tool, words):
    """With the words that are left."""
    if tool == "wgen-render":
        at = words.index("--format") if "--format" in words else len(words)
        words = (words[at + 1:at + 2] or ["png"]) + words[:at] + words[at + 2:]
    if tool in ("wgen-render", "wgen-export", "wgen-import"):
        tool, words = f"{tool} {words[0]}", words[1:]
    with open(os.environ["DEFINITIONS"], encoding="utf-8") as file:
        lists = [each for each in json.load(file).values() if isinstance(each, list)]
    return next((each for each in sum(lists, []) if each["command"] == tool), None), words


def parse(definition, words):
    switches = SWITCHES | {o["name"] for o in definition["options"] if o["type"] == "switch"}
    letters = LETTERS | {f"-{o['letter']}": o["name"] for o in definition["options"]
                         if "letter" in o}
    options, operand, words = [], None, iter(words)
    for word in words:
        if word == "-" or not word.startswith("-"):
            operand = word
        else:
            name = letters.get(word, word[2:])
            options.append((name, "yes" if name in switches else next(words)))
    return options, operand


def main():
    tool = os.path.basename(sys.argv[0])
    definition, words = definition_of(tool, sys.argv[1:])
    if not definition or "--sheet" in words:
        native(tool, sys.argv[1:])
        return
    options, operand = parse(definition, words)
    common = dict(options)
    options = [each for each in options if each[0] not in SWITCHES | {"seeds"}]
    action = definition["command"].removeprefix("wgen-")
    given = b""
    if operand or tool == "wgen-import" or not definition.get("starts"):
        given = (sys.stdin.buffer if operand in ("-", None) else open(operand, "rb")).read()
    if given.startswith(b"\x89PNG") and os.environ.get("NO_PNG"):
        native(tool, sys.argv[1:], input=given)
    elif tool in ("wgen-export", "wgen-render"):
        sys.stdout.buffer.write(drive(f"write {definition['name']}", "binary", options, given))
    else:
        binary = tool == "wgen-sphere" if not given else b"binary" in given.partition(b"\n")[0]
        form = "binary" if (binary or "binary" in common) and "text" not in common else "text"
        first, _, last = common.get("seeds", "0..-1").partition("..")
        seeds = [[("seed", str(seed))] for seed in range(int(first), int(last) + 1)] or [[]]
        made = [drive(action, form, options + seed, given) for seed in seeds]
        native("wgen-cat", [], input=b"".join(made))


main()
