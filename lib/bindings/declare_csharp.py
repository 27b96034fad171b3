"""Prints Wgen.cs, from the description on stdin. Its argument is the frame."""

import sys
from html import escape

from definitions import Method, Option, print_filled, read_definitions, wrapped

TYPES = {
    "switch": "bool?",
    "integer": "int?",
    "number": "double?",
    "choice": "string",
    "texts": "IEnumerable<string>",
    "files": "IEnumerable<Value>",
}
SEPARATORS = {"range": ', ".."', "size": ', "x"'}
RESERVED = {"for", "in", "out", "lock", "base", "class", "string", "event", "default", "fixed"}
MARGIN = " " * 8


def name_of(option: Option) -> str:
    first, *rest = option.name.split("-")
    return "@" * (option.name in RESERVED) + first + "".join(word.title() for word in rest)


def parameter(option: Option) -> str:
    return f"{TYPES.get(option.kind, 'Value')} {name_of(option)}"


def entry(option: Option) -> str:
    value = name_of(option)
    if option.kind == "texts":
        value += "?.Select(each => (Value)each)"
    elif TYPES.get(option.kind, "").endswith("?"):
        value = f"{value} == null ? null : (Value){value}.Value"
    return f'{MARGIN}        {{ "{option.name}", {value}{SEPARATORS.get(option.kind, "")} }},\n'


def comment(tag: str, name: str, text: str) -> str:
    named = f' name="{name.lstrip("@")}"' if name else ""
    return wrapped(f"<{tag}{named}>{escape(text, quote=False)}</{tag}>", f"{MARGIN}/// ") + "\n"


def method_text(method: Method, prefix: str, is_format: bool = False) -> str:
    operands = [method.operand] if method.operand else []
    options = [*operands, *method.options]
    parameters = [*map(parameter, operands), *(f"{parameter(o)} = null" for o in method.options)]
    docs = comment("summary", "", method.summary)
    docs += "".join(comment("param", name_of(o), o.help) for o in options)
    parameters.append("CancellationToken cancel = default(CancellationToken)")
    docs += comment("param", "cancel", "Stops it.")
    gives = "byte[]" if is_format else "World" + "[]" * method.several
    call = "Write" if is_format else "Run" + "All" * method.several
    name = "".join(word.capitalize() for word in method.words)
    listed = ",".join(f"\n{MARGIN}    {each}" for each in parameters)
    return (
        f"\n{docs}{MARGIN}{prefix} {gives} {name}({listed}) =>\n"
        f'{MARGIN}    {call}("{method.target}", new Options\n{MARGIN}    {{\n'
        f"{''.join(map(entry, options))}{MARGIN}    }}, cancel: cancel);\n"
    )


def main() -> None:
    all_of = read_definitions()
    methods = [method_text(each, "public") for each in all_of.filters]
    methods += [method_text(each, "public", is_format=True) for each in all_of.formats]
    functions = [method_text(each, "public static") for each in all_of.starts]
    print_filled(sys.argv[1], {"@FUNCTIONS@": "".join(functions), "@METHODS@": "".join(methods)})


main()
