"""The items of buffers, tuples and lists. Every index is checked, and so is every number that must fit a buffer."""

import operator
from functools import cache
from typing import Any

from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl, lower_builtin

from simulator.compiler.shapes import LIST_CAPACITY
from simulator.compiler.translation.emitting import FLAG, REAL, WORD, Code, Operation, Rule, present, refusal
from simulator.compiler.translation.native import CursorType, ListType, SequenceType, check_fit, is_whole, words_for


def _member(code: Code, typ: SequenceType, items: Any, index: int) -> Any:
    if isinstance(typ, ListType):
        return code.builder.load(cgutils.gep_inbounds(code.builder, items, 0, index))
    return code.builder.extract_value(items, index)


def length_of(code: Code, typ: SequenceType, items: Any) -> Any:
    return _member(code, typ, items, 1)


def _from_start(code: Code, index: Any, length: Any, may_be_negative: bool) -> Any:
    """As an unsigned number, a negative index is out of range too."""
    builder = code.builder
    if may_be_negative:
        index = builder.select(builder.icmp_signed("<", index, index.type(0)), builder.add(index, length), index)
    code.trap_if(builder.icmp_unsigned(">=", index, length))
    return index


def _slot(code: Code, typ: SequenceType, items: Any, index: Any) -> Any:
    return code.builder.gep(_member(code, typ, items, 0), [index], inbounds=True)


def _read(code: Code, typ: SequenceType, items: Any, index: Any) -> Any:
    element = code.context.unpack_value(code.builder, typ.element, _slot(code, typ, items, index))
    return code.cast(element, typ.element, typ.item)


def _indexed(typ: Any, index: Any) -> Any:
    typ = present(typ)
    if not isinstance(typ, SequenceType | types.BaseTuple):
        raise refusal(f"{words_for(typ)} has no items in compiled code; use a tuple, a buffer or a `list[...]` field")
    if not is_whole(index):
        raise refusal(f"an index must be an int, not {words_for(index)}; write // for /, or int()")
    return typ


def _uniform(row: Any) -> Any:
    """The type of a tuple with all its items alike, as a loop or a computed index needs them."""
    if len(set(row)) <= 1:
        return row
    if not set(row) <= {WORD, REAL, FLAG}:
        raise refusal(f"the items of {words_for(row)} differ in type; make them alike, or unpack it")
    return types.UniTuple(REAL if REAL in set(row) else WORD, len(row))


def getter(may_be_negative: bool) -> Any:
    def rule(container: Any, index: Any) -> Rule:
        typ = _indexed(container, index)
        typ = typ if isinstance(typ, SequenceType) else _uniform(typ)

        def of_sequence(code: Code, items: Any, index: Any) -> Any:
            return _read(code, typ, items, _from_start(code, index, length_of(code, typ, items), may_be_negative))

        def of_tuple(code: Code, row: Any, index: Any) -> Any:
            index = _from_start(code, index, index.type(len(typ)), may_be_negative)
            return code.usual(operator.getitem, typ[0], (typ, WORD), (row, index)) if len(typ) else index

        if isinstance(typ, SequenceType):
            return Rule(typ.item, (typ, WORD), of_sequence)
        return Rule(typ[0] if len(typ) else WORD, (typ, WORD), of_tuple)

    return Operation(rule)


@cache
def item_at(index: int, otherwise: Any) -> Any:
    """With an index that is written out, the items of a tuple may differ in type."""

    def rule(container: Any) -> Rule:
        typ = present(container)
        if isinstance(typ, types.BaseTuple) and -len(typ) <= index < len(typ):
            return Rule(typ[index], (typ,), lambda code, row: code.builder.extract_value(row, index % len(typ)))
        general: Rule = otherwise.rule_for(container, WORD)
        return Rule(
            general.result, general.takes[:1], lambda code, items: general.emit(code, items, code.constant(WORD, index))
        )

    return Operation(rule)


