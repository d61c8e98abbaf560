"""From LLVM's assembly to an object file for this processor, and from that to a function in memory."""

import ctypes
from collections.abc import Callable
from typing import Any

import llvmlite
from llvmlite import binding as llvm

from simulator.compiler.errors import CompileError, TrapError

# Numba's functions take places for a result and an exception. They give 0 for a value, and -2 for None.
_ENTRY = """
declare i32 @"{name}"(ptr, ptr, i64)
define i32 @entry(i64 %address) {{
  %result = alloca ptr
  %exception = alloca ptr
  %status = call i32 @"{name}"(ptr %result, ptr %exception, i64 %address)
  %is_none = icmp eq i32 %status, -2
  %trapped = select i1 %is_none, i32 0, i32 %status
  ret i32 %trapped
}}
"""
_C_FUNCTIONS = {"atan", "cos", "exp", "fmod", "log", "log10", "log2", "pow", "sin", "tan", "tanh"}

llvm.initialize_native_target()
llvm.initialize_native_asmprinter()


def target() -> tuple[str, ...]:
    """All that decides whether an object file runs here."""
    features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features, llvmlite.__version__


def _machine() -> Any:
    triple, cpu, features, _ = target()
    # As Numba chooses for its own code.
    relocation = "static" if triple.startswith("x86") else "pic" if triple.startswith("p") else "default"
    return llvm.Target.from_triple(triple).create_target_machine(cpu, features, 3, relocation, jit=True)


def assemble(assembly: str, name: str, vectorizes: bool) -> bytes:
    """An object file that needs neither Numba nor Python. Only its entry is public, so LLVM may reshape all else."""
    machine, module = _machine(), llvm.parse_assembly(assembly)
    module.link_in(llvm.parse_assembly(_ENTRY.format(name=name)))
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != "entry":
            symbol.linkage = "internal"
    # Level 3 takes five times as long on the large values of a game, and the code is no faster.
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.slp_vectorization = vectorizes
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    for symbol in (*module.functions, *module.global_variables):
        if symbol.is_declaration and not symbol.name.startswith("llvm.") and symbol.name not in _C_FUNCTIONS:
            raise CompileError(f"it needs {symbol.name}, which compiled code cannot reach")
    return bytes(machine.emit_object(module))


class MachineCode:
    """A copy of an object file in memory. `run(address)` lets go of the GIL, and may raise a `TrapError`."""

    def __init__(self, object_file: bytes) -> None:
        self._engine = engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
        engine.add_object_file(llvm.ObjectFileRef.from_data(object_file))
        engine.finalize_object()
        self.entry: int = engine.get_function_address("entry")
        function = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_int64)(self.entry)

        def run(address: int, keep_alive: object = engine) -> None:
            if function(address):
                raise TrapError

        self.run: Callable[[int], None] = run
