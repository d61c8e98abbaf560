"""Numba's types for the shapes, and how they lie in memory."""

from collections.abc import Callable
from functools import cache
from typing import Any

from numba.core import types
from numba.extending import models, register_model

from simulator.compiler import shapes
from simulator.compiler.shapes import Record, Shape
from simulator.compiler.translation.emitting import FLAG, REAL, WORD, present, refusal

_ELEMENTS = {"B": types.uint8, "i": types.int32, "q": WORD, "d": REAL}


class RecordType(types.Type):  # type: ignore[misc]
    def __init__(self, shape: Record) -> None:
        self.cls = shape.cls
        self.fields = {name: numba_type(field) for name, field in shape.fields}
        # Numba tells types apart by name, and a generic class has other fields in each game.
        super().__init__(f"{shape.cls.__name__}[{hash(shape):x}]")

    def index(self, name: str) -> int:
        return list(self.fields).index(name)


class ValueType(RecordType):
    """A frozen attrs class: a struct, passed by value."""


class ReferenceType(RecordType):
    """A mutable attrs class: a pointer to a struct."""


class SequenceType(types.IterableType):  # type: ignore[misc]
    """Small integers widen as they are read, so all arithmetic is on signed words."""

    def __init__(self, element: Any, is_writable: bool = True) -> None:
        self.element, self.is_writable = element, is_writable
        self.item = WORD if isinstance(element, types.Integer) else element
        super().__init__(f"{type(self).__name__}[{element}, {is_writable}]")

    @property
    def iterator_type(self) -> CursorType:
        return CursorType(self)


class SpanType(SequenceType):
    """A pointer and a length."""


class ListType(SequenceType):
    """A pointer to a span, whose length changes."""


class CursorType(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, sequence: SequenceType) -> None:
        self.sequence = sequence
        super().__init__(f"Cursor[{sequence}]", sequence.item)


class ChoiceType(types.Type):  # type: ignore[misc]
    def __init__(self, options: list[ReferenceType]) -> None:
        self.options = options
        super().__init__(f"Choice{options}")


class OpaqueType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Opaque")


def _struct_model(members: Callable[[Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda manager, typ: models.StructModel(manager, typ, list(members(typ)))


def _pointer_model(to: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda manager, typ: models.PrimitiveModel(manager, typ, to(manager, typ).get_data_type().as_pointer())


_fields_model = _struct_model(lambda typ: typ.fields.items())
_span_model = _struct_model(lambda typ: [("data", types.CPointer(typ.element)), ("length", WORD)])
register_model(SpanType)(_span_model)
register_model(ListType)(_pointer_model(_span_model))
register_model(CursorType)(_struct_model(lambda typ: [("items", typ.sequence), ("next", types.EphemeralPointer(WORD))]))
register_model(ChoiceType)(_struct_model(lambda typ: [("tag", WORD), ("address", types.voidptr)]))
register_model(OpaqueType)(_struct_model(lambda typ: [("unused", WORD)]))

new_type_classes: list[tuple[type, type[RecordType]]] = []  # those whose methods Numba has yet to learn


@cache
def _type_class(cls: type, is_value: bool) -> type[RecordType]:
    """Each attrs class gets a class of Numba types to itself, which its methods are attached to."""
    made = type(f"{cls.__name__}Type", (ValueType if is_value else ReferenceType,), {})
    register_model(made)(_fields_model if is_value else _pointer_model(_fields_model))
    new_type_classes.append((cls, made))
    return made


@cache
def numba_type(shape: Shape) -> Any:
    match shape:
        case shapes.Word():
            return WORD
        case shapes.Real():
            return REAL
        case shapes.Flag():
            return FLAG
        case shapes.Opaque():
            return OpaqueType()
        case shapes.Buffer(typecode, is_writable):
            return SpanType(_ELEMENTS[typecode], is_writable)
        case shapes.Table(item):
            return SpanType(numba_type(item), is_writable=False)
        case shapes.BoundedList(item):
            return ListType(numba_type(item))
        case shapes.Row(items):
            return types.BaseTuple.from_types([numba_type(item) for item in items])
        case shapes.Maybe(inner):
            return types.Optional(numba_type(inner))
        case Record():
            return _type_class(shape.cls, shape.is_value)(shape)
        case shapes.Choice(options):
            return ChoiceType([numba_type(option) for option in options])


def is_whole(typ: Any) -> bool:
    return present(typ) in (WORD, FLAG)


def is_number(typ: Any) -> bool:
    return present(typ) in (WORD, FLAG, REAL)


def check_fit(given: Any, wanted: Any, where: str) -> None:
    """Numba would squeeze a float into an int, or an int into a bool. Python keeps what it is given."""
    if not _fits(types.unliteral(given), wanted):
        raise refusal(
            f"{where} takes {words_for(wanted)}, not {words_for(given)}; convert it, or change the annotation"
        )


def _fits(given: Any, wanted: Any) -> bool:
    if given == types.none:
        return isinstance(wanted, types.Optional)
    given, wanted = present(given), present(wanted)
    if isinstance(given, types.BaseTuple) and isinstance(wanted, types.BaseTuple):
        return len(given) == len(wanted) and all(map(_fits, map(types.unliteral, given), wanted, strict=True))
    return bool(given == wanted or (wanted == WORD and is_whole(given)) or (wanted == REAL and is_number(given)))


def words_for(typ: Any) -> str:
    """A type as a message names it."""
    match typ := types.unliteral(typ):
        case types.Optional():
            return f"{words_for(typ.type)} or None"
        case RecordType():
            return typ.cls.__name__
        case ListType():
            return "a list"
        case SpanType():
            return "a buffer" if typ.is_writable else "bytes or a tuple of any length"
        case types.BaseTuple():
            return f"a tuple ({', '.join(map(words_for, typ))})"
        case OpaqueType():
            return "text (or a type that does not compile)"
    return {WORD: "an int", REAL: "a float", FLAG: "a bool", types.none: "None"}.get(typ, "a function or an iterator")
