"""Compiles the functions that a kernel calls as mere parts of it.

Left alone, Numba optimises every function together with all that it calls, and makes machine code of it. Nobody runs
that code, since the kernel takes in its own copy, and making it is most of the time that a first compile takes.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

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


class PartCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        state = self.state
        state.library = _PartLibrary(state.targetctx.codegen(), function.__qualname__)
        state.flags.no_compile = True
        result = super().compile_extra(function)
        # Numba files a function under its entry point. Without machine code, any built-in of its own serves as that.
        key = object().__sizeof__
        state.targetctx.insert_user_function(key, result.fndesc, [result.library])
        return result._replace(entry_point=key)
