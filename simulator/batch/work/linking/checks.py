"""What a user's class must keep to, if compiled play is to give the interpreter's results."""

import inspect
from annotationlib import Format
from typing import Any

import attrs

from simulator.compiler.errors import CompileError
from simulator.compiler.shapes import BoundedList, Buffer, Maybe, Opaque, Record, Row, Shape, Table

_METHODS = {"begin": ("self", "seed", "opening"), "act": ("self",), "hear": ("self", "event", "reply")}


def check_form(cls: Any, name: str) -> None:
    if not (isinstance(cls, type) and attrs.has(cls)):
        raise CompileError(f"{name} is no attrs class; write @define above it")
    for method, parameters in _METHODS.items():
        try:
            inspect.signature(getattr(cls, method), annotation_format=Format.STRING).bind(*parameters)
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


def _is_mutable(shape: Shape) -> bool:
    match shape:
        case Buffer():
            return shape.is_writable
        case Record():
            return not shape.is_value
    return isinstance(shape, BoundedList)
