"""A player's parameters, as in `Bot(caution=3)`. They are kept as text, and are literals that are never evaluated."""

import ast
import inspect
import types
import typing
import warnings
from annotationlib import Format
from array import array
from collections.abc import Callable
from enum import Enum
from itertools import product
from math import prod
from typing import Any, Literal, get_args, get_origin

from simulator.core import limits
from simulator.core.errors import InputError, as_typed, quoted, unknown

MOST_CHARACTERS = 10_000
_WORDS = {bool: "True or False", int: "a whole number", float: "a number", str: "text in quotes", type(None): "None"}
_EMPTY = inspect.Parameter.empty


def sweep(text: str) -> list[tuple[str, str]]:
    """For each combination of the values in the lists: all the parameters, and just those that were swept."""
    keywords = _keywords(text)
    choices = [node.elts if isinstance(node, ast.List) else [node] for node in keywords.values()]
    for name, nodes in zip(keywords, choices, strict=True):
        if not nodes:
            raise InputError(f"{name}=[] leaves nothing to play")
    if prod(map(len, choices)) > limits.ALTERNATIVES:
        raise InputError(f"the sweep has more than the limit of {limits.ALTERNATIVES:,} players")
    swept = [name for name, node in keywords.items() if isinstance(node, ast.List)]
    written = [
        [f"{name}={as_typed(ast.unparse(node))}" for node in nodes]
        for name, nodes in zip(keywords, choices, strict=True)
    ]
    for each in written:
        if twice := next((text for text in each if each.count(text) > 1), None):
            raise InputError(f"the sweep has {twice} twice")
    return [
        (", ".join(chosen), ", ".join(text for text in chosen if text.partition("=")[0] in swept))
        for chosen in product(*written)
    ]


def values_of(parameters: str) -> dict[str, Any]:
    return {name: ast.literal_eval(node) for name, node in _keywords(parameters).items()}


def _keywords(text: str) -> dict[str, ast.expr]:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"the parameters are longer than the limit of {MOST_CHARACTERS:,} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            call = ast.parse(f"player({text}\n)", mode="eval").body
    except SyntaxError, ValueError, RecursionError, MemoryError:
        call = None
    if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)) or call.args:
        raise InputError(f"parameters are written NAME=VALUE, with commas between, not {quoted(text)}")
    keywords: dict[str, ast.expr] = {}
    for keyword in call.keywords:
        if keyword.arg is None or keyword.arg in keywords:
            raise InputError(f"each parameter needs a name of its own, unlike in {quoted(text)}")
        try:
            ast.literal_eval(keyword.value)
            ast.unparse(keyword.value)
        except ValueError, TypeError, RecursionError:
            kinds = "a number, True, False, None, text in quotes, or a list of them"
            given = ast.get_source_segment(f"player({text}\n)", keyword.value)
            raise InputError(f"{keyword.arg} must be {kinds}, not {quoted(given)}") from None
        keywords[keyword.arg] = keyword.value
    return keywords


def constructed[T](cls: Callable[..., T], parameters: str) -> T:
    """A player of the typed form. If it will not take the parameters, that is their fault."""
    if not parameters:
        return cls()
    values = checked_values(cls, parameters)
    try:
        return cls(**values)
    except Exception as error:
        raise InputError(f"cannot take {parameters}: {error.args[0] if error.args else type(error).__name__}") from None


def checked_values(cls: Callable[..., Any], parameters: str, after_briefing: bool = False) -> dict[str, Any]:
    """The keyword arguments, held against the names and types of the constructor."""
    values = values_of(parameters)
    taken = list(inspect.signature(cls, annotation_format=Format.FORWARDREF).parameters.values())[int(after_briefing) :]
    named = {each.name: each for each in taken if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)}
    hints = {name: _hint(cls, each) for name, each in named.items()}
    for name, value in values.items():
        if name in named and _is_settable(hints[name]):
            if not _fits(value, hints[name]):
                raise InputError(f"{name} must be {_words_for(hints[name])}, not {quoted(value)}")
            if isinstance(hints[name], type) and issubclass(hints[name], Enum):
                values[name] = hints[name](value)
        elif name in named or not any(each.kind is each.VAR_KEYWORD for each in taken):
            names = [each for each in named if _is_settable(hints[each])]
            raise unknown("parameter", name, names) if names else InputError(f"unknown parameter {name!r}; it has none")
    for name, each in named.items():
        if each.default is _EMPTY and name not in values:
            raise InputError(f"the parameter {name} has no default, and needs a value")
    return values


def _hint(cls: Any, parameter: inspect.Parameter) -> Any:
    """Without an annotation, the default shows at least whether a number is meant."""
    if parameter.annotation is _EMPTY:
        return {bool: bool, int: float, float: float, str: str}.get(type(parameter.default), Any)
    holder = types.SimpleNamespace(__annotations__={"hint": parameter.annotation})
    try:
        hint = typing.get_type_hints(holder, getattr(cls.__init__, "__globals__", {}))["hint"]
        while isinstance(hint, typing.TypeAliasType):
            hint = hint.__value__
        return hint
    except Exception:  # an annotation may be any text
        return Any


def _is_settable(hint: Any) -> bool:
    """No literal gives a buffer or an object, such as a bot's memory."""
    return not hasattr(hint, "__attrs_attrs__") and hint not in (array, bytearray)


def _fits(value: Any, hint: Any) -> bool:
    origin, arguments = get_origin(hint) or hint, get_args(hint)
    if origin is typing.Union:
        return any(_fits(value, option) for option in arguments)
    if origin is Literal:
        return value in arguments
    if origin is tuple and arguments and arguments[-1] is not ...:
        return type(value) is tuple and len(value) == len(arguments) and all(map(_fits, value, arguments, strict=True))
    if origin in (tuple, list):
        return type(value) is origin and all(_fits(item, arguments[0]) for item in value if arguments)
    if isinstance(hint, type) and issubclass(hint, Enum):
        return any(type(value) is type(member.value) and value == member.value for member in hint)
    return hint not in _WORDS or type(value) is hint or (hint is float and type(value) is int)


def _words_for(hint: Any) -> str:
    if get_origin(hint) is typing.Union:
        return " or ".join(map(_words_for, get_args(hint)))
    if get_origin(hint) is Literal or (isinstance(hint, type) and issubclass(hint, Enum)):
        return "one of " + ", ".join(map(repr, get_args(hint) or [member.value for member in hint]))
    if (get_origin(hint) or hint) is list:
        return "a list, written inside the list of a sweep, as in [[1, 2]]"
    return _WORDS.get(hint) or f"a {hint.__name__ if isinstance(hint, type) else hint}"
