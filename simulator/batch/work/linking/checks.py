"""What a user's class must keep to, if compiled play is to give the interpreter's results."""

import dis
import inspect
from collections.abc import Iterator
from itertools import pairwise
from types import FunctionType
from typing import Any

import attrs

from simulator.compiler.digest import codes_in, is_library, looked_up
from simulator.compiler.errors import CompileError
from simulator.compiler.shapes import BoundedList, Buffer, Maybe, Opaque, Record, Row, Shape, Table

_METHODS = {"begin": ("self", "seed", "opening"), "act": ("self",), "hear": ("self", "event", "reply")}
_CHANGING_A_LIST = {"append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort"}


def check_form(cls: Any, name: str) -> None:
    if not (isinstance(cls, type) and attrs.has(cls)):
        raise CompileError(f"{name} is no attrs class; write @define above it")
    for method, parameters in _METHODS.items():
        try:
            inspect.signature(getattr(cls, method)).bind(*parameters)
        except AttributeError, TypeError:
            raise CompileError(f"{name}.{method} must be a method {method}({', '.join(parameters)})") from None


def check_instances(one: Any, other: Any, shape: Shape, field: str = "") -> None:
    """The interpreter makes an instance for each match, and compiled code goes back to a single one."""
    if one is other and one is not None and _is_mutable(shape):
        raise CompileError(f"{field} is one {type(one).__name__} for all instances; write field(factory=...)")
    match shape:
        case Maybe(inner) if one is not None and other is not None:
            check_instances(one, other, inner, field)
        case Record() if type(one) is type(other):
            for name, inner in shape.fields:
                check_instances(getattr(one, name), getattr(other, name), inner, f"{shape.cls.__name__}.{name}")
        case Row(items) if len(one) == len(other):
            for pair in zip(one, other, items, strict=True):
                check_instances(*pair, field)
        case Table(item) | BoundedList(item) if len(one) == len(other):
            for each in zip(one, other, strict=True):
                check_instances(*each, item, field)
        case _ if shape != Opaque() and one != other and (one == one or other == other):  # NaN is like NaN here
            raise CompileError(f"{field} differs from one instance to the next; set it in begin(), from the seed")


def check_note(bot: Record) -> None:
    """Compiled play calls no `note()`, so that must leave the fields alone. They are told by their names."""
    records = set(_records_in(bot))
    fields = {name: shape for each in records for name, shape in each.fields if shape != Opaque()}
    for function in _reached_from(inspect.getattr_static(bot.cls, "note", None), [each.cls for each in records]):
        steps = [step for code in codes_in(function.__code__) for step in dis.get_instructions(code)]
        sets_items = any(step.opname == "STORE_SUBSCR" for step in steps)
        for step, following in pairwise(steps):
            if step.opname.endswith("_ATTR") and (shape := fields.get(step.argval)):
                is_filled = isinstance(shape, Buffer | BoundedList) and _is_mutable(shape)
                is_changed = is_filled and (sets_items or str(following.argval) in _CHANGING_A_LIST)
                if is_changed or step.opname == "STORE_ATTR":
                    cause = f"changes {step.argval}, in {function.__qualname__}, and compiled play calls no note()"
                    raise CompileError(f"{bot.cls.__name__}.note {cause}; make that change in hear()")


def _is_mutable(shape: Shape) -> bool:
    match shape:
        case Buffer():
            return shape.is_writable
        case Record():
            return not shape.is_value
    return isinstance(shape, BoundedList)


def _records_in(shape: Shape) -> Iterator[Record]:
    match shape:
        case Record():
            yield shape
            yield from _records_in(Row(tuple(inner for _, inner in shape.fields)))
        case Row(items):
            for item in items:
                yield from _records_in(item)
        case Maybe(inner) | Table(inner) | BoundedList(inner):
            yield from _records_in(inner)


def _reached_from(start: object, classes: list[type]) -> list[FunctionType]:
    """A function, with all the functions and all the methods of these classes that it names, and so on."""
    reached = [start] if isinstance(start, FunctionType) else []
    for function in reached:
        for name in (name for code in codes_in(function.__code__) for name in code.co_names):
            for named in (looked_up(function.__globals__, name), *(getattr(cls, name, None) for cls in classes)):
                named = named.fget if isinstance(named, property) else named
                if isinstance(named, FunctionType) and named not in reached and not is_library(named.__module__):
                    reached.append(named)
    return reached
