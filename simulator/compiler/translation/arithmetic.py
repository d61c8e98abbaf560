"""Arithmetic that gives Python's result, or traps.

An int that was stored in a float field is still an int to Python. So an int becomes a float only below 2**53, and
floats trap as they grow past that. Up to there it makes no difference which of the two a number is.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from simulator.compiler.translation.emitting import FLAG, REAL, WORD, Code, Operation, Rule, present, refusal
from simulator.compiler.translation.native import is_number, is_whole, words_for

_EXACT = 2**53


def casting_exactly(context: Any) -> Any:
    """A copy of Numba's context, in which an int that is too large for a float traps."""

    def cast(builder: Any, value: Any, given: Any, wanted: Any) -> Any:
        if wanted == REAL and types.unliteral(given) == WORD:
            word = type(context).cast(exact, builder, value, given, WORD)
            shifted = builder.add(word, word.type(_EXACT - 1))
            Code(exact, builder).trap_if(builder.icmp_unsigned(">=", shifted, word.type(2 * _EXACT - 1)))
        return type(context).cast(exact, builder, value, given, wanted)

    exact = context.subtarget(cast=cast)
    return exact


def numeric(symbol: str, on_words: Any, on_reals: Any = None, result: Any = None) -> Callable[..., Rule]:
    """The rule of an operation on numbers. Either way to emit it may be missing."""

    def rule(*operands: Any) -> Rule:
        if on_words and all(map(is_whole, operands)):
            return Rule(result or WORD, (WORD,) * len(operands), on_words)
        if on_reals and all(map(is_number, operands)):
            return Rule(result or REAL, (REAL,) * len(operands), on_reals)
        kinds = " and ".join(map(words_for, operands))
        raise refusal(f"{symbol} does not compile for {kinds}; use {'numbers' if on_reals else 'ints'}")

    return rule


# Words


def _overflowing(instruction: str) -> Callable[[Code, Any, Any], Any]:
    def emit(code: Code, left: Any, right: Any) -> Any:
        pair = getattr(code.builder, f"{instruction}_with_overflow")(left, right)
        code.trap_if(code.builder.extract_value(pair, 1))
        return code.builder.extract_value(pair, 0)

    return emit


_add, _subtract, _multiply = map(_overflowing, ("sadd", "ssub", "smul"))


def _negate(code: Code, word: Any) -> Any:
    return _subtract(code, word.type(0), word)


def _magnitude(code: Code, word: Any) -> Any:
    code.trap_if(code.builder.icmp_signed("==", word, word.type(-(2**63))))
    return code.builder.select(code.builder.icmp_signed("<", word, word.type(0)), code.builder.neg(word), word)


def _divide(code: Code, left: Any, right: Any) -> tuple[Any, Any]:
    """The quotient and the remainder, rounded down."""
    builder, word = code.builder, left.type
    is_too_large = builder.and_(
        builder.icmp_signed("==", left, word(-(2**63))), builder.icmp_signed("==", right, word(-1))
    )
    code.trap_if(builder.or_(builder.icmp_signed("==", right, word(0)), is_too_large))
    quotient, rest = builder.sdiv(left, right), builder.srem(left, right)
    signs_differ = builder.icmp_signed("<", builder.xor(rest, right), word(0))
    rounded_up = builder.and_(builder.icmp_signed("!=", rest, word(0)), signs_differ)
    return (
        builder.sub(quotient, builder.zext(rounded_up, word)),
        builder.select(rounded_up, builder.add(rest, right), rest),
    )


def _shift_left(code: Code, word: Any, count: Any) -> Any:
    code.trap_if(code.builder.icmp_unsigned(">", count, count.type(63)))
    shifted = code.builder.shl(word, count)
    code.trap_if(code.builder.icmp_signed("!=", code.builder.ashr(shifted, count), word))
    return shifted


def _shift_right(code: Code, word: Any, count: Any) -> Any:
    code.trap_if(code.builder.icmp_signed("<", count, count.type(0)))
    most = count.type(63)
    return code.builder.ashr(word, code.builder.select(code.builder.icmp_signed(">", count, most), most, count))


def _bitwise(symbol: str, instruction: str) -> Callable[..., Rule]:
    def emit(code: Code, left: Any, right: Any) -> Any:
        return getattr(code.builder, instruction)(left, right)

    def rule(left: Any, right: Any) -> Rule:
        return Rule(FLAG, (FLAG, FLAG), emit) if left == right == FLAG else numeric(symbol, emit)(left, right)

    return rule


def _bit_length(code: Code, word: Any) -> Any:
    return code.builder.sub(word.type(64), code.builder.ctlz(_magnitude(code, word), cgutils.false_bit))


# Floats


def _call(code: Code, name: str, *reals: Any) -> Any:
    """Of LLVM, or of the C library that Python calls too. LLVM may not swap one of those for a near equal."""
    typ = ir.FunctionType(reals[0].type, [real.type for real in reals])
    function = cgutils.get_or_insert_function(code.builder.module, typ, name)
    if not name.startswith("llvm."):
        function.attributes.add("nobuiltin")
    return code.builder.call(function, reals)


def _size(code: Code, real: Any) -> Any:
    return _call(code, "llvm.fabs.f64", real)


def _is_below(code: Code, real: Any, bound: float) -> Any:
    return code.builder.fcmp_ordered("<", _size(code, real), real.type(float(bound)))


