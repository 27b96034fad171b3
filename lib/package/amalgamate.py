#!/usr/bin/env python3
"""Prints the library as one C file.

usage: amalgamate.py VERSION FOLDER... -- [if:CONDITION] SOURCE... [if:CONDITION SOURCE...]...

Headers are looked for in the folders, and written where they are first included. The sources
after a condition are compiled only if it holds. Each source's private names get its number.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'^#include "([^"]+)"\n', re.M)
TOKEN = re.compile(
    r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\#[ ]*include[^\n]*
    |\.?\d(?:[eEpP][-+]|[\w.])*|\w+|->|\.\.\.|\\\n|[ \t]+|.""",
    re.S | re.X,
)
NAME = re.compile(r"[A-Za-z_]\w*")
PUBLIC = re.compile(r"wg(en)?_|WG(EN)?_|__")
TAGS = ("struct", "union", "enum")
CLOSERS = {"(": ")", "[": "]", "{": "}"}


def is_code(token: str) -> bool:
    return not (token.isspace() or token == "\\\n" or token.startswith(("/*", "//")))


def without_directives(tokens: list[str]) -> Iterator[str]:
    directive = False
    for token in tokens:
        directive = token != "\n" and (directive or token.startswith("#"))
        if not directive and is_code(token):
            yield token


def after_group(code: list[str], start: int) -> int:
    """The place after the bracket that closes the one at start."""
    depth = 0
    for at in range(start, len(code)):
        depth += (code[at] in CLOSERS) - (code[at] in CLOSERS.values())
        if depth == 0:
            return at + 1
    return len(code)


def enumerators(body: list[str]) -> Iterator[str]:
    at = 1
    while at < len(body) - 1:
        if body[at - 1] in "{,":
            yield body[at]
        at = after_group(body, at)


def private_names(tokens: list[str]) -> tuple[set[str], set[str]]:
    """What a file declares for itself alone, outside its functions; and which of it is a type."""
    code = list(without_directives(tokens))
    names: set[str] = set()
    types: set[str] = set()
    storage, named, at = "", False, 0
    while at < len(code) - 1:
        token, following = code[at], code[at + 1]
        end = after_group(code, at)
        declared = ""
        if token in ("static", "typedef", "WG_INLINE"):
            storage = token
        elif token == "{" and "enum" in code[max(at - 2, 0):at]:
            names.update(enumerators(code[at:end]))
        elif token == "{" and code[at - 2] in TAGS and not named:
            types.add(code[at - 1])
        elif token == ";" or (token == "{" and code[at - 1] == ")" and "=" not in storage):
            storage, named = "", False
        elif token in "=,":
            storage, named = storage.rstrip("=") + "=" * (token == "="), token == "="
        elif token == "(" and following == "*":
            declared = code[at + 3] if code[at + 2] == "const" else code[at + 2]
        elif NAME.fullmatch(token) and following in "([=;," and code[at + 1:at + 3] != ["(", "*"]:
            is_macro = following == "(" and (token.isupper() or token.startswith("_"))
            declared = "" if is_macro else token
        if declared and not named:
            named = True
            if storage:
                (types if storage == "typedef" else names).add(declared)
        at = end
    return {name for name in names | types if not PUBLIC.match(name)}, types


def renamed(text: str, suffix: str) -> str:
    """Members have a name space of their own, so they keep their names."""
    tokens = TOKEN.findall(text)
    names, types = private_names(tokens)
    places = [place for place, token in enumerate(tokens) if is_code(token)]
    code = [tokens[place] for place in places] + [""]
    brackets: list[str] = []
    for at, place in enumerate(places):
        token = code[at]
        if token in CLOSERS:
            holds_members = token == "{" and {"struct", "union"} & {code[at - 1], code[at - 2]}
            brackets.append("members" if holds_members else token)
        elif token in CLOSERS.values():
            del brackets[-1:]
        elif token in names and code[at - 1] not in (".", "->") and not is_kind(code, at):
            declares = brackets[-1:] == ["members"] and code[at + 1] in ";,[:"
            points = brackets[-2:] == ["members", "("] and code[at - 1] == "*"
            is_field = token not in types and code[at + 1] == ")" and is_option(code, at)
            if not (declares or points or is_field):
                tokens[place] += suffix
    return "".join(tokens)


def is_option(code: list[str], at: int) -> bool:
    """Whether this is the last argument of offsetof, or of a macro that defines an option."""
    while at > 0 and code[at] != "(":
        at -= 1
    return code[at - 1] == "offsetof" or "OPTION" in code[at - 1]


def is_kind(code: list[str], at: int) -> bool:
    """Whether this is an option's kind, which its macro pastes onto a prefix."""
    return code[at].isupper() and "OPTION" in code[at - 4] and code[at - 3] == "("


def with_headers(text: str, folders: list[Path], seen: set[str]) -> str:
    def header(include: re.Match[str]) -> str:
        name = include[1]
        if name == "wgen.h" or name in seen:
            return ""
        found = next(folder / name for folder in folders if (folder / name).exists())
        body = found.read_text(encoding="utf-8")
        if re.search(r"^#ifndef \w+_H$", body, re.M):
            seen.add(name)
        return with_headers(body, folders, seen)

    return INCLUDE.sub(header, text)


def source_text(path: Path, number: int, folders: list[Path], seen: set[str]) -> str:
    text = path.read_text(encoding="utf-8")
    macros = sorted(set(re.findall(r"^#\s*define (\w+)", text, re.M)))
    body = with_headers(renamed(text, f"_{number}"), folders, seen)
    return f"\n/* {path.name} */\n{body}" + "".join(f"#undef {macro}\n" for macro in macros)


def main(arguments: list[str]) -> None:
    split = arguments.index("--")
    folders = [Path(folder) for folder in arguments[1:split]]
    frame = Path(__file__).with_name("wgen.c.in").read_text(encoding="utf-8")
    opening, closing = frame.replace("@VERSION@", arguments[0]).split("@SOURCES@\n")
    parts = [opening]
    always: set[str] = set()
    seen = always
    for number, word in enumerate(arguments[split + 1:]):
        if word.startswith("if:"):
            parts.append("#endif\n" * (seen is not always) + f"#if {word.removeprefix('if:')}\n")
            seen = set(always)
        else:
            parts.append(source_text(Path(word), number, folders, seen))
    parts.append("#endif\n" * (seen is not always) + closing)
    sys.stdout.buffer.write("".join(parts).encode())


if __name__ == "__main__":
    main(sys.argv[1:])
