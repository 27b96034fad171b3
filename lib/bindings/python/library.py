"""libwgen through ctypes, with a context for each thread."""

import ctypes
import os
import sys
import threading
import warnings
import weakref
from collections.abc import Iterator
from ctypes import c_char_p, c_int, c_size_t, c_void_p
from itertools import count
from pathlib import Path
from typing import Any

STATUSES = "ok usage bad-input unmet limit no-memory cancelled io broken".split()

# For each function of wgen.h, its result and then its parameters.
_P = c_void_p
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "version": (c_char_p,),
    "open": (_P, _P),
    "close": (None, _P),
    "add_file": (c_int, _P, c_char_p, c_char_p, c_size_t),
    "message": (c_char_p, _P),
    "warning": (c_char_p, _P, c_size_t),
    "note": (c_char_p, _P, c_size_t),
    "result": (_P, _P, c_size_t, _P, _P),
    "run": (c_int, _P, c_char_p, _P, _P, _P),
    "run_all": (c_int, _P, c_char_p, _P, _P, _P, _P),
    "read": (c_int, _P, c_char_p, c_size_t, _P),
    "read_all": (c_int, _P, c_char_p, c_size_t, _P, _P),
    "release": (None, _P),
    "write": (c_int, _P, _P, c_char_p, _P, _P, _P),
    "check": (c_int, _P, _P, _P, c_char_p),
    "info": (c_int, _P, _P),
    "history": (c_int, _P, _P),
    "hash": (c_int, _P, _P, _P),
    "answer": (c_int, _P, c_char_p, _P),
    "suits": (c_int, _P, c_char_p),
    "seed": (c_char_p, _P),
    "space": (c_char_p, _P, _P, _P),
    "setting": (c_char_p, _P, c_char_p),
    "layer": (_P, _P, c_char_p, _P, _P),
    "column": (_P, _P, c_char_p, c_char_p, _P, _P),
    "texts": (ctypes.POINTER(c_char_p), _P, _P),
    "setting_name": (c_char_p, _P, c_size_t),
    "layer_name": (c_char_p, _P, c_size_t),
    "table_name": (c_char_p, _P, c_size_t),
    "column_name": (c_char_p, _P, c_char_p, c_size_t),
}

native = ctypes.CDLL(
    str(Path(__file__).with_name("wgen.dll" if sys.platform == "win32" else "libwgen.so"))
)
for _name, (_result, *_parameters) in _SIGNATURES.items():
    _function = getattr(native, f"wgen_{_name}")
    _function.restype, _function.argtypes = _result, _parameters


class Error(Exception):
    """What a call raises when it fails. wgen(3) explains each status."""

    def __init__(self, message: str, status: str = "usage") -> None:
        super().__init__(message)
        self.status = status


class Context:
    def __init__(self) -> None:
        self.process = os.getpid()
        self._as_parameter_ = c_void_p(native.wgen_open(None))
        if not self._as_parameter_:
            raise MemoryError
        weakref.finalize(self, _close, self._as_parameter_, self.process).atexit = False


def _close(address: c_void_p, process: int) -> None:
    if process == os.getpid():  # a forked child has none of its threads
        native.wgen_close(address)


_local = threading.local()


def context() -> Context:
    mine: Context | None = getattr(_local, "context", None)
    if mine is None or mine.process != os.getpid():
        mine = _local.context = Context()
    return mine


def encode(text: str) -> bytes:
    if "\0" in text:
        raise Error("a name or a value cannot hold a zero byte")
    return text.encode(errors="surrogateescape")


def texts(function: Any, *leading: object) -> Iterator[str]:
    """What a function gives for 0, 1, 2 and so on, until NULL."""
    for index in count():
        if (text := function(*leading, index)) is None:
            return
        yield text.decode(errors="replace")


def work(function: Any, *arguments: object) -> None:
    """Calls one that takes the context and gives a status."""
    status = STATUSES[function(context(), *arguments)]
    for warning in list(texts(native.wgen_warning, context())):
        warnings.warn(warning, stacklevel=2)
    if status != "ok":
        raise Error(native.wgen_message(context()).decode(errors="replace"), status)


def results() -> Iterator[tuple[str, bytes]]:
    """The last call's result, and then the files beside it, with their names."""
    name, size = c_char_p(), c_size_t()
    for index in count():
        if not (at := native.wgen_result(context(), index, ctypes.byref(name), ctypes.byref(size))):
            return
        yield os.fsdecode(name.value or b""), ctypes.string_at(at, size.value)


def result() -> bytes:
    return next(results(), ("", b""))[1]
