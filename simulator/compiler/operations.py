"""Compiled forms of what plain Python does with values: build, `evolve`, compare, and the primitives."""

import inspect
import operator
from typing import Any

import attrs
from numba.core import cgutils, types
from numba.core.imputils import lower_builtin
from numba.core.typing.templates import (
    AttributeTemplate,
    bound_function,
    infer_getattr,
    make_callable_template,
    signature,
)

from simulator.compiler.native import ValueType, template
from simulator.core import primitives


def register_constructor(typ: ValueType) -> None:
    """Numba folds keywords and defaults by `pysig`, and casts each argument to its field's type."""
    pysig = inspect.signature(typ.cls)

    def typer(*args: Any, **keywords: Any) -> Any:
        pysig.bind(*args, **keywords)
        return signature(typ, *typ.fields.values()).replace(pysig=pysig)

    template(typ.cls, typer)
    lower_builtin(typ.cls, types.VarArg(types.Any))(_build)


def _build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, args)


def _type_evolve(value: Any, /, **changes: Any) -> Any:
    if not isinstance(value, ValueType):
        return None
    names = ("value_", *changes)
    pysig = inspect.Signature([inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD) for name in names])
    return signature(value, value, *(value.fields[name] for name in changes)).replace(pysig=pysig)


def _evolve(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    value, *changes = args
    for name, change in zip(list(sig.pysig.parameters)[1:], changes, strict=True):
        value = builder.insert_value(value, change, sig.return_type.index(name))
    return value


template(attrs.evolve, _type_evolve)
lower_builtin(attrs.evolve, ValueType, types.VarArg(types.Any))(_evolve)


def _type_comparison(left: Any, right: Any) -> Any:
    """Either side may be optional, as in Python."""
    plain = {side.type if isinstance(side, types.Optional) else side for side in (left, right)}
    if len(plain) == 1 and isinstance(value := plain.pop(), ValueType):
        return signature(types.boolean, types.Optional(value), types.Optional(value))
    return None


def _equal(context: Any, builder: Any, typ: Any, left: Any, right: Any) -> Any:
    if isinstance(typ, types.Optional):
        left, right = (context.make_helper(builder, typ, side) for side in (left, right))
        same = builder.and_(left.valid, _equal(context, builder, typ.type, left.data, right.data))
        return builder.select(right.valid, same, builder.not_(left.valid))
    if isinstance(typ, ValueType | types.BaseTuple):
        same = cgutils.true_bit
        for index, part in enumerate(typ.fields.values() if isinstance(typ, ValueType) else typ):
            parts = (builder.extract_value(side, index) for side in (left, right))
            same = builder.and_(same, _equal(context, builder, part, *parts))
        return same
    if not isinstance(typ, types.Integer | types.Boolean):
        raise TypeError("compiled code cannot compare values that hold text or buffers; compare their other fields")
    return builder.icmp_signed("==", left, right)


def _values_equal(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return _equal(context, builder, sig.args[0], *args)


template(operator.eq, _type_comparison)
template(operator.ne, _type_comparison)
lower_builtin(operator.eq, types.Optional, types.Optional)(_values_equal)
lower_builtin(operator.ne, types.Optional, types.Optional)(
    lambda context, builder, sig, args: builder.not_(_values_equal(context, builder, sig, args))
)


@infer_getattr
class _EnumCall(AttributeTemplate):  # type: ignore[misc]
    """`Direction(n)` is just `n`, since fields hold members as words."""

    key = types.IntEnumClass

    def resolve___call__(self, enum: Any) -> Any:
        return types.Function(make_callable_template(key=enum, typer=lambda value: types.int64))


lower_builtin(types.IntEnumClass, types.Integer)(lambda context, builder, sig, args: args[0])


def _replaced(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    """A select for each word keeps the tuple in registers."""
    words, index, word = args
    for place in range(len(sig.return_type)):
        is_here = builder.icmp_signed("==", index, index.type(place))
        words = builder.insert_value(words, builder.select(is_here, word, builder.extract_value(words, place)), place)
    return words


_WORD = types.int64
template(primitives.replaced, lambda words, index, word: signature(words, words, _WORD, _WORD))
template(primitives.multiply_add, lambda left, right, addend: signature(_WORD, _WORD, _WORD, _WORD))
template(primitives.lowest_bit, lambda word: signature(_WORD, _WORD))
lower_builtin(primitives.replaced, types.UniTuple, _WORD, _WORD)(_replaced)
lower_builtin(primitives.multiply_add, _WORD, _WORD, _WORD)(
    lambda context, builder, sig, args: builder.add(builder.mul(args[0], args[1]), args[2])  # LLVM's own wrap around
)
lower_builtin(primitives.lowest_bit, _WORD)(
    lambda context, builder, sig, args: builder.cttz(args[0], cgutils.false_bit)
)


@infer_getattr
class _BitCount(AttributeTemplate):  # type: ignore[misc]
    """`word.bit_count()`, for a word that is not negative."""

    key = types.Integer

    @bound_function("int.bit_count")  # type: ignore[untyped-decorator]
    def resolve_bit_count(self, word: Any, args: Any, keywords: Any) -> Any:
        return signature(_WORD)


lower_builtin("int.bit_count", _WORD)(lambda context, builder, sig, args: builder.ctpop(args[0]))
