"""Reads type annotations into the few shapes that compiled code knows."""

import types
import typing
from collections.abc import Mapping
from typing import Annotated, Any, get_args, get_origin

import attrs
from attrs import frozen


@frozen
class Word:
    """An `int`, or a member of an `IntEnum`."""

    cls: type = int


@frozen
class Flag:
    """A `bool`."""


@frozen
class Opaque:
    """Anything else, such as text. Compiled code can pass it on, and do nothing else with it."""


@frozen
class Buffer:
    """`bytes`, `bytearray`, `Ints` or `Longs`. Compiled code shares their memory."""

    typecode: str


@frozen
class Table:
    """A `tuple[X, ...]`."""

    item: "Shape"


@frozen
class Row:
    """A tuple of fixed length."""

    items: tuple["Shape", ...]


@frozen
class Maybe:
    """An `X | None`."""

    inner: "Shape"


@frozen(cache_hash=True)
class Record:
    """An attrs class. A frozen one is passed by value, any other by reference."""

    cls: type
    fields: tuple[tuple[str, "Shape"], ...]

    @property
    def is_value(self) -> bool:
        return attrs.inspect(self.cls).is_frozen


@frozen
class Choice:
    """A union of mutable attrs classes."""

    options: tuple[Record, ...]


Shape = Word | Flag | Opaque | Buffer | Table | Row | Maybe | Record | Choice
Bindings = Mapping[Any, Any]


def shape_of(annotation: Any, bindings: Bindings) -> Shape:
    """`bindings` says what each type variable or protocol stands for."""
    annotation = bindings.get(annotation, annotation)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return Buffer(arguments[1])
    if origin is tuple and arguments[-1] is ...:
        item = shape_of(arguments[0], bindings)
        return item if item == Opaque() else Table(item)
    if origin is tuple:
        return Row(tuple(shape_of(argument, bindings) for argument in arguments))
    if origin in (typing.Union, types.UnionType):
        if type(None) in arguments:
            return Maybe(shape_of(arguments[0], bindings))
        return Choice(tuple(record_of(argument, bindings) for argument in arguments))
    if attrs.has(origin or annotation):
        return record_of(annotation, bindings)
    if annotation in (bytes, bytearray):
        return Buffer("B")
    if annotation is bool:
        return Flag()
    return Word(annotation) if isinstance(annotation, type) and issubclass(annotation, int) else Opaque()


def record_of(annotation: Any, bindings: Bindings) -> Record:
    """Of an attrs class, which may be generic, as in `Slot[State]`."""
    cls = get_origin(annotation) or annotation
    given = zip(getattr(cls, "__parameters__", ()), get_args(annotation), strict=False)
    bindings = {**bindings, **{name: bindings.get(value, value) for name, value in given if value is not Any}}
    hints = typing.get_type_hints(cls, include_extras=True)
    return Record(cls, tuple((field.name, shape_of(hints[field.name], bindings)) for field in attrs.fields(cls)))


def is_plain(shape: Shape) -> bool:
    """Whether a native value is whole in itself, so that it can be read back: no text, buffer or mutable object."""
    match shape:
        case Word() | Flag():
            return True
        case Row(items):
            return all(map(is_plain, items))
        case Maybe(inner):
            return is_plain(inner)
        case Record():
            return shape.is_value and all(is_plain(field) for _, field in shape.fields)
        case _:
            return False
