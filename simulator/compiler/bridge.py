"""Makes unmarked functions and attrs classes callable from compiled code."""

import dis
import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from types import FunctionType, ModuleType
from typing import Any

import attrs
from numba.core import types
from numba.core.typing.templates import signature
from numba.extending import intrinsic, overload, overload_attribute, overload_method, typeof_impl

from simulator.compiler.native import ChoiceType, numba_type, type_class
from simulator.compiler.operations import register_constructor
from simulator.compiler.parts import PartCompiler
from simulator.compiler.shapes import record_of
from simulator.core import primitives

# Inlining lets LLVM keep values in registers and drop what nobody reads. Nothing is allocated, so nothing is counted.
OPTIONS = {"forceinline": True, "_nrt": False, "no_cfunc_wrapper": True, "pipeline_class": PartCompiler}

_registered: set[object] = set()


def register_modules(modules: Iterable[ModuleType]) -> None:
    """Registering is lazy: what compiled code never calls is never compiled, and may be any Python."""
    for module in modules:
        for thing in list(vars(module).values()):
            if module is not primitives and getattr(thing, "__module__", None) == module.__name__:
                register(thing)


def register(thing: Any) -> None:
    is_class = isinstance(thing, type) and attrs.has(thing)
    if not (is_class or isinstance(thing, FunctionType)) or thing in _registered:
        return
    _registered.add(thing)
    if is_class:
        _register_class(thing)
    elif thing.__module__ != primitives.__name__:
        _register_function(thing)


def _register_function(function: FunctionType) -> None:
    def implementation(*args: Any, **keywords: Any) -> Any:
        return _dispatcher(function, args[0]) if args and isinstance(args[0], ChoiceType) else function

    overload(function, jit_options=OPTIONS, strict=False)(implementation)
    for cell in function.__closure__ or ():
        register(cell.cell_contents)


def _register_class(cls: type) -> None:
    is_value = attrs.inspect(cls).is_frozen
    if is_value and not getattr(cls, "__parameters__", ()):
        typ = numba_type(record_of(cls, {}))
        typeof_impl.register(cls)(lambda value, context: typ)
        register_constructor(typ)
    owner = type_class(cls, is_value)
    for name, member in inspect.getmembers(cls):
        if isinstance(member, property):
            overload_attribute(owner, name, jit_options=OPTIONS, strict=False)(_always(member.fget))
        elif isinstance(member, FunctionType) and not name.startswith("__"):
            options = OPTIONS | {"forceinline": is_value or not _has_loop(member)}
            overload_method(owner, name, jit_options=options, strict=False)(_always(member))


def _has_loop(function: FunctionType) -> bool:
    """A loop over memory, such as a bot's search, gains nothing from a copy in each caller, and is slow to compile."""
    return any("JUMP_BACKWARD" in instruction.opname for instruction in dis.get_instructions(function))


def _always(function: Any) -> Callable[..., Any]:
    """Numba takes the parameters of a method from this chooser's signature, which `wraps` sets."""
    return wraps(function)(lambda *args, **keywords: function)


def _dispatcher(function: FunctionType, choice: ChoiceType) -> Any:
    """A function whose first argument is a union is compiled for each of its classes, and picked by the tag."""
    first, *others = inspect.signature(function).parameters
    names: dict[str, Any] = {"function": function, "tag_of": _tag_of, "__name__": __name__}
    lines = [f"def dispatch_{function.__name__}({', '.join([first, *others])}):"]
    for tag, option in enumerate(choice.options):
        names[f"as_{tag}"] = _narrowing_to(option)
        guard = f"if tag_of({first}) == {tag}: " if tag < len(choice.options) - 1 else ""
        lines.append(f"    {guard}return function({', '.join([f'as_{tag}({first})', *others])})")
    exec("\n".join(lines), names)
    return names[f"dispatch_{function.__name__}"]


def _unary(result: Any, emit: Callable[[Any, Any, Any], Any]) -> Any:
    """An intrinsic of one argument. `emit` gets the builder, the argument and LLVM's type for the result."""

    def define(typing_context: Any, argument: Any) -> Any:
        def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
            return emit(builder, args[0], context.get_value_type(result))

        return signature(result, argument), generate

    return intrinsic(define)


_tag_of = _unary(types.int64, lambda builder, choice, result: builder.extract_value(choice, 0))


def _narrowing_to(option: Any) -> Any:
    return _unary(option, lambda builder, choice, result: builder.bitcast(builder.extract_value(choice, 1), result))


def reference_to(typ: Any) -> Any:
    """An intrinsic that takes an address for a reference of the given type."""
    return _unary(typ, lambda builder, address, result: builder.inttoptr(address, result))