def setter(may_be_negative: bool) -> Any:
    def rule(container: Any, index: Any, value: Any) -> Rule:
        typ = _indexed(container, index)
        if not (isinstance(typ, SequenceType) and typ.is_writable):
            raise refusal(f"{words_for(typ)} cannot be changed; use a bytearray or a `list[...]` field")
        check_fit(value, typ.item, f"an item of {words_for(typ)}")

        def emit(code: Code, items: Any, index: Any, item: Any) -> None:
            index = _from_start(code, index, length_of(code, typ, items), may_be_negative)
            element = code.cast(item, typ.item, typ.element)
            if typ.element != typ.item:
                code.trap_if(code.builder.icmp_signed("!=", code.cast(element, typ.element, typ.item), item))
            code.context.pack_value(code.builder, typ.element, element, _slot(code, typ, items, index))

        return Rule(types.none, (typ, WORD, typ.item), emit)

    return Operation(rule)


def _length(container: Any) -> Rule:
    typ = _indexed(container, WORD)
    if isinstance(typ, SequenceType):
        return Rule(WORD, (typ,), lambda code, items: length_of(code, typ, items))
    return Rule(WORD, (typ,), lambda code, row: code.constant(WORD, len(typ)))


@Operation
def resize(typ: ListType, length: Any) -> Rule:
    def emit(code: Code, items: Any, length: Any) -> None:
        code.trap_if(code.builder.icmp_unsigned(">", length, length.type(LIST_CAPACITY)))
        code.builder.store(length, cgutils.gep_inbounds(code.builder, items, 0, 1))

    return Rule(types.none, (typ, WORD), emit)


def _range(*bounds: Any) -> Rule:
    if not (1 <= len(bounds) <= 3 and all(map(is_whole, bounds))):
        raise refusal("range() takes one to three ints")
    takes = (WORD,) * len(bounds)

    def emit(code: Code, *words: Any) -> Any:
        return code.usual(range, types.range_state64_type, takes, words)

    return Rule(types.range_state64_type, takes, emit)


def _checked_range(*bounds: Any) -> Rule:
    """Numba counts the steps beforehand, which must not overflow."""
    rule = _range(*bounds)

    def emit(code: Code, *words: Any) -> Any:
        for word in words if len(words) > 1 else ():
            code.trap_if(code.builder.icmp_unsigned(">=", code.builder.add(word, word.type(2**61)), word.type(2**62)))
        return rule.emit(code, *words)

    return Rule(rule.result, rule.takes, emit)


@Operation
def iterable(container: Any) -> Rule:
    """Changes nothing, but refuses in plain words what `for` cannot go through."""
    typ = present(container)
    if isinstance(typ, types.BaseTuple):
        typ = _uniform(typ)
    elif not isinstance(typ, types.IterableType):
        raise refusal(f"`for` does not compile over {words_for(typ)}; use a tuple, a buffer or a `list[...]` field")
    return Rule(typ, (typ,), lambda code, value: value)


@lower_builtin("getiter", SequenceType)  # type: ignore[untyped-decorator]
def _first(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    position = cgutils.alloca_once_value(builder, context.get_constant(WORD, 0))
    return cgutils.make_anonymous_struct(builder, [args[0], position])


@lower_builtin("iternext", CursorType)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next(context: Any, builder: Any, sig: Any, args: Any, result: Any) -> None:
    """As in Python, a list's length is read anew at each step."""
    code, typ = Code(context, builder), sig.args[0].sequence
    items, position = builder.extract_value(args[0], 0), builder.extract_value(args[0], 1)
    index = builder.load(position)
    has_more = builder.icmp_signed("<", index, length_of(code, typ, items))
    result.set_valid(has_more)
    with builder.if_then(has_more):
        result.yield_(_read(code, typ, items, index))
        builder.store(builder.add(index, index.type(1)), position)


CHECKED = {range: Operation(_checked_range), operator.getitem: getter(True), operator.setitem: setter(True)}
REPLACEMENTS: dict[object, Any] = {
    len: Operation(_length),
    range: Operation(_range),
    operator.getitem: getter(False),
    operator.setitem: setter(False),
}
