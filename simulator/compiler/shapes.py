"""Reads type annotations into the few shapes that compiled code knows."""

import ctypes
import typing
from array import array
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, TypeAliasType, TypeVar, get_args, get_origin

import attrs
from attrs import frozen

from simulator.compiler.errors import CompileError

LIST_CAPACITY = 1 << 18  # more than the cells of the largest map


@frozen
class Word:
    """An `int`, or a member of an `IntEnum`."""

    cls: type = int


@frozen
class Real:
    """A `float`."""


@frozen
class Flag:
    """A `bool`."""


@frozen
class Opaque:
    """Anything else, such as text. Compiled code can pass it on, and do nothing else with it."""


@frozen
class Buffer:
    """`bytes`, `bytearray`, `Ints`, `Longs` or `Floats`. Compiled code shares their memory."""

    typecode: str
    is_writable: bool = True


@frozen
class Table:
    """A `tuple[X, ...]`."""

    item: Shape


@frozen
class BoundedList:
    """A `list[X]`, with room for `LIST_CAPACITY` items."""

    item: Shape


@frozen
class Row:
    """A tuple of fixed length."""

    items: tuple[Shape, ...]


@frozen
class Maybe:
    """An `X | None`."""

    inner: Shape


@frozen(eq=False)
class Record:
    """An attrs class. A frozen one is passed by value, any other by reference."""

    cls: type
    fields: tuple[tuple[str, Shape], ...]
    is_value: bool


_records: dict[object, Record] = {}  # equal records are one object, so that comparing them costs nothing


@frozen
class Choice:
    """A union of mutable attrs classes."""

    options: tuple[Record, ...]


Shape = Word | Real | Flag | Opaque | Buffer | Table | BoundedList | Row | Maybe | Record | Choice
Bindings = Mapping[Any, Any]

_SIMPLE: dict[type, Shape] = {bool: Flag(), float: Real(), bytes: Buffer("B", False), bytearray: Buffer("B")}


def shape_of(annotation: Any, bindings: Bindings, enclosing: tuple[Any, ...] = ()) -> Shape:
    """`bindings` says what each protocol stands for, and each type parameter by its name."""
    annotation = _bound(annotation, bindings)
    origin, arguments = get_origin(annotation), get_args(annotation)

    def inner(argument: Any) -> Shape:
        return shape_of(argument, bindings, enclosing)

    if isinstance(alias := origin or annotation, TypeAliasType) and annotation not in enclosing:
        with suppress(NameError):  # it names something that only a type checker imports
            return shape_of(alias.__value__, _with_arguments(annotation, bindings), (*enclosing, annotation))
    if origin is Annotated and arguments[0] is array:
        return Buffer(arguments[1])
    if origin in (Annotated, typing.Final):
        return inner(arguments[0])
    if (origin is list and arguments) or (origin is tuple and arguments[-1:] == (...,)):
        item = inner(arguments[0])
        return item if item == Opaque() else BoundedList(item) if origin is list else Table(item)
    if origin is tuple:
        return Row(tuple(map(inner, arguments)))
    if origin is typing.Union:
        shape = _union([inner(argument) for argument in arguments if argument is not type(None)])
        return Maybe(shape) if type(None) in arguments else shape
    if not isinstance(origin or annotation, type):
        return Opaque()
    if attrs.has(origin or annotation):
        return record_of(annotation, bindings, enclosing)
    return _SIMPLE.get(annotation) or (Word(annotation) if not origin and issubclass(annotation, int) else Opaque())


def _bound(annotation: Any, bindings: Bindings) -> Any:
    return bindings.get(annotation.__name__ if isinstance(annotation, TypeVar) else annotation, annotation)


def _with_arguments(annotation: Any, bindings: Bindings) -> Bindings:
    """Inside `Slot[int]`, the parameter of `Slot` stands for `int`."""
    given = zip(getattr(get_origin(annotation), "__parameters__", ()), get_args(annotation), strict=False)
    return {**bindings, **{name.__name__: _bound(value, bindings) for name, value in given if value is not Any}}


