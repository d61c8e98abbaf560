"""Checks of what a Python program passes in. NumPy's numbers, flags and arrays count as Python's own."""

from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from simulator.core.errors import InputError, quoted

AnyPath = str | PathLike[str]


def plain(number: Any) -> Any:
    """NumPy's numbers as Python's. Anything else is left for the checks of range to refuse."""
    if type(number) is bool or not isinstance(number, Real):
        return number
    return int(number) if isinstance(number, Integral) else float(number)


def text(name: str, value: object) -> str:
    if not isinstance(value, str) or not (value.isascii() or value.encode(errors="ignore").decode() == value):
        raise wrong(name, "text", value)
    return str(value)


def name_or_path(name: str, value: object) -> str:
    found = fspath(value) if isinstance(value, PathLike) else value
    if not isinstance(found, str) or not found or "\0" in found:
        raise wrong(name, "a name or a path", value)
    return str(found)


def path(name: str, value: object) -> Path:
    return Path(name_or_path(name, value))


def flag(name: str, value: object) -> bool:
    """Text such as "no" would count as true."""
    if not (value is None or (isinstance(value, Integral) and int(value) in (0, 1)) or type(value).__name__ == "bool"):
        raise wrong(name, "True or False", value)
    return bool(value)


def player(name: str, value: object) -> str | type | None:
    if value is None or isinstance(value, type):
        return value
    if not isinstance(value, str) or "\0" in value:
        raise wrong(name, "a player's name or a class", value)
    return str(value)


def sequence(name: str, value: object) -> Iterable[Any]:
    if not _is_many(value):
        raise wrong(name, "a list", value)
    assert isinstance(value, Iterable)
    return value


def one_or_many(value: Any) -> list[Any]:
    return list(value) if _is_many(value) else [] if value is None else [value]


def wrong(name: str, kind: str, value: object) -> InputError:
    return InputError(f"{name} must be {kind}, not {quoted(value)}")


def _is_many(value: object) -> bool:
    """An array without dimensions only claims to be iterable."""
    is_one = isinstance(value, str | bytes | type | Mapping) or getattr(value, "ndim", None) == 0
    return isinstance(value, Iterable) and not is_one


def options(given: dict[str, object]) -> dict[str, object]:
    """A game's own keywords, without those that are left to their defaults."""
    return {name: plain(value) for name, value in given.items() if value is not None}
