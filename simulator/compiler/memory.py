"""Copies Python values into C structs, laid out as `native.py` reads them. Buffers are shared, not copied."""

import ctypes
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from simulator.compiler.shapes import (
    LIST_CAPACITY,
    BoundedList,
    Buffer,
    Choice,
    Flag,
    Maybe,
    Opaque,
    Real,
    Record,
    Row,
    Shape,
    Table,
    Word,
    is_plain,
)
from simulator.core.buffers import lazy_bytes

_ARENA_BYTES, _WORD_BYTES = 1 << 15, 8
_structures: dict[object, type] = {}


class Block(NamedTuple):
    """A piece of memory that a native value is made of."""

    memory: Any  # a ctypes object
    used: int  # bytes, from its start
    can_change: bool


class _Arena:
    """Keeps a value's structs side by side, and one copy of each table, which spares the processor's caches."""

    def __init__(self) -> None:
        self.tables: dict[tuple[int, Shape], tuple[object, Any]] = {}  # by `id`, with the value that has it
        self._memory, self._used = bytearray(), 0

    def new(self, c_type: Any) -> Any:
        size = max(-(-ctypes.sizeof(c_type) // _WORD_BYTES), 1) * _WORD_BYTES  # even an empty one has its own address
        if self._used + size > len(self._memory):
            self._memory, self._used = bytearray(max(size, _ARENA_BYTES)), 0
        self._used += size
        return c_type.from_buffer(self._memory, self._used - size)


class NativeStruct:
    """A mutable value as a C struct. Compiled code changes `fields`, and leaves the value's own fields as they were."""

    def __init__(
        self, value: Any, shape: Record, native_copies: dict[int, NativeStruct], arena: _Arena | None = None
    ) -> None:
        """`native_copies` keeps the copies of the mutable values inside, by `id`, for a later call."""
        self._native_copies, self._arena = native_copies, arena or _Arena()
        self._value = value  # or its id could be given to another
        self._blocks: list[Block] = []  # whatever the struct points into must live as long as it does
        self.shapes = dict(shape.fields)
        self.fields = self._arena.new(_struct_type(shape))
        for name, _ in shape.fields:
            self.write(name, getattr(value, name))
        self.address = ctypes.addressof(self.fields)

    def copy_of(self, inner: object) -> NativeStruct:
        """The native copy of a mutable value that lies inside this one, at any depth."""
        return self._native_copies[id(inner)]

    def blocks(self) -> Iterator[Block]:
        """Of this struct, and of all the native copies that it shares."""
        for struct in (self, *self._native_copies.values()):
            yield Block(struct.fields, ctypes.sizeof(struct.fields), can_change=True)
            yield from struct._blocks

    def read(self, name: str) -> Any:
        """A field as Python would hold it. Its shape must be plain."""
        return reader_of(self.shapes[name])(getattr(self.fields, name))

    def write(self, name: str, value: Any) -> None:
        setattr(self.fields, name, self._native(value, self.shapes[name]))

    def _native(self, value: Any, shape: Shape) -> Any:
        match shape:
            case Word() | Real() | Flag():
                return value
            case Opaque():
                return 0
            case Buffer(_, True):
                items = (ctypes.c_char * memoryview(value).nbytes).from_buffer(value)
                return _c_type(shape)(self._kept(items, len(items), can_change=True), len(value))
            case Buffer() | Table():
                if (key := (id(value), shape)) not in self._arena.tables:
                    self._arena.tables[key] = value, self._table(value, shape)
                items = self._arena.tables[key][1]
                return _c_type(shape)(self._kept(items, ctypes.sizeof(items), can_change=False), len(value))
            case BoundedList(item):
                item_size = ctypes.sizeof(_c_type(item))
                items = (_c_type(item) * LIST_CAPACITY).from_buffer(lazy_bytes(max(item_size, 1) * LIST_CAPACITY))
                items[: len(value)] = [self._native(each, item) for each in value]
                span = _c_type(Table(item))(self._kept(items, item_size * len(value), can_change=True), len(value))
                return self._kept(span, ctypes.sizeof(span), can_change=True)
            case Row(items):
                return _c_type(shape)(*map(self._native, value, items, strict=True))
            case Maybe(inner):
                return _c_type(shape)() if value is None else _c_type(shape)(self._native(value, inner), True)
            case Record() if shape.is_value:
                return _struct_type(shape)(*(self._native(getattr(value, name), field) for name, field in shape.fields))
            case Record():
                if id(value) not in self._native_copies:
                    self._native_copies[id(value)] = NativeStruct(value, shape, self._native_copies, self._arena)
                return self._native_copies[id(value)].address
            case Choice(options):
                tag = [option.cls for option in options].index(type(value))
                return _c_type(shape)(tag, self._native(value, options[tag]))

    def _table(self, value: Any, shape: Buffer | Table) -> Any:
        if isinstance(shape, Buffer):
            return (ctypes.c_char * len(value)).from_buffer_copy(value)
        return (_c_type(shape.item) * len(value))(*(self._native(each, shape.item) for each in value))

    def _kept(self, memory: Any, used: int, can_change: bool) -> int:
        self._blocks.append(Block(memory, used, can_change))
        return ctypes.addressof(memory)


@cache
def reader_of(shape: Shape) -> Callable[[Any], Any]:
    """The function that turns a native value of a plain shape back into Python's."""
    if not is_plain(shape):
        raise TypeError("a value that holds text, a buffer or a mutable object cannot be read back")
    match shape:
        case Word(cls):
            return cls
        case Real():
            return float
        case Row(items):
            parts = [(f"item{index}", reader_of(item)) for index, item in enumerate(items)]
            return lambda row: tuple([read(getattr(row, name)) for name, read in parts])
        case Maybe(inner):
            read_inner = reader_of(inner)
            return lambda maybe: read_inner(maybe.data) if maybe.valid else None
        case Record(cls, fields):
            return _record_reader(cls, [(name, reader_of(field)) for name, field in fields])
        case _:
            return bool


def _record_reader(cls: type, fields: list[tuple[str, Callable[[Any], Any]]]) -> Callable[[Any], Any]:
    def read_record(struct: Any) -> Any:
        value: Any = object.__new__(cls)  # the constructor's converters have already had their say
        for name, read in fields:
            object.__setattr__(value, name, read(getattr(struct, name)))
        return value

    return read_record


@cache
def _c_type(shape: Shape) -> Any:
    match shape:
        case Word() | Opaque():
            return ctypes.c_int64
        case Real():
            return ctypes.c_double
        case Flag():
            return ctypes.c_bool
        case BoundedList():
            return ctypes.c_void_p
        case Buffer() | Table():
            return _structure({"data": ctypes.c_void_p, "length": ctypes.c_int64})
        case Row(items):
            return _structure({f"item{index}": _c_type(item) for index, item in enumerate(items)})
        case Maybe(inner):
            return _structure({"data": _c_type(inner), "valid": ctypes.c_bool})
        case Record():
            return _struct_type(shape) if shape.is_value else ctypes.c_void_p
        case Choice():
            return _structure({"tag": ctypes.c_int64, "address": ctypes.c_void_p})


@cache
def _struct_type(shape: Record) -> Any:
    return _structure({name: _c_type(field) for name, field in shape.fields})


def _structure(fields: dict[str, Any]) -> Any:
    """Two threads may both miss the caches above, and must still get one class, or ctypes refuses to mix them."""
    layout = tuple(fields.items())
    return _structures.setdefault(layout, type("Struct", (ctypes.Structure,), {"_fields_": layout}))
