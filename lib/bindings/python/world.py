"""What a world does, beside the stages and formats that are generated for it."""

import ctypes
import json
import os
from collections.abc import Mapping
from ctypes import byref, c_int, c_size_t, c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .library import Error, context, encode, native, result, results, texts, work
from .options import listed

_CELL_FORMATS = "BHIifqIB"  # in the order of wgen_type
_FIX, _STR, _GLYPH = 5, 6, 7
_MILLION = 1e6
_NOTEBOOK_WIDTH = 800


@dataclass(frozen=True)
class Verdict:
    ok: bool
    report: str  # a line for each promise

    def __bool__(self) -> bool:
        return self.ok


class Held:
    """A world in the library's memory, for as long as this or any of its arrays lasts."""

    def __init__(self, address: int | None) -> None:
        self._as_parameter_ = c_void_p(address)
        self._release = native.wgen_release

    def __del__(self) -> None:
        self._release(self)


def held_one(function: Any, *arguments: object) -> Held:
    held = Held(None)
    work(function, *arguments, byref(held._as_parameter_))
    return held


def held_all(function: Any, *arguments: object) -> list[Held]:
    addresses, count = ctypes.POINTER(c_void_p)(), c_size_t()
    work(function, *arguments, byref(addresses), byref(count))
    return [Held(addresses[index]) for index in range(count.value)]


class BaseWorld:
    def __init__(self, held: Held) -> None:
        self._held = held

    def _write(self, format: str, options: Mapping[str, object]) -> list[tuple[str, bytes]]:
        with listed(options, self._kinds_of(format)) as words:
            work(native.wgen_write, self._held, encode(format), words, None, None)
            return list(results())

    def _kinds_of(self, format: str) -> Mapping[str, str]:
        raise NotImplementedError

    def _format_of(self, extension: str) -> str:
        raise NotImplementedError

    def write(self, format: str = "text", **options: object) -> bytes:
        """Its bytes as a stream ("text" or "binary"), an export or a picture."""
        return self._write(format, options)[0][1]

    def save(self, path: str | os.PathLike[str], format: str = "", **options: object) -> None:
        """The same to a file, with those that belong beside it, such as a tileset's image.

        Without a format, the path's extension picks one.
        """
        format = format or self._format_of(Path(path).suffix[1:].lower())
        (_, main), *beside = self._write(format, {**options, "output": path})
        for name, content in beside + ([(os.fspath(path), main)] if main else []):
            Path(name).write_bytes(content)

    def suits(self, name: str) -> bool:
        """Whether a stage or a format works on it: "coast", or "export tiled"."""
        return bool(native.wgen_suits(self._held, encode(name)))

    def check(self, overworld: "BaseWorld | None" = None, require: str | None = None) -> Verdict:
        """Verifies its promises. A node's level may be held to its overworld."""
        try:
            other = overworld._held if overworld else None
            work(native.wgen_check, self._held, other, encode(require) if require else None)
        except Error as error:
            if error.status != "broken":
                raise
            return Verdict(False, result().decode())
        return Verdict(True, result().decode())

    def info(self) -> dict[str, Any]:
        """As `wgen-info --json`."""
        work(native.wgen_info, self._held)
        return dict(json.loads(result()))

    def history(self) -> str:
        """The shell pipeline that remakes it."""
        work(native.wgen_history, self._held)
        return result().decode()

    def hash(self) -> str:
        """As `wgen-info --hash`."""
        value = ctypes.c_uint64()
        work(native.wgen_hash, self._held, byref(value))
        return f"{value.value:016x}"

    @property
    def seed(self) -> str:
        return str(native.wgen_seed(self._held).decode())

    @property
    def space(self) -> str:
        """Its word in wgen(5), such as "grid"."""
        return str(native.wgen_space(self._held, None, None).decode())

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of its layers."""
        columns, rows = c_int(), c_int()
        native.wgen_space(self._held, byref(columns), byref(rows))
        return rows.value, columns.value

    @property
    def settings(self) -> dict[str, str]:
        names = texts(native.wgen_setting_name, self._held)
        return {name: native.wgen_setting(self._held, encode(name)).decode() for name in names}

    @property
    def layers(self) -> list[str]:
        return list(texts(native.wgen_layer_name, self._held))

    @property
    def tables(self) -> list[str]:
        return list(texts(native.wgen_table_name, self._held))

    def columns(self, table: str) -> list[str]:
        _need("table", table, self.tables)
        return list(texts(native.wgen_column_name, self._held, encode(table)))

    def layer(self, name: str) -> memoryview:
        """Its cells, row by row, with no copy: `numpy.reshape(world.layer("height"), world.shape)`.

        A tile is the code of its glyph.
        """
        _need("layer", name, self.layers)
        return self._cells(native.wgen_layer, name)[1]

    def column(self, table: str, name: str) -> list[Any]:
        _need("column", name, self.columns(table))
        kind, cells = self._cells(native.wgen_column, table, name)
        if kind == _STR:
            known = native.wgen_texts(self._held, None)
            return [known[place].decode() for place in cells]
        if kind == _FIX:
            return [millionths / _MILLION for millionths in cells]
        return list(map(chr, cells)) if kind == _GLYPH else cells.tolist()

    def table(self, name: str) -> list[dict[str, Any]]:
        """A dictionary for each row."""
        columns = {column: self.column(name, column) for column in self.columns(name)}
        return [dict(zip(columns, row)) for row in zip(*columns.values())]

    def _cells(self, function: Any, *names: str) -> tuple[int, memoryview]:
        kind, count = c_int(), c_size_t()
        address = function(self._held, *map(encode, names), byref(kind), byref(count))
        cell = memoryview(b"").cast(_CELL_FORMATS[kind.value])
        cells: Any = (ctypes.c_char * (count.value * cell.itemsize)).from_address(address or 0)
        cells.world = self._held
        view = memoryview(cells).cast("B").cast(cell.format) if count.value else cell
        return kind.value, view.toreadonly()

    def _repr_png_(self) -> bytes:
        return self.write("png", width=_NOTEBOOK_WIDTH)

    def __repr__(self) -> str:
        return f"<wgen.World: {self.history()}>"


def notes() -> list[str]:
    """What this thread's last call noted, such as the scale to give an engine."""
    return list(texts(native.wgen_note, context()))


def _need(kind: str, name: str, known: list[str]) -> None:
    if name not in known:
        raise Error(f"there is no {kind} '{name}'; the world has {', '.join(known) or 'none'}")
