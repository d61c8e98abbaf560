"""Compiles the functions that a kernel calls as mere parts of it.

Left alone, Numba optimises every function together with all that it calls, and makes machine code of it. Nobody runs
that code, since the kernel takes in its own copy, and making it is most of the time that a first compile takes.
Sparing it needs private methods, so a newer Numba than the tests have seen is left alone.
"""

import re
from collections.abc import Callable
from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary

NEWEST_TESTED_NUMBA = (0, 68)

# Small parts inline better when optimised first. A large one would be optimised again for every caller above it.
SMALL_PART_BLOCKS = 100


class _PartLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        if sum(1 for function in self._final_module.functions for _ in function.blocks) <= SMALL_PART_BLOCKS:
            super()._optimize_final_module()

    def _finalize_final_module(self) -> None:
        self._finalized = True


def compile_as_part(state: Any, function: Any, compile: Callable[[Any], Any]) -> Any:
    if tuple(map(int, re.findall(r"\d+", numba.__version__)[:2])) > NEWEST_TESTED_NUMBA:
        return compile(function)
    state.library = _PartLibrary(state.targetctx.codegen(), function.__qualname__)
    state.flags.no_compile = True
    result = compile(function)
    result.library.finalize()
    # Numba files a function under its entry point. Without machine code, any built-in of its own serves as that.
    key = object().__sizeof__
    state.targetctx.insert_user_function(key, result.fndesc, [result.library])
    return result._replace(entry_point=key)
