"""The values that code names, copied into the machine code. So they must be such as never change."""

from enum import Enum, IntFlag
from functools import cache, cached_property
from types import MemberDescriptorType
from typing import Any

import attrs
from numba.core import cgutils, types

from simulator.compiler.errors import CompileError
from simulator.compiler.shapes import check_fields, record_of
from simulator.compiler.translation.emitting import FLAG, REAL, WORD, Code, Operation, Rule, present, refusal
from simulator.compiler.translation.native import OpaqueType, SpanType, ValueType, numba_type, words_for

LONGEST_ROW = 32  # a longer tuple of numbers is looked up in memory, and not passed by value

_operations: dict[int, tuple[object, Any]] = {}


def type_of_constant(value: Any) -> Any:
    if isinstance(value, IntFlag) or (isinstance(value, Enum) and not isinstance(value, int)):
        raise refusal(f"the enum {type(value).__name__} does not compile; make it an IntEnum")
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        raise refusal("a number that needs more than 64 bits does not compile; keep it below 2**63")
    if isinstance(value, int) or type(value) is float:
        return FLAG if isinstance(value, bool) else WORD if isinstance(value, int) else REAL
    if value is None or isinstance(value, str):
        return types.none if value is None else OpaqueType()
    if isinstance(value, bytes):
        return SpanType(types.uint8, is_writable=False)
    if type(value) is tuple:
        return _tuple_type([type_of_constant(item) for item in value])
    if attrs.has(type(value)) and attrs.inspect(type(value)).is_frozen:
        try:
            check_fields(value, shape := record_of(type(value), {}))
        except CompileError as error:
            raise refusal(str(error)) from None
        return numba_type(shape)
    if isinstance(value, cached_property | MemberDescriptorType):  # attrs turns the one into the other
        raise refusal("a cached_property does not compile; write @property, or keep the value in a field")
    raise refusal(f"a {type(value).__name__} outside a class does not compile; use a tuple, or make it a field")


def _tuple_type(items: list[Any]) -> Any:
    if len(items) > LONGEST_ROW and set(items) in ({WORD}, {REAL}):
        return SpanType(items[0], is_writable=False)
    return types.BaseTuple.from_types(items)


def emit_constant(code: Code, typ: Any, value: Any) -> Any:
    context, builder = code.context, code.builder
    if isinstance(typ, types.Optional):
        if value is None:
            return context.make_optional_none(builder, typ.type)
        return context.make_optional_value(builder, typ.type, emit_constant(code, present(typ), value))
    if typ in (WORD, REAL, FLAG):
        return code.constant(typ, float(value) if typ == REAL else int(value))
    if isinstance(typ, OpaqueType | types.NoneType):
        return context.get_constant_null(typ)
    if isinstance(typ, types.BaseTuple):
        items = [emit_constant(code, *pair) for pair in zip(typ, value, strict=True)]
        return context.make_tuple(builder, typ, items)
    if isinstance(typ, ValueType):
        fields = [emit_constant(code, field, getattr(value, name)) for name, field in typ.fields.items()]
        return cgutils.make_anonymous_struct(builder, fields)
    if isinstance(typ, SpanType) and not typ.is_writable and isinstance(typ.element, types.Number):
        element = context.get_data_type(typ.element)
        numbers = cgutils.create_constant_array(element, [*map(float if typ.element == REAL else int, value)])
        table = cgutils.global_constant(builder, "table", numbers)
        data = builder.bitcast(table, element.as_pointer())
        return cgutils.make_anonymous_struct(builder, [data, code.constant(WORD, len(value))])
    raise refusal(f"a constant that holds {words_for(typ)} does not compile; make it a field")


def giving(value: object) -> Any:
    """The operation that gives a constant."""
    if id(value) not in _operations:
        typ = type_of_constant(value)
        _operations[id(value)] = value, Operation(lambda: Rule(typ, (), lambda code: emit_constant(code, typ, value)))
    return _operations[id(value)][1]


@cache
def member_of(enum: type[Enum]) -> Any:
    """`Direction(n)` is just `n`, since fields hold members as words."""
    type_of_constant(tuple(enum))

    def emit(code: Code, word: Any) -> Any:
        is_stranger = cgutils.true_bit
        for member in enum:
            is_stranger = code.builder.and_(is_stranger, code.builder.icmp_signed("!=", word, word.type(member.value)))
        code.trap_if(is_stranger)
        return word

    def rule(number: Any) -> Rule:
        if present(number) not in (WORD, FLAG):
            raise refusal(f"{enum.__name__}() takes an int, not {words_for(number)}")
        return Rule(WORD, (WORD,), emit)

    return Operation(rule)
