"""Digests of code as it is loaded, with the constants, functions and classes that it reaches.

The files on disk may have changed since they were imported, so they cannot stand for what a process runs.
"""

import dis
import hashlib
import os
import sys
from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum, EnumType
from functools import cache, lru_cache, partial
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType, LazyImportType, MethodType, ModuleType
from typing import Any

import attrs

from simulator.compiler.errors import CompileError
from simulator.compiler.shapes import Record, record_of
from simulator.core.bytecode import codes_in, codes_of_source

_DEPENDENCIES = {"attr", "attrs", "cattrs", "llvmlite", "msgspec", "numba", "numpy"}
_STANDARD_FOLDER = f"{Path(dis.__file__).parent}{os.sep}"
_CHANGING = (list, dict, set)


def compiled_digest(*roots: object) -> str:
    """Of all that decides machine code. Names, comments and the defaults of a player's fields do not."""
    return _Walk(is_portable=False).digest(roots)


def portable_digest(*roots: object) -> str:
    """Of all that decides play, the same on every Python and wherever the code is installed."""
    return _Walk(is_portable=True).digest(roots)


def source_digest(modules: Iterable[str]) -> str:
    """Of the files of these modules and packages, as they are now."""
    digest = hashlib.sha256()
    for name in sorted(set(modules)):
        path = Path(str(import_module(name).__file__))
        for file in sorted(path.parent.rglob("*.py")) if path.name == "__init__.py" else [path]:
            digest.update(f"{name}/{file.relative_to(path.parent).as_posix()}\0{file.read_text('utf-8')}\0".encode())
    return digest.hexdigest()


class _Walk:
    def __init__(self, is_portable: bool) -> None:
        self._is_portable = is_portable
        self._numbers: dict[int, tuple[int, object]] = {}

    def digest(self, roots: Iterable[object]) -> str:
        digest, waiting = hashlib.sha256(), list(roots)
        while waiting:
            kind, parts = self._split(waiting.pop())
            digest.update(f"{len(kind)} {len(parts)} {kind}".encode(errors="surrogatepass"))
            waiting += parts
        return digest.hexdigest()[:32]

    def _split(self, thing: Any) -> tuple[str, list[Any]]:
        """What a thing is in itself, and what it is made of."""
        if isinstance(thing, Enum):
            return "member", [type(thing), thing.value]
        if isinstance(thing, int):
            return f"{type(thing).__name__} {thing:x}", []
        if thing is None or isinstance(thing, float | str | bytes | bytearray | array | range | slice):
            return ascii(thing), []
        if isinstance(thing, tuple):
            return "tuple", [*thing] if type(thing) is tuple else [*thing, type(thing)]
        if isinstance(thing, frozenset | set):
            return "set", sorted(_Walk(self._is_portable).digest([item]) for item in thing)
        if isinstance(thing, CodeType):
            return self._code(thing)
        if attrs.has(type(thing)) and attrs.inspect(type(thing)).is_frozen and not isinstance(thing, Record):
            return "value", [type(thing), *(getattr(thing, field.name, None) for field in attrs.fields(type(thing)))]
        if isinstance(thing, type | FunctionType) and is_library(thing.__module__):
            return f"library {thing.__name__}", [getattr(thing, "__wrapped__", None)]
        if id(thing) in self._numbers:
            return f"again {self._numbers[id(thing)][0]}", []
        self._numbers[id(thing)] = len(self._numbers), thing
        if isinstance(thing, FunctionType):
            return "function", [thing.__code__, thing.__defaults__, thing.__kwdefaults__, *self._named_by(thing)]
        return ("class", [*self._members(thing)]) if isinstance(thing, type) else self._object(thing)

    def _code(self, code: CodeType) -> tuple[str, list[Any]]:
        if self._is_portable and (source := _source_of(code)):
            return f"{code.co_qualname} of {source}", []
        counts = code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount, code.co_flags
        return "code", [
            code.co_code,
            code.co_exceptiontable,
            code.co_names,
            code.co_varnames,
            counts,
            *_constants_in(code),
        ]

    def _named_by(self, function: FunctionType) -> Iterator[object]:
        uses, scope = _names_in(function.__code__), function.__globals__
        attributes = sorted(name for is_global, name in uses if not is_global)
        found = [(name, looked_up(scope, name)) for is_global, name in sorted(uses) if is_global and name in scope]
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # an empty one
                found.append(("CELL", cell.cell_contents))
        modules = set()
        for name, value in found:
            if isinstance(value, ModuleType) and value not in modules and not is_library(value.__name__):
                modules.add(value)
                for each in attributes:
                    with suppress(Exception):  # `getattr`, since a lazy submodule is not in the package's dict
                        found.append((each, getattr(value, each)))
            # A table that is private or in lower case is taken for a cache, which fills as the code runs.
            is_constant = not isinstance(value, _CHANGING) or (name.isupper() and not name.startswith("_"))
            yield name, value if is_constant else None

    def _members(self, cls: type) -> Iterator[object]:
        yield cls.__bases__
        if isinstance(cls, EnumType):
            yield tuple((name, member.value) for name, member in cls.__members__.items())  # type: ignore[var-annotated]
        if attrs.has(cls):
            facts = attrs.inspect(cls)
            yield facts.is_frozen, facts.added_eq, facts.added_init
            for field in attrs.fields(cls):
                default = field.default if self._is_portable or facts.is_frozen else None
                hooks = field.converter, field.validator, field.on_setattr, field.eq_key
                yield field.name, field.alias, field.init, field.kw_only, field.eq, default, hooks
            with suppress(CompileError):
                yield record_of(cls, {}).fields
        for name, member in sorted(vars(cls).items()):
            if name == "__annotate_func__":  # it holds the class's annotations, and its whole body
                continue
            is_written = isinstance(member, FunctionType) and not member.__code__.co_filename.startswith("<attrs")
            is_special = name.startswith("__") and name.endswith("__") and name.islower()
            is_bookkeeping = is_special or (name.startswith("_") and isinstance(cls, EnumType))
            if (is_written and not is_library(member.__globals__.get("__name__"))) or not is_bookkeeping:
                yield name, member

    def _object(self, thing: Any) -> tuple[str, list[Any]]:
        match thing:
            case list():
                return "list", list(thing)
            case dict() | frozendict():
                return "dict", list(thing.items())
            case property():
                return "property", [thing.fget]
            case MethodType():
                return "method", [thing.__func__, thing.__self__]
            case partial():
                return "partial", [thing.func, thing.args, thing.keywords]
            case staticmethod() | classmethod():
                return type(thing).__name__, [thing.__func__]
            case ModuleType():
                return f"module {thing.__name__}" if is_library(thing.__name__) else "module", []
        if isinstance(thing, attrs.Factory):  # type: ignore[arg-type]
            return "factory", [thing.factory]
        if attrs.has(type(thing)):
            return "instance", [type(thing), *(getattr(thing, field.name, None) for field in attrs.fields(type(thing)))]
        if is_library(type(thing).__module__):
            content = thing.tobytes() if type(thing).__name__ == "ndarray" else getattr(thing, "__wrapped__", None)
            return f"library {getattr(thing, '__name__', '') if callable(thing) else ''}", [content]
        return "instance", [type(thing), *sorted(getattr(thing, "__dict__", {}).items())]


