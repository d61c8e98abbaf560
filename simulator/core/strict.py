"""Turns parsed JSON or TOML into attrs classes, and refuses whatever would need a guess."""

from typing import Any, TypeVar, get_args, get_origin

import attrs
import cattrs
from cattrs.errors import ClassValidationError, ForbiddenExtraKeysError, IterableValidationError

from simulator.core.errors import InputError, quoted, unknown

T = TypeVar("T")

_KINDS = {int: "a whole number", float: "a number", str: "text", bool: "true or false", list: "a list", dict: "a table"}

converter = cattrs.Converter(forbid_extra_keys=True)


def expect(value: Any, kind: type) -> Any:
    if type(value) is not kind and (type(value), kind) != (int, float):
        raise InputError(f"must be {_KINDS[kind]}, not {quoted(value)}")
    return value


def _guarded(shape: type, hook: Any) -> Any:
    return lambda value, cls: hook(expect(value, shape), cls)


def _is_table(cls: Any) -> bool:
    return get_origin(cls) is dict


def _is_tuple_of_any_length(cls: Any) -> bool:
    return get_origin(cls) is tuple and get_args(cls)[-1] is ...


for _kind in (int, float, str, bool):
    converter.register_structure_hook(_kind, expect)
# Left alone, cattrs takes a string for a list of its letters, and a list for a table.
converter.register_structure_hook_factory(
    attrs.has, lambda cls: _guarded(dict, cattrs.gen.make_dict_structure_fn(cls, converter))
)
converter.register_structure_hook_factory(
    _is_table,
    lambda cls: _guarded(dict, cattrs.cols.mapping_structure_factory(cls, converter)),
)
converter.register_structure_hook_factory(
    _is_tuple_of_any_length,
    lambda cls: _guarded(list, cattrs.cols.homogenous_tuple_structure_factory(cls, converter)),
)


def structure(data: object, cls: type[T]) -> T:
    try:
        return converter.structure(data, cls)
    except cattrs.BaseValidationError as group:
        raise _first_fault(group, "") from None


def _first_fault(error: BaseException, path: str) -> InputError:
    if isinstance(error, ClassValidationError | IterableValidationError):
        located, unlocated = error.group_exceptions()
        if unlocated:  # an unknown key explains a missing one, so it goes first
            return _first_fault(unlocated[0], path)
        inner, note = located[0]
        step = f".{note.name}" if isinstance(error, ClassValidationError) else _index(note.index)  # type: ignore[union-attr]
        return _first_fault(inner, path + step)
    if isinstance(error, ForbiddenExtraKeysError):
        keys = [field.name for field in attrs.fields(error.cl) if field.init]
        error = unknown("key", min(error.extra_fields), keys)
    cause = "is missing" if isinstance(error, KeyError) else str(error)
    return InputError(f"{path.lstrip('.')}: {cause}" if path else cause)


def _index(index: object) -> str:
    return f"[{index + 1}]" if isinstance(index, int) else f".{index}"
