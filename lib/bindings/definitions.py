"""The output of `wgen-info --describe`, as the methods that a binding declares."""

import json
import sys
import textwrap
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Option:
    name: str
    kind: str  # as in the description; or "word", which is text or a number
    help: str
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Method:
    words: tuple[str, ...]  # of its name
    target: str  # the stage or format that the library knows
    summary: str
    options: tuple[Option, ...]
    operand: Option | None = None
    several: bool = False

    @property
    def list_kinds(self) -> dict[str, str]:
        """The kind of each option whose lists are not joined by commas."""
        options = (each for each in (self.operand, *self.options) if each)
        return {o.name: o.kind for o in options if o.kind in ("range", "size", "files", "texts")}


SEED = Option("seed", "word", "Any text or number; by default a new world draws one.")


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def option_of(given: dict[str, Any]) -> Option:
    facts = [given["unit"]] if "unit" in given else []
    facts += [f"{given['low']} to {given['high']}"] if "low" in given else []
    facts += [", ".join(given["choices"])] if "choices" in given else []
    facts += [f"default {given['default']}"] if "default" in given else []
    word = given["type"] == "text" or (given["type"] == "integer" and "choices" in given)
    text = given["help"] + (f" ({'; '.join(facts)})" if facts else "")
    kind = "word" if word else given["type"]
    return Option(given["name"], kind, sentence(text), tuple(given.get("choices", ())))


def options_of(given: dict[str, Any]) -> tuple[Option, ...]:
    named = (each for each in given["options"] if not {"operand", "answers"} & each.keys())
    return tuple(map(option_of, named))


def stage_methods(given: dict[str, Any]) -> list[Method]:
    target = given["command"].removeprefix("wgen-")
    words, options = tuple(target.split()), (SEED, *options_of(given))
    operand = next((option_of(each) for each in given["options"] if "operand" in each), None)
    methods = [Method(words, target, sentence(given["summary"]), options, operand)]
    if given.get("several"):
        summary = sentence(f"{given['summary']}: every world that comes of it")
        methods.append(Method((*words, "all"), target, summary, options, operand, several=True))
    return methods


@dataclass(frozen=True)
class Definitions:
    starts: list[Method]  # make a world from nothing
    filters: list[Method]  # make one from another
    formats: list[Method]
    extensions: dict[str, str]  # the format that each picks; a picture's comes before an export's


def read_definitions() -> Definitions:
    """From stdin."""
    given = json.load(sys.stdin)
    stages = [each for each in given["stages"] + given["imports"] if each.get("makes_worlds")]
    return Definitions(
        [method for each in stages if each.get("starts") for method in stage_methods(each)],
        [method for each in stages if "needs" in each for method in stage_methods(each)],
        [
            Method(("to", each["name"]), each["name"], sentence(each["summary"]), options_of(each))
            for each in given["exports"] + given["renders"]
        ],
        {
            extension: each["name"]
            for each in given["exports"] + given["renders"]
            for extension in each["extensions"]
        },
    )


def wrapped(text: str, prefix: str, later_prefix: str | None = None) -> str:
    return textwrap.fill(text, 100, initial_indent=prefix, subsequent_indent=later_prefix or prefix)


def print_filled(path: str, sections: dict[str, str]) -> None:
    """Prints the file, with each section in place of the line that names it."""
    with open(path, encoding="utf-8") as file:
        for line in file:
            sys.stdout.write(next((sections[key] for key in sections if key in line), line))