def _growing(emit: Callable[[Code, Any, Any], Any]) -> Callable[[Code, Any, Any], Any]:
    """Trap if both operands may be ints to Python, and the result is too large to be exact."""

    def guarded(code: Code, left: Any, right: Any) -> Any:
        builder, result = code.builder, emit(code, left, right)
        with cgutils.if_unlikely(builder, builder.not_(_is_below(code, result, _EXACT))):
            code.trap_if(builder.and_(_may_be_int(code, left), _may_be_int(code, right)))
        return result

    return guarded


def _may_be_int(code: Code, real: Any) -> Any:
    is_round = code.builder.fcmp_ordered("==", _call(code, "llvm.floor.f64", real), real)
    return code.builder.and_(is_round, _is_below(code, real, _EXACT))


def _real(instruction: str) -> Callable[[Code, Any, Any], Any]:
    return _growing(lambda code, left, right: getattr(code.builder, instruction)(left, right))


def _ratio(code: Code, left: Any, right: Any) -> Any:
    code.trap_if(code.builder.fcmp_ordered("==", right, right.type(0.0)))
    return code.builder.fdiv(left, right)


def _finite(name: str) -> Callable[..., Any]:
    """Where Python raises an error, the C library gives an infinity or no number."""

    def emit(code: Code, *reals: Any) -> Any:
        result = _call(code, name, *reals)
        code.trap_if(code.builder.not_(_is_below(code, result, math.inf)))
        return result

    return emit


def _rounding(symbol: str, name: str) -> Callable[..., Rule]:
    def emit(code: Code, real: Any) -> Any:
        code.trap_if(code.builder.not_(_is_below(code, real, 2**63)))
        return code.builder.fptosi(_call(code, f"llvm.{name}.f64", real), ir.IntType(64))

    return _of_one(symbol, numeric(symbol, _same, emit, WORD))


def _of_one(symbol: str, rule: Callable[..., Rule]) -> Callable[..., Rule]:
    def checked(*operands: Any) -> Rule:
        if len(operands) != 1:
            raise refusal(f"{symbol} compiles with one argument only")
        return rule(*operands)

    return checked


def _same(code: Code, number: Any) -> Any:
    return number


def _plus(left: Any, right: Any) -> Rule:
    if isinstance(left, types.BaseTuple) and isinstance(right, types.BaseTuple):
        both = types.BaseTuple.from_types([*left, *right])
        return Rule(both, (left, right), lambda code, *values: code.usual(operator.add, both, (left, right), values))
    return numeric("+", _add, _real("fadd"))(left, right)


def _real_function(name: str, emit: Callable[..., Any], result: Any = None) -> Any:
    return Operation(_of_one(f"{name}()", numeric(f"{name}()", None, emit, result)))


fmod = Operation(numeric("%", None, _finite("fmod")))
real_floor = _real_function("floor", lambda code, real: _call(code, "llvm.floor.f64", real))
real_power = Operation(numeric("**", None, _growing(_finite("pow"))))
word_quotient = Operation(numeric("//", lambda code, left, right: _divide(code, left, right)[0]))
word_remainder = Operation(numeric("%", lambda code, left, right: _divide(code, left, right)[1]))
bit_count = Operation(numeric("bit_count()", lambda code, word: code.builder.ctpop(_magnitude(code, word))))
bit_length = Operation(numeric("bit_length()", _bit_length))

# What can overflow. Code whose tests show that it never does keeps Numba's own forms of these, which do not check.
CHECKED = {
    operator.add: Operation(_plus),
    operator.sub: Operation(numeric("-", _subtract, _real("fsub"))),
    operator.mul: Operation(numeric("*", _multiply, _real("fmul"))),
    operator.neg: Operation(numeric("-", _negate, lambda code, real: code.builder.fneg(real))),
    operator.lshift: Operation(numeric("<<", _shift_left)),
    operator.rshift: Operation(numeric(">>", _shift_right)),
}

REPLACEMENTS: dict[object, Any] = {
    operator.truediv: Operation(numeric("/", None, _ratio)),
    operator.pos: Operation(numeric("+", _same, _same)),
    operator.invert: Operation(numeric("~", lambda code, word: code.builder.not_(word))),
    operator.and_: Operation(_bitwise("&", "and_")),
    operator.or_: Operation(_bitwise("|", "or_")),
    operator.xor: Operation(_bitwise("^", "xor")),
    abs: Operation(_of_one("abs()", numeric("abs()", _magnitude, _size))),
    float: _real_function("float", _same),
    int: Operation(_rounding("int()", "trunc")),
    round: Operation(_rounding("round()", "rint")),
    math.trunc: Operation(_rounding("trunc()", "trunc")),
    math.floor: Operation(_rounding("floor()", "floor")),
    math.ceil: Operation(_rounding("ceil()", "ceil")),
    math.fabs: _real_function("fabs", _size),
    math.sqrt: _real_function("sqrt", _finite("llvm.sqrt.f64")),
    math.isfinite: _real_function("isfinite", lambda code, real: _is_below(code, real, math.inf), FLAG),
    math.isnan: _real_function("isnan", lambda code, real: code.builder.fcmp_unordered("uno", real, real), FLAG),
    **{
        getattr(math, name): _real_function(name, _finite(name))
        for name in ("exp", "log", "log2", "log10", "sin", "cos", "tan", "tanh", "atan")
    },
}


def has_real(*operands: Any) -> bool:
    return REAL in map(present, operands)
