"""Equality, order and truth, as Python has them."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import attrs
from numba.core import cgutils, types

from simulator.compiler.translation.arithmetic import has_real
from simulator.compiler.translation.emitting import FLAG, REAL, WORD, Code, Operation, Rule, present, refusal
from simulator.compiler.translation.native import (
    ChoiceType,
    OpaqueType,
    RecordType,
    SequenceType,
    ValueType,
    is_number,
    words_for,
)
from simulator.compiler.translation.sequences import length_of

Test = Callable[..., Any]  # emits a truth value, given the place for the code and the operands


def _numbers(symbol: str, left: Any, right: Any) -> Test:
    typ = REAL if has_real(left, right) else WORD

    def test(code: Code, one: Any, other: Any) -> Any:
        compare = code.builder.fcmp_ordered if typ == REAL else code.builder.icmp_signed
        return compare(symbol, code.cast(one, left, typ), code.cast(other, right, typ))

    return test


def _is_none(typ: Any) -> Test:
    if isinstance(typ, OpaqueType):
        raise refusal("compiled code cannot tell whether this is None; annotate it as `X | None`")
    if isinstance(typ, types.Optional):
        return lambda code, value: code.builder.not_(code.builder.extract_value(value, 1))
    return lambda code, value: cgutils.true_bit if typ == types.none else cgutils.false_bit


def _part_types(typ: Any) -> list[Any]:
    return list(typ.fields.values() if isinstance(typ, ValueType) else typ)


def _of_parts(test: Test, index: int) -> Test:
    return lambda code, *values: test(code, *(code.builder.extract_value(value, index) for value in values))


def _equality(left: Any, right: Any) -> Test:
    if types.none in (left, right):
        tests = _is_none(left), _is_none(right)
        return lambda code, one, other: code.builder.and_(tests[0](code, one), tests[1](code, other))
    if isinstance(left, types.Optional) or isinstance(right, types.Optional):
        return _optional_equality(left, right)
    if is_number(left) and is_number(right):
        return _numbers("==", left, right)
    if isinstance(left, ValueType) and left == right:
        compared = _compared_fields(left.cls)
    elif isinstance(left, types.BaseTuple) and isinstance(right, types.BaseTuple) and len(left) == len(right):
        compared = list(range(len(left)))
    else:
        raise refusal(f"== does not compile for {words_for(left)} and {words_for(right)}; compare numbers or IntEnums")
    tests_of_parts = [_of_parts(_part_equality(_part_types(left)[i], _part_types(right)[i]), i) for i in compared]
    return lambda code, *values: reduce(
        code.builder.and_, [test(code, *values) for test in tests_of_parts], cgutils.true_bit
    )


def _part_equality(left: Any, right: Any) -> Test:
    """Inside a tuple, Python takes a NaN to equal the very same object, of which compiled code knows nothing."""
    test = _equality(left, right)

    def of_reals(code: Code, one: Any, other: Any) -> Any:
        code.trap_if(code.builder.fcmp_unordered("uno", one, other))
        return test(code, one, other)

    return of_reals if left == right == REAL else test


def _optional_equality(left: Any, right: Any) -> Test:
    inner, nones = _equality(present(left), present(right)), (_is_none(left), _is_none(right))

    def test(code: Code, one: Any, other: Any) -> Any:
        builder = code.builder
        lacks = nones[0](code, one), nones[1](code, other)
        held = [builder.extract_value(v, 0) if typ != present(typ) else v for v, typ in ((one, left), (other, right))]
        return builder.select(builder.or_(*lacks), builder.and_(*lacks), inner(code, *held))

    return test


def _compared_fields(cls: type) -> list[int]:
    fields = attrs.fields(cls)
    is_usual = attrs.inspect(cls).added_eq and not any(field.eq_key for field in fields)
    if not is_usual:
        raise refusal(f"{cls.__name__} has an equality of its own; compare its fields")
    return [index for index, field in enumerate(fields) if field.eq]


def _order(symbol: str, left: Any, right: Any) -> Test:
    if is_number(left) and is_number(right):
        return _numbers(symbol, left, right)
    if not (isinstance(left, types.BaseTuple) and isinstance(right, types.BaseTuple) and len(left) == len(right)):
        raise refusal(f"{symbol} does not compile for {words_for(left)} and {words_for(right)}; compare numbers")
    steps = [
        (_of_parts(_part_equality(*pair), index), _of_parts(_order(symbol, *pair), index))
        for index, pair in enumerate(zip(left, right, strict=True))
    ]

    def test(code: Code, *values: Any) -> Any:
        result = code.constant(FLAG, "=" in symbol)
        for is_equal, is_in_order in reversed(steps):
            result = code.builder.select(is_equal(code, *values), result, is_in_order(code, *values))
        return result

    return test


def _ordering(symbol: str) -> Callable[..., Rule]:
    return lambda left, right: Rule(
        FLAG, (present(left), present(right)), _order(symbol, present(left), present(right))
    )


def _identity(left: Any, right: Any) -> Test:
    if types.none not in (left, right):
        raise refusal("`is` compiles only with None; write ==")
    return _equality(left, right)


def _truth(typ: Any) -> Test:
    if isinstance(typ, types.Optional):
        return _optional_truth(typ)
    if typ == FLAG:
        return lambda code, flag: flag
    if is_number(typ):
        return lambda code, number: code.builder.not_(_numbers("==", typ, typ)(code, number, number.type(0)))
    if isinstance(typ, SequenceType):
        return lambda code, items: cgutils.is_not_null(code.builder, length_of(code, typ, items))
    if isinstance(typ, types.BaseTuple | types.NoneType):
        return lambda code, value: code.constant(FLAG, typ != types.none and len(typ) > 0)
    records = typ.options if isinstance(typ, ChoiceType) else [typ]
    if all(isinstance(each, RecordType) and not {"__bool__", "__len__"} & {*dir(each.cls)} for each in records):
        return lambda code, record: cgutils.true_bit
    raise refusal(f"the truth of {words_for(typ)} does not compile; test a bool or a number")


def _optional_truth(typ: Any) -> Test:
    inner = _truth(typ.type)

    def test(code: Code, value: Any) -> Any:
        result = cgutils.alloca_once_value(code.builder, cgutils.false_bit)
        with code.builder.if_then(code.builder.extract_value(value, 1)):
            code.builder.store(inner(code, code.builder.extract_value(value, 0)), result)
        return code.builder.load(result)

    return test


def _testing(test_for: Callable[..., Test], is_negated: bool = False) -> Any:
    def rule(*operands: Any) -> Rule:
        test = test_for(*operands)
        return Rule(
            FLAG, operands, (lambda code, *values: code.builder.not_(test(code, *values))) if is_negated else test
        )

    return Operation(rule)


is_same_item = _testing(_part_equality)

REPLACEMENTS: dict[object, Any] = {
    operator.eq: _testing(_equality),
    operator.ne: _testing(_equality, is_negated=True),
    operator.is_: _testing(_identity),
    operator.is_not: _testing(_identity, is_negated=True),
    operator.lt: Operation(_ordering("<")),
    operator.le: Operation(_ordering("<=")),
    operator.gt: Operation(_ordering(">")),
    operator.ge: Operation(_ordering(">=")),
    bool: _testing(_truth),
    operator.not_: _testing(_truth, is_negated=True),
}
