"""Turns parsed JSON or TOML into attrs classes, and refuses whatever would need a guess."""

from typing import Any, get_args, get_origin

import attrs
import cattrs
from cattrs.errors import ClassValidationError, ForbiddenExtraKeysError, IterableValidationError

from simulator.core.errors import InputError, quoted, unknown

_KINDS = {int: "a whole number", float: "a number", str: "text", bool: "true or false", list: "a list", dict: "a table"}


def expect(value: Any, kind: type) -> Any:
    if type(value) is not kind and (type(value), kind) != (int, float):
        raise InputError(f"must be {_KINDS[kind]}, not {quoted(value)}")
    return value


def _guarded(shape: type, factory: Any, converter: cattrs.Converter) -> Any:
    def make_hook(cls: type) -> Any:
        hook = factory(cls, converter)
        return lambda value, cls: hook(expect(value, shape), cls)

    return make_hook


def _is_table(cls: Any) -> bool:
    return get_origin(cls) is dict


def _is_tuple_of_any_length(cls: Any) -> bool:
    return get_origin(cls) is tuple and get_args(cls)[-1] is ...


def strict_converter(omit_if_default: bool = False) -> cattrs.Converter:
    made = cattrs.Converter(forbid_extra_keys=True, omit_if_default=omit_if_default)
    for kind in (int, float, str, bool):
        made.register_structure_hook(kind, expect)
    # Left alone, cattrs takes a string for a list of its letters, and a list for a table.
    for applies, shape, factory in (
        (attrs.has, dict, cattrs.gen.make_dict_structure_fn),
        (_is_table, dict, cattrs.cols.mapping_structure_factory),
        (_is_tuple_of_any_length, list, cattrs.cols.homogenous_tuple_structure_factory),
    ):
        made.register_structure_hook_factory(applies, _guarded(shape, factory, made))
    return made


converter = strict_converter()


def structure[T](data: object, cls: type[T], using: cattrs.Converter = converter) -> T:
    try:
        return using.structure(data, cls)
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
