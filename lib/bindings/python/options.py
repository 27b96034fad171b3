"""From named arguments to the library's list of names and values."""

import os
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from ctypes import c_char_p
from dataclasses import dataclass
from io import IOBase
from typing import Any

from .library import Error, encode, native, work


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


def _plain(value: object) -> object:
    """NumPy's arrays and scalars, and bytes that can change, as Python's own."""
    if isinstance(value, (bytearray, memoryview)):
        return bytes(value)
    return value.tolist() if hasattr(value, "tolist") else value


def _word(name: str, item: object, files: dict[str, bytes]) -> str:
    item = _plain(item)
    if isinstance(item, bytes):
        item = NamedFile(f"{name}{len(files) + 1 if files else ''}.txt", item)
    if isinstance(item, NamedFile):
        files[item.name] = item.content.encode() if isinstance(item.content, str) else item.content
        return item.name
    if isinstance(item, (Mapping, Set, IOBase)):
        raise Error(f"'{name}' takes text, numbers, a path or bytes, not {type(item).__name__}")
    if isinstance(item, os.PathLike):
        return os.fsdecode(item)
    return ("no", "yes")[item] if isinstance(item, bool) else str(item)


@contextmanager
def listed(options: Mapping[str, object], kinds: Mapping[str, str]) -> Iterator[Any]:
    """Lends the options' files to the library meanwhile."""
    words: list[str] = []
    files: dict[str, bytes] = {}
    for key, value in options.items():
        name = key.rstrip("_").replace("_", "-")
        value = _plain(value)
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
