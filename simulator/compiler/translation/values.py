"""Attrs instances in compiled code: their fields, and how frozen ones are built."""

import inspect
from functools import cache
from typing import Any, Generic

import attrs
from numba.core import cgutils, types
from numba.core.imputils import lower_builtin, lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr, signature

from simulator.compiler.shapes import record_of
from simulator.compiler.translation.constants import emit_constant, type_of_constant
from simulator.compiler.translation.emitting import Code, Operation, Rule, present, refusal, template
from simulator.compiler.translation.native import (
    RecordType,
    ReferenceType,
    ValueType,
    check_fit,
    numba_type,
    words_for,
)

# Fields


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = RecordType

    def generic_resolve(self, typ: RecordType, name: str) -> Any:
        return typ.fields.get(name)


@lower_getattr_generic(RecordType)  # type: ignore[untyped-decorator]
def _read_field(context: Any, builder: Any, typ: RecordType, record: Any, name: str) -> Any:
    if isinstance(typ, ValueType):
        return builder.extract_value(record, typ.index(name))
    return context.unpack_value(builder, typ.fields[name], cgutils.gep_inbounds(builder, record, 0, typ.index(name)))


@cache
def field_setter(name: str) -> Any:
    def rule(owner: Any, given: Any) -> Rule:
        typ = present(owner)
        if not (isinstance(typ, ReferenceType) and name in typ.fields):
            raise refusal(f"{words_for(typ)} has no field {name} that can be set; declare it in a @define class")
        field, wanted = attrs.fields_dict(typ.cls)[name], typ.fields[name]
        if field.converter or field.validator or field.on_setattr or _has_own(typ.cls, "__setattr__"):
            raise refusal(f"setting {name} runs a converter or a validator; check it in __attrs_post_init__ instead")
        check_fit(given, wanted, f"{typ.cls.__name__}.{name}")

        def emit(code: Code, record: Any, value: Any) -> None:
            slot = cgutils.gep_inbounds(code.builder, record, 0, typ.index(name))
            code.context.pack_value(code.builder, wanted, value, slot)

        return Rule(types.none, (typ, wanted), emit)

    return Operation(rule)


def _has_own(cls: type, method: str) -> bool:
    module = getattr(getattr(cls, method), "__globals__", {}).get("__name__", "attr")
    return bool(module.partition(".")[0] != "attr")


# Building


def _check_constructor(cls: type) -> None:
    has_hooks = hasattr(cls, "__attrs_post_init__") or hasattr(cls, "__attrs_pre_init__")
    if has_hooks or not attrs.inspect(cls).added_init or Generic in cls.__mro__:
        raise refusal(f"{cls.__name__}() runs code of its own, or is generic; use a plain @frozen class")
    for field in attrs.fields(cls):
        if field.converter or field.validator or not field.init or isinstance(field.default, attrs.Factory):  # type: ignore[arg-type]
            raise refusal(f"{cls.__name__}() must compute or check its field {field.name}; give it a plain default")


def _taking(result: Any, wanted: dict[str, Any]) -> Any:
    """A signature that remembers the names of the arguments, in the order given. Numba casts each to its type."""
    parameters = [inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD) for name in wanted]
    return signature(result, *wanted.values()).replace(pysig=inspect.Signature(parameters))


@cache
def register_constructor(cls: type) -> None:
    _check_constructor(cls)
    typ, fields = numba_type(record_of(cls, {})), {field.alias: field for field in attrs.fields(cls)}

    def typer(*args: Any, **keywords: Any) -> Any:
        try:
            given = inspect.signature(cls).bind(*args, **keywords).arguments
        except TypeError as error:
            raise refusal(f"{cls.__name__}(): {error}") from None
        for alias, field in fields.items():
            argument = given[alias] if alias in given else type_of_constant(field.default)
            check_fit(argument, typ.fields[field.name], f"{cls.__name__}.{field.name}")
        return _taking(typ, {alias: typ.fields[fields[alias].name] for alias in given})

    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        given, code = dict(zip(sig.pysig.parameters, args, strict=True)), Code(context, builder)
        values = [
            given[alias] if alias in given else emit_constant(code, typ.fields[field.name], field.default)
            for alias, field in fields.items()
        ]
        return cgutils.make_anonymous_struct(builder, values)

    template(cls, typer)
    lower_builtin(cls, types.VarArg(types.Any))(build)


def _type_evolve(value: Any, /, **changes: Any) -> Any:
    value = present(value)
    if not isinstance(value, ValueType) or not changes.keys() <= value.fields.keys():
        raise refusal("evolve() compiles for a @frozen class and its own fields")
    _check_constructor(value.cls)
    for name, change in changes.items():
        check_fit(change, value.fields[name], f"{value.cls.__name__}.{name}")
    return _taking(value, {"value_": value} | {name: value.fields[name] for name in changes})


def _evolve(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    value, *changes = args
    for name, change in zip(list(sig.pysig.parameters)[1:], changes, strict=True):
        value = builder.insert_value(value, change, sig.return_type.index(name))
    return value


template(attrs.evolve, _type_evolve)
lower_builtin(attrs.evolve, ValueType, types.VarArg(types.Any))(_evolve)
