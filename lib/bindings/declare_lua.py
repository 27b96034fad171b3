"""Prints wgen.lua, from the description on stdin. Its arguments are the frame and wgen.h."""

import re
import sys
from pathlib import Path

from definitions import Method, Option, print_filled, read_definitions, wrapped

TYPES = {
    "switch": "boolean",
    "integer": "integer",
    "number": "number",
    "range": "wgen.Numbers",
    "size": "wgen.Numbers",
    "pair": "wgen.Numbers",
    "word": "wgen.Word",
    "texts": "string|string[]",
    "file": "wgen.File",
    "files": "wgen.File|wgen.File[]",
}
RESERVED = {"for", "end", "in", "local", "repeat", "until"}


def type_of(option: Option) -> str:
    return TYPES.get(option.kind) or "|".join(f'"{choice}"' for choice in option.choices)


def field(option: Option) -> str:
    name = option.name.replace("-", "_") + "_" * (option.name in RESERVED)
    return f"{wrapped(option.help, '---')}\n---@field {name}? {type_of(option)}\n"


def options_class(method: Method) -> str:
    return f"wgen.{method.target.replace(' ', '_')}_options"


def options_declaration(method: Method) -> str:
    kinds = "".join(f'    ["{name}"] = "{kind}",\n' for name, kind in method.list_kinds.items())
    fields = "".join(map(field, method.options))
    entry = f'\nkinds["{method.target}"] = {{\n{kinds}}}\n' if kinds else ""
    return f"---@class {options_class(method)}\n{fields}{entry}"


def function(method: Method, owner: str, is_format: bool = False) -> str:
    file = f"---@param file {type_of(method.operand)}\n" if method.operand else ""
    gives = "string, table<string, string>" if is_format else "wgen.World" + "[]" * method.several
    options = "with_file(file, options)" if file else "options"
    call = f'run({str(method.several).lower()}, "{method.target}", {options}'
    call += ", self)" if owner == "World:" else ")"
    call = f'self:write("{method.target}", options)' if is_format else call
    return (
        f"{wrapped(method.summary, '---')}\n{file}---@param options {options_class(method)}?\n"
        f"---@return {gives}\nfunction {owner}{'_'.join(method.words)}"
        f"({'file, ' * bool(file)}options)\n    return {call}\nend\n"
    )


def declarations(header: str) -> str:
    header = re.sub(r"/\*.*?\*/|#ifdef __cplusplus.*?#endif", "", header, flags=re.S)
    lines = (line.rstrip().removeprefix("WGEN_API ") for line in header.splitlines())
    return "".join(f"{line}\n" for line in lines if line and not line.startswith("#"))


def main() -> None:
    all_of = read_definitions()
    targets = {each.target: each for each in all_of.starts + all_of.filters + all_of.formats}
    parts = [options_declaration(each) for each in targets.values()]
    parts += [function(each, "wgen.") for each in all_of.starts]
    parts += [function(each, "World:") for each in all_of.filters]
    parts += [function(each, "World:", is_format=True) for each in all_of.formats]
    header = declarations(Path(sys.argv[2]).read_text(encoding="utf-8"))
    sections = {"@HEADER@": f"ffi.cdef([[\n{header}]])\n", "@METHODS@": "\n".join(parts)}
    print_filled(sys.argv[1], sections)


main()
