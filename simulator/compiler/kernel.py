"""A function of one mutable argument, compiled once and kept on disk."""

import hashlib
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from types import FunctionType
from typing import Any

import platformdirs

from simulator.compiler.memory import NativeStruct
from simulator.compiler.shapes import Bindings, record_of

_loading = threading.Lock()


def source_digest(modules: Iterable[str]) -> str:
    """A digest of the Python source of these modules and packages, the same wherever they are installed."""
    digest = hashlib.sha256()
    for name in sorted(set(modules)):
        path = Path(str(import_module(name).__file__))
        for file in sorted(path.parent.rglob("*.py")) if path.name == "__init__.py" else [path]:
            digest.update(f"{name}/{file.relative_to(path.parent).as_posix()}\0{file.read_text('utf-8')}\0".encode())
    return digest.hexdigest()


class Kernel:
    """`function(argument)` as machine code that runs without the GIL.

    `modules` names every module and package that the function reaches into. Numba's own cache watches one file only,
    so the code is filed under a digest of them all: after any edit it is not found, and is compiled afresh.
    """

    def __init__(self, function: Callable[[Any], None], argument: type, bindings: Bindings, modules: Sequence[str]):
        self._function = function
        self._shape = record_of(argument, bindings)
        self._modules = modules
        self._compiled: Callable[[int], None] | None = None

    @cached_property
    def _name(self) -> str:
        parts = (source_digest([*self._modules, __package__]), self._shape, sys.version, version("numba"))
        return "kernel_" + hashlib.sha256(repr((self._function.__qualname__, parts)).encode()).hexdigest()[:32]

    @property
    def _folder(self) -> Path:
        return platformdirs.user_cache_path("simulator", appauthor=False) / self._name

    @property
    def is_ready(self) -> bool:
        """Whether `load` has nothing to compile."""
        return self._compiled is not None or any(self._folder.rglob("*.nbc"))

    def load(self) -> Callable[[int], None]:
        with _loading:
            if self._compiled is None:
                self._compiled = self._compile()
            return self._compiled

    def place(self, argument: Any, native_copies: dict[int, NativeStruct]) -> NativeStruct:
        return NativeStruct(argument, self._shape, native_copies)

    def run(self, argument: NativeStruct) -> None:
        self.load()(argument.address)

    def _compile(self) -> Callable[[int], None]:
        import numba

        from simulator.compiler import bridge, native

        prefixes = tuple(f"{name}." for name in self._modules)
        bridge.register_modules(
            [module for name, module in list(sys.modules.items()) if f"{name}.".startswith(prefixes)]
        )
        bridge.register(self._function)
        reference = bridge.reference_to(native.numba_type(self._shape))
        entry = FunctionType(
            _entry.__code__, {"__name__": __name__, "_function": self._function, "_reference": reference}
        )
        entry.__qualname__ = self._name
        usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(self._folder)
        try:
            compiled: Callable[[int], None] = numba.njit("void(int64)", nogil=True, cache=True, _nrt=False)(entry)
        finally:
            numba.config.CACHE_DIR = usual_folder
        return compiled


_function: Any
_reference: Any


def _entry(address: int) -> None:
    """The pattern of every kernel. Each gets its own globals."""
    _function(_reference(address))  # noqa: F821
