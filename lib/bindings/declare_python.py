"""Prints the Python package's __init__.py, from the description on stdin."""

import keyword
import pprint
import sys
import textwrap

from definitions import Method, Option, print_filled, read_definitions, wrapped

TYPES = {
    "switch": "bool",
    "integer": "int",
    "number": "float",
    "range": "Numbers",
    "size": "Numbers",
    "pair": "Numbers",
    "word": "Word",
    "texts": "str | Sequence[str]",
    "file": "File",
    "files": "File | Sequence[File]",
}
OTHER_NAMES = """Error File NamedFile Numbers Verdict Word World
    answer notes read read_all run run_all"""
STREAM_EXTENSIONS = {"wgen": "binary", "txt": "text"}


def name_of(option: Option) -> str:
    return option.name.replace("-", "_") + "_" * keyword.iskeyword(option.name)


def type_of(option: Option) -> str:
    words = "".join(f"        {choice!r},\n" for choice in option.choices)
    return f"Literal[\n{words}    ]" if option.kind == "choice" else TYPES[option.kind]


def function(method: Method, is_method: bool, is_format: bool = False) -> str:
    operands = [method.operand] if method.operand else []
    parameters = ["self"] * is_method + [f"{name_of(o)}: {type_of(o)}" for o in operands]
    parameters += ["*"] * bool(method.options)
    parameters += [f"{name_of(o)}: {type_of(o)} | None = None" for o in method.options]
    options = [*operands, *method.options]
    gives = "bytes" if is_format else 'list["World"]' if method.several else '"World"'
    given = "".join(f"        {o.name!r}: {name_of(o)},\n" for o in options)
    call = "self._write" if is_format else "_run_all" if method.several else "_run"
    close = ")[0][1]" if is_format else ", self._held)" if is_method else ")"
    margin = " " * (8 if is_method else 4)
    docs = "".join(wrapped(f"{name_of(o)}: {o.help}", margin, margin + "    ") + "\n"
                   for o in options)
    head = f"def {'_'.join(method.words)}(\n" + "".join(f"    {p},\n" for p in parameters)
    head = textwrap.indent(f"{head}) -> {gives}:\n", margin[4:])
    body = f"    return {call}({method.target!r}, {{\n{given}    }}{close}\n"
    body = textwrap.indent(body, margin[4:])
    summary = wrapped(method.summary, margin + '"""', margin)
    return f'{head}{summary}\n\n{docs}{margin}"""\n{body}'


def main() -> None:
    all_of = read_definitions()
    every = all_of.starts + all_of.filters + all_of.formats
    kinds = {each.target: each.list_kinds for each in every}
    names = OTHER_NAMES.split() + ["_".join(each.words) for each in all_of.starts]
    methods = [function(each, True) for each in all_of.filters]
    methods += [function(each, True, True) for each in all_of.formats]
    lists = "".join(
        f"{name} = {text[0]}\n{textwrap.indent(' ' + text[1:-1], '   ')}\n{text[-1]}\n"
        for name, text in (
            ("__all__", pprint.pformat(names, compact=True)),
            ("_KINDS: dict[str, dict[str, str]]", pprint.pformat(kinds)),
            ("_FORMATS", pprint.pformat({**all_of.extensions, **STREAM_EXTENSIONS})),
        )
    )
    sections = {
        "@KINDS@": lists,
        "@METHODS@": "".join(f"\n{each}" for each in methods),
        "@FUNCTIONS@": "".join(f"\n\n{function(each, False)}" for each in all_of.starts),
    }
    print_filled(sys.argv[1], sections)


main()