def looked_up(scope: dict[str, Any], name: str) -> object:
    """A lazy import is carried out, as by its first use, since Numba too reads the scope as a plain dict."""
    if isinstance(scope.get(name), LazyImportType):
        with suppress(Exception):  # it fails again where it is used
            scope[name] = scope[name].resolve()
    return scope.get(name)


def is_library(module: str | None) -> bool:
    """A user's own file may have the name of a standard module, such as `turtle` or `profile`."""
    name = (module or "").partition(".")[0]
    if name not in sys.stdlib_module_names or name not in sys.modules:
        return name in _DEPENDENCIES
    file = getattr(sys.modules[name], "__file__", None) or ""
    return file.startswith(_STANDARD_FOLDER) or not file.endswith(".py")


@lru_cache(4096)
def _names_in(code: CodeType) -> set[tuple[bool, str]]:
    """Each name, and whether it is a global's rather than an attribute's."""
    instructions = (each for inner in codes_in(code) for each in dis.get_instructions(inner))
    return {(each.opname == "LOAD_GLOBAL", each.argval) for each in instructions if each.opcode in dis.hasname}


@lru_cache(4096)
def _constants_in(code: CodeType) -> list[object]:
    """Those that it uses, which leaves out its docstring."""
    return [code.co_consts[each.arg or 0] for each in dis.get_instructions(code) if each.opcode in dis.hasconst]


def _source_of(code: CodeType) -> str | None:
    """A digest of the code's file, if the file still gives this very code. Bytecode differs between Pythons."""
    try:
        digest, codes = _compiled(Path(code.co_filename).read_bytes())
    except OSError, SyntaxError, ValueError:
        return None
    return digest if code in codes else None


@cache
def _compiled(source: bytes) -> tuple[str, set[CodeType]]:
    return hashlib.sha256(source.replace(b"\r\n", b"\n")).hexdigest(), codes_of_source(source)