def _union(shapes: list[Shape]) -> Shape:
    if len(shapes) == 1:
        return shapes[0]
    if set(shapes) == {Word(), Real()}:
        return Real()
    options = tuple(shape for shape in shapes if isinstance(shape, Record) and not shape.is_value)
    return Choice(options) if len(options) == len(shapes) else Opaque()


def record_of(annotation: Any, bindings: Bindings, enclosing: tuple[Any, ...] = ()) -> Record:
    """Of an attrs class, which may be generic, as in `Slot[State]`."""
    cls = get_origin(annotation) or annotation
    if not attrs.has(cls):
        raise CompileError(f"{cls.__name__} is no attrs class; write @define above it")
    if annotation in enclosing:
        raise CompileError(f"{cls.__name__} holds another {cls.__name__}; keep them in a tuple, and link them by index")
    bindings = _with_arguments(annotation, bindings)
    try:
        hints = typing.get_type_hints(cls, include_extras=True)
    except NameError as error:
        raise CompileError(f"in an annotation of {cls.__name__}, {error}; import it at the top of the file") from None
    fields = tuple(
        (field.name, shape_of(hints.get(field.name, field.type), bindings, (*enclosing, annotation)))
        for field in attrs.fields(cls)
    )
    return _records.setdefault((cls, fields), Record(cls, fields, attrs.inspect(cls).is_frozen))


def is_plain(shape: Shape) -> bool:
    """Whether a native value is whole in itself, so that it can be read back: no text, buffer or mutable object."""
    match shape:
        case Word() | Real() | Flag():
            return True
        case Row(items):
            return all(map(is_plain, items))
        case Maybe(inner):
            return is_plain(inner)
        case Record():
            return shape.is_value and all(is_plain(field) for _, field in shape.fields)
        case _:
            return False


def check_fields(value: Any, shape: Record, checked: set[int] | None = None) -> None:
    """Python lets a field hold anything, whatever its annotation says. Compiled code does not."""
    checked = set() if checked is None else checked
    if id(value) in checked:
        return
    checked.add(id(value))
    for name, field in shape.fields:
        held = getattr(value, name, attrs.NOTHING)
        if not _fits(held, field, checked):
            what = "nothing" if held is attrs.NOTHING else repr(held) if _is_scalar(held) else type(held).__name__
            raise CompileError(f"{shape.cls.__name__}.{name} holds {what}, which its annotation does not allow for")


def _is_scalar(value: object) -> bool:
    return value is None or isinstance(value, float) or (isinstance(value, int) and value.bit_length() < 200)


def _fits(value: Any, shape: Shape, checked: set[int]) -> bool:
    match shape:
        case Word():
            return isinstance(value, int) and -(2**63) <= value < 2**63
        case Real():
            return type(value) is float or (isinstance(value, int) and abs(value) < 2**53)
        case Flag():
            return isinstance(value, int) and value in (0, 1)
        case Buffer(typecode, is_writable):
            if not isinstance(value, bytes | bytearray | array | ctypes.Array):
                return False
            view = memoryview(value)
            kind = view.format[-1].replace("l", "q" if view.itemsize == 8 else "i")
            return kind == typecode and view.readonly != is_writable
        case Table(item):
            return type(value) is tuple and all(_fits(each, item, checked) for each in value)
        case BoundedList(item):
            if id(value) in checked:
                raise CompileError("two fields share one list; give each its own, with field(factory=list)")
            checked.add(id(value))
            return type(value) is list and len(value) <= LIST_CAPACITY and all(_fits(v, item, checked) for v in value)
        case Row(items):
            is_whole = type(value) is tuple and len(value) == len(items)
            return is_whole and all(_fits(each, item, checked) for each, item in zip(value, items, strict=True))
        case Maybe(inner):
            return value is None or _fits(value, inner, checked)
        case Record():
            if type(value) is shape.cls:
                check_fields(value, shape, checked)
            return type(value) is shape.cls
        case Choice(options):
            return any(_fits(value, option, checked) for option in options)
        case Opaque():
            return True
