"""A function of one mutable argument, compiled once and kept on disk."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from typing import Any

from simulator.compiler import cache
from simulator.compiler.digest import compiled_digest, source_digest
from simulator.compiler.errors import CompileError
from simulator.compiler.memory import NativeStruct
from simulator.compiler.shapes import Bindings, record_of
lazy from simulator.compiler.machine_code import MachineCode, assemble, target
lazy from simulator.compiler.translation.bridge import translate

# Most of the compiler is imported only when it is needed, so it is known by its files.
_COMPILER = source_digest([__package__])
_loading = threading.RLock()
_translated: list[tuple[Kernel, str]] = []  # with the keys that they had then


def check_numba() -> None:
    """Whether compiling can be tried at all, without the second that importing Numba takes."""
    if os.environ.get("NUMBA_DISABLE_JIT", "0").strip() not in ("", "0"):
        raise CompileError("NUMBA_DISABLE_JIT is set")
    try:
        version("numba")
    except ImportError:
        raise CompileError("Numba is not installed") from None


class Kernel:
    """`function(argument)` as machine code that runs without the GIL, and gives Python's result or a `TrapError`.

    The code is filed under a digest of all that the function reaches, as this process has loaded it. `name` is the
    same for all versions of it. In a kernel that `is_guarded` every loop is bounded, and no code is taken on trust.
    One that `vectorizes` moves neighbouring words together, which pays only if it stores a state at each turn.
    """

    def __init__(
        self,
        function: Callable[[Any], None],
        argument: Any,
        bindings: Bindings,
        name: str,
        is_guarded: bool = False,
        vectorizes: bool = False,
    ):
        self.shape = record_of(argument, bindings)
        self.cache_problem: str | None = None
        self._function, self._name, self._is_guarded, self._vectorizes = function, name, is_guarded, vectorizes
        self._run: Callable[[int], None] | None = None
        self._failure: CompileError | None = None
        self._loaded_key = ""

    def _key(self) -> str:
        tools = _COMPILER, sys.version, version("numba"), target()
        return compiled_digest(self._function, self.shape, self._is_guarded, self._vectorizes, tools)

    @property
    def is_ready(self) -> bool:
        """Whether `load` has nothing to compile. A `CompileError` if it is sure to fail."""
        check_numba()
        with suppress(ImportError, OSError):
            return self._run is not None or cache.fetch(self._key()) is not None
        return False

    def refresh(self) -> None:
        """Let go of the machine code if the Python code has been patched or reloaded since."""
        with _loading:
            if self._run is None or self._loaded_key != self._key():
                self._run = self._failure = None

    def load(self) -> Callable[[int], None]:
        """The function of an address, or else a `CompileError`."""
        if self._run is None:
            with _loading:
                if self._run is None:
                    object_file = self.object_file()
                    self._run = MachineCode(object_file).run
        return self._run

    def object_file(self) -> bytes:
        with _loading:
            if not self._failure:
                try:
                    check_numba()
                    self._loaded_key = key = self._key()
                    return cache.fetch(key) or self._compile(key)
                except CompileError as error:
                    self._failure = error
                except Exception as error:  # a Numba that is broken, or has changed, may fail in any way
                    cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
                    self._failure = CompileError(f"Numba does not work here ({cause})")
                    self._failure.__cause__ = error
            raise self._failure

    def place(self, argument: Any, native_copies: dict[int, NativeStruct]) -> NativeStruct:
        return NativeStruct(argument, self.shape, native_copies)

    def run(self, argument: NativeStruct) -> None:
        self.load()(argument.address)

    def _compile(self, key: str) -> bytes:
        if any(kernel._key() != old for kernel, old in _translated):  # Numba would reuse its parts
            raise CompileError("its code has changed since this process compiled it; start Python again")
        _translated.append((self, key))
        object_file = assemble(*translate(self._function, self.shape, self._is_guarded), self._vectorizes)
        try:
            if source_digest([__package__]) == _COMPILER:
                cache.store(f"{sys.prefix} {self._name}", key, object_file)
        except OSError as error:
            self.cache_problem = f"{cache.cache_folder()}: {(error.strerror or str(error)).lower()}"
        return object_file
