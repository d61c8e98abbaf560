"""Numba's types for the shapes, and how their fields and items are read and written."""

import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from numba.core import cgutils, types
from numba.core.imputils import lower_builtin, lower_constant, lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global, signature
from numba.extending import models, register_model

from simulator.compiler.shapes import Buffer, Choice, Flag, Maybe, Opaque, Record, Row, Shape, Table, Word

_ELEMENTS = {"B": types.uint8, "i": types.int32, "q": types.int64}


class RecordType(types.Type):  # type: ignore[misc]
    def __init__(self, shape: Record) -> None:
        self.cls = shape.cls
        self.fields = {name: numba_type(field) for name, field in shape.fields}
        # Numba tells types apart by name, and a generic class has other fields in each game.
        generic = f"[{hash(shape):x}]" if getattr(shape.cls, "__parameters__", ()) else ""
        super().__init__(f"{shape.cls.__module__}.{shape.cls.__qualname__}{generic}")

    def index(self, name: str) -> int:
        return list(self.fields).index(name)


class ValueType(RecordType):
    """A frozen attrs class: a struct, passed by value."""


class ReferenceType(RecordType):
    """A mutable attrs class: a pointer to a struct."""


class SpanType(types.Type):  # type: ignore[misc]
    """A pointer and a length. Small integers widen as they are read, so all arithmetic is on signed words."""

    def __init__(self, element: Any) -> None:
        self.element = element
        self.item = types.int64 if isinstance(element, types.Integer) else element
        super().__init__(f"Span[{element}]")


class ChoiceType(types.Type):  # type: ignore[misc]
    def __init__(self, options: list[ReferenceType]) -> None:
        self.options = options
        super().__init__(f"Choice{options}")


class OpaqueType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("OnlyInPython")


def _struct_model(members: Callable[[Any], list[tuple[str, Any]]]) -> Any:
    return lambda manager, typ: models.StructModel(manager, typ, members(typ))


_fields_model = _struct_model(lambda typ: list(typ.fields.items()))


def _reference_model(manager: Any, typ: ReferenceType) -> Any:
    return models.PrimitiveModel(manager, typ, _fields_model(manager, typ).get_data_type().as_pointer())


register_model(SpanType)(_struct_model(lambda typ: [("data", types.CPointer(typ.element)), ("length", types.int64)]))
register_model(ChoiceType)(_struct_model(lambda typ: [("tag", types.int64), ("address", types.voidptr)]))
register_model(OpaqueType)(_struct_model(lambda typ: [("unused", types.int64)]))


@cache
def type_class(cls: type, is_value: bool) -> type[RecordType]:
    """Each attrs class gets a class of Numba types to itself, which its methods are attached to."""
    made = type(f"{cls.__name__}Type", (ValueType if is_value else ReferenceType,), {})
    register_model(made)(_fields_model if is_value else _reference_model)
    return made


@cache
def numba_type(shape: Shape) -> Any:
    match shape:
        case Word():
            return types.int64
        case Flag():
            return types.boolean
        case Opaque():
            return OpaqueType()
        case Buffer(typecode):
            return SpanType(_ELEMENTS[typecode])
        case Table(item):
            return SpanType(numba_type(item))
        case Row(items):
            return types.BaseTuple.from_types([numba_type(item) for item in items])
        case Maybe(inner):
            return types.Optional(numba_type(inner))
        case Record():
            return type_class(shape.cls, shape.is_value)(shape)
        case Choice(options):
            return ChoiceType([numba_type(option) for option in options])


# Fields


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = RecordType

    def generic_resolve(self, typ: RecordType, name: str) -> Any:
        return typ.fields.get(name)


def _read_field(context: Any, builder: Any, typ: RecordType, record: Any, name: str) -> Any:
    if isinstance(typ, ValueType):
        return builder.extract_value(record, typ.index(name))
    return context.unpack_value(builder, typ.fields[name], cgutils.gep_inbounds(builder, record, 0, typ.index(name)))


def _write_field(context: Any, builder: Any, sig: Any, args: Any, name: str) -> None:
    (typ, given), (record, value) = sig.args, args
    slot = cgutils.gep_inbounds(builder, record, 0, typ.index(name))
    context.pack_value(builder, typ.fields[name], context.cast(builder, value, given, typ.fields[name]), slot)


def _constant(context: Any, builder: Any, typ: ValueType, value: Any) -> Any:
    fields = [context.get_constant_generic(builder, field, getattr(value, name)) for name, field in typ.fields.items()]
    return cgutils.make_anonymous_struct(builder, fields)


lower_getattr_generic(RecordType)(_read_field)
lower_setattr_generic(ReferenceType)(_write_field)
lower_constant(ValueType)(_constant)


# Items


def template(function: Any, typer: Callable[..., Any]) -> None:
    """Tell Numba the signature of a call. `typer` gives None for arguments that are not its business."""
    generic = lambda self, args, keywords: typer(*args, **keywords)  # noqa: E731
    infer_global(function)(type("Template", (AbstractTemplate,), {"key": function, "generic": generic}))


def _on_spans(result: Callable[[SpanType], Any], *others: Callable[[SpanType], Any]) -> Callable[..., Any]:
    def typer(span: Any, *rest: Any) -> Any:
        return signature(result(span), span, *(other(span) for other in others)) if isinstance(span, SpanType) else None

    return typer


def _slot(context: Any, builder: Any, span: Any, index: Any) -> Any:
    """Every access is checked. As an unsigned number, a negative index is out of range too."""
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, builder.extract_value(span, 1))):
        context.call_conv.return_user_exc(builder, IndexError, ("index out of range in compiled code",))
    return builder.gep(builder.extract_value(span, 0), [index], inbounds=True)


def _read_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    typ = sig.args[0]
    element = context.unpack_value(builder, typ.element, _slot(context, builder, *args))
    return context.cast(builder, element, typ.element, typ.item)


def _write_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    typ, (span, index, item) = sig.args[0], args
    element = context.cast(builder, item, typ.item, typ.element)
    context.pack_value(builder, typ.element, element, _slot(context, builder, span, index))
    return context.get_dummy_value()


template(operator.getitem, _on_spans(lambda span: span.item, lambda span: types.int64))
template(operator.setitem, _on_spans(lambda span: types.none, lambda span: types.int64, lambda span: span.item))
template(len, _on_spans(lambda span: types.int64))
lower_builtin(operator.getitem, SpanType, types.Integer)(_read_item)
lower_builtin(operator.setitem, SpanType, types.Integer, types.Any)(_write_item)
lower_builtin(len, SpanType)(lambda context, builder, sig, args: builder.extract_value(args[0], 1))
