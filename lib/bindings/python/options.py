"""From named arguments to the library's list of names and values."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from ctypes import c_char_p
from dataclasses import dataclass
from typing import Any

from .library import encode, native, work


@dataclass(frozen=True)
class NamedFile:
    """A file that is in memory. Its name is what the world's history shows."""

    name: str
    content: bytes | str


#: A built-in name, a path, or the file itself.
File = str | os.PathLike[str] | bytes | NamedFile
#: Text, a number, or a list of them.
Word = str | float | Sequence[str | float]
#: Two numbers, one, or the option as it is typed.
Numbers = tuple[float, float] | float | str

_SEPARATORS = {"range": "..", "size": "x"}


def _word(name: str, item: object, files: dict[str, bytes]) -> str:
    if isinstance(item, bytes):
        item = NamedFile(f"{name}{len(files) + 1 if files else ''}.txt", item)
    if isinstance(item, NamedFile):
        files[item.name] = item.content.encode() if isinstance(item.content, str) else item.content
        return item.name
    return ("no", "yes")[item] if isinstance(item, bool) else str(item)


@contextmanager
def listed(options: Mapping[str, object], kinds: Mapping[str, str]) -> Iterator[Any]:
    """Lends the options' files to the library meanwhile."""
    words: list[str] = []
    files: dict[str, bytes] = {}
    for key, value in options.items():
        name = key.rstrip("_").replace("_", "-")
        items = value if isinstance(value, (list, tuple)) else [value]
        parts = [_word(name, item, files) for item in items if item is not None]
        kind = kinds.get(name, "")
        if parts and kind not in ("files", "texts"):
            parts = [_SEPARATORS.get(kind, ",").join(parts)]
        for part in parts:
            words += [name, part]
    try:
        for name, content in files.items():
            work(native.wgen_add_file, encode(name), content, len(content))
        yield (c_char_p * (len(words) + 1))(*map(encode, words))
    finally:
        for name in files:
            work(native.wgen_add_file, encode(name), None, 0)
