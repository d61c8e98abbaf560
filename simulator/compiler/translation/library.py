"""Built-in functions and the methods of lists, written in the Python that compiles."""

import operator
from collections.abc import Callable
from typing import Any

from numba.core import types

from simulator.compiler.translation.arithmetic import (
    fmod,
    has_real,
    real_floor,
    real_power,
    word_quotient,
    word_remainder,
)
from simulator.compiler.translation.comparisons import is_same_item
from simulator.compiler.translation.emitting import REAL, WORD, Code, Operation, Rule, present, refusal
from simulator.compiler.translation.native import is_number, is_whole, words_for
from simulator.compiler.translation.sequences import resize

Function = Callable[..., Any]

# A chooser takes the types of the arguments, and gives the function to compile for them.
CHOOSERS: set[Function] = set()


def _chooser(choose: Function) -> Function:
    CHOOSERS.add(choose)
    return choose


# Division and powers


def _real_divmod(left: float, right: float) -> tuple[float, float]:
    """Step by step as CPython does it."""
    rest = fmod(left, right)
    quotient = (left - rest) / right
    if rest and (right < 0) != (rest < 0):
        rest, quotient = rest + right, quotient - 1.0
    whole = real_floor(quotient)
    return whole + 1.0 if quotient - whole > 0.5 else whole, rest


def _word_power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ArithmeticError  # Python's result is a float
    result = 1
    while exponent:
        if exponent & 1:
            result *= base
        exponent >>= 1
        if exponent:
            base *= base
    return result


@_chooser
def _quotient(left: Any, right: Any) -> Function:
    if has_real(left, right):
        return lambda left, right: _real_divmod(left, right)[0]
    return lambda left, right: word_quotient(left, right)


@_chooser
def _remainder(left: Any, right: Any) -> Function:
    if has_real(left, right):
        return lambda left, right: _real_divmod(left, right)[1]
    return lambda left, right: word_remainder(left, right)


@_chooser
def _power(base: Any, exponent: Any) -> Function:
    if is_whole(types.unliteral(base)) and is_whole(types.unliteral(exponent)):
        return _word_power
    return lambda base, exponent: real_power(base, exponent)


def _divmod(left: Any, right: Any) -> Any:
    return left // right, left % right


# Sequences


@Operation
def _check_sought(items: Any, wanted: Any) -> Rule:
    """Python refuses to seek among bytes what is no byte."""
    if getattr(present(items), "element", None) != types.uint8:
        return Rule(types.none, (items, wanted), lambda code, items, wanted: None)
    if not is_whole(wanted):
        raise refusal(f"only an int can be sought among bytes, not {words_for(wanted)}; write a loop")

    def emit(code: Code, items: Any, word: Any) -> None:
        code.trap_if(code.builder.icmp_unsigned(">", word, word.type(255)))

    return Rule(types.none, (items, WORD), emit)


def _contains(items: Any, wanted: Any) -> bool:
    _check_sought(items, wanted)
    for item in items:  # noqa: SIM110
        if is_same_item(item, wanted):
            return True
    return False


def _any(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def _all(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


@Operation
def _summand(item: Any) -> Rule:
    if not is_whole(item):
        raise refusal("sum() compiles for ints only, since Python's versions round floats differently; write a loop")
    return Rule(WORD, (WORD,), lambda code, word: word)


def _sum(items: Any, start: int = 0) -> int:
    for item in items:
        start += _summand(item)
    return start


def _least(items: Any) -> Any:
    best = items[0]
    for item in items:
        if item < best:
            best = item
    return best


def _greatest(items: Any) -> Any:
    best = items[0]
    for item in items:
        if item > best:
            best = item
    return best


def _extreme(symbol: str) -> Any:
    """`min` or `max` of several numbers. Of equals, the first wins."""

    def rule(*operands: Any) -> Rule:
        if not all(map(is_number, operands)):
            raise refusal(f"min() and max() do not compile for {words_for(operands[0])}; compare with < instead")
        typ = REAL if has_real(*operands) else WORD

        def emit(code: Code, best: Any, *others: Any) -> Any:
            compare = code.builder.fcmp_ordered if typ == REAL else code.builder.icmp_signed
            for other in others:
                best = code.builder.select(compare(symbol, other, best), other, best)
            return best

        return Rule(typ, (typ,) * len(operands), emit)

    return Operation(rule)


def _index(items: Any, wanted: Any) -> int:
    for index, item in enumerate(items):
        if is_same_item(item, wanted):
            return index
    raise ValueError


def _count(items: Any, wanted: Any) -> int:
    _check_sought(items, wanted)
    count = 0
    for item in items:
        count += is_same_item(item, wanted)
    return count


# Lists


def _append(items: Any, item: Any) -> None:
    resize(items, len(items) + 1)
    items[len(items) - 1] = item


def _extend(items: Any, more: Any) -> None:
    for item in more:
        _append(items, item)


def _insert(items: Any, index: int, item: Any) -> None:
    place = min(index, len(items)) if index >= 0 else max(index + len(items), 0)
    _append(items, item)
    for later in range(len(items) - 1, place, -1):
        items[later] = items[later - 1]
    items[place] = item


def _pop(items: Any, index: int = -1) -> Any:
    item = items[index]
    for later in range(index + 1 if index >= 0 else index + 1 + len(items), len(items)):
        items[later - 1] = items[later]
    resize(items, len(items) - 1)
    return item


def _remove(items: Any, wanted: Any) -> None:
    _pop(items, _index(items, wanted))


def _clear(items: Any) -> None:
    resize(items, 0)


def _reverse(items: Any) -> None:
    for index in range(len(items) >> 1):
        items[index], items[-1 - index] = items[-1 - index], items[index]


SEQUENCE_METHODS: dict[str, Function] = {"index": _index, "count": _count}
LIST_METHODS: dict[str, Function] = {
    f.__name__[1:]: f for f in (_append, _extend, _insert, _pop, _remove, _clear, _reverse)
}
OF_SEVERAL: dict[object, Any] = {min: _extreme("<"), max: _extreme(">")}
REPLACEMENTS: dict[object, Any] = {
    operator.floordiv: _quotient,
    operator.mod: _remainder,
    operator.pow: _power,
    operator.contains: _contains,
    pow: _power,
    divmod: _divmod,
    any: _any,
    all: _all,
    sum: _sum,
    min: _least,
    max: _greatest,
    enumerate: enumerate,
    zip: zip,
}
