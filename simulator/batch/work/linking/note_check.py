"""Reads a bot's `note()` for a change to its fields. Compiled play calls no `note()`, and would go another way."""

import ast
import inspect
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from types import FunctionType

import attrs

from simulator.compiler.digest import is_library, looked_up
from simulator.compiler.errors import CompileError
from simulator.compiler.shapes import BoundedList, Buffer, Maybe, Opaque, Record, Shape, Table
from simulator.core.buffers import is_scratch

_CHANGING_A_LIST = {"append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort"}
_UNKNOWN = Opaque()  # whatever is no part of the bot, or a part that compiled code does not read


def check_note(bot: Record) -> None:
    note = getattr(bot.cls, "note", None)
    for target, function in _Reader(note, [bot], set()).changes() if isinstance(note, FunctionType) else ():
        cause = f"changes {target}, in {function.__qualname__}, and compiled play calls no note()"
        raise CompileError(f"{bot.cls.__name__}.note {cause}; make that change in hear()")


@cache
def _without_fields(cls: type) -> Record:
    """Scratch may change freely, but its methods may be handed other parts."""
    return Record(cls, (), is_value=False)


class _Reader:
    """Follows the parts of the bot through one function, and into those that it calls."""

    def __init__(self, function: FunctionType, arguments: Sequence[Shape], read: set[object]) -> None:
        self._function, self._read = function, read
        self._variables = dict(zip(function.__code__.co_varnames, arguments, strict=False))
        self._self = arguments[0]

    def changes(self) -> Iterator[tuple[str, FunctionType]]:
        nodes = self._nodes()
        for node in nodes:
            match node:
                case ast.Assign([ast.Name(name)], value) | ast.NamedExpr(ast.Name(name), value):
                    self._variables.setdefault(name, self._shape(value))
                case ast.For(ast.Name(name), items):
                    self._variables.setdefault(name, self._shape(ast.Subscript(items, items)))
        for node in nodes:
            match node:
                case ast.Attribute(ctx=ast.Store()) if self._shape(node) != _UNKNOWN:
                    yield ast.unparse(node), self._function
                case ast.Subscript(owner, ctx=ast.Store() | ast.Del()) if self._is_sequence(owner):
                    yield ast.unparse(owner), self._function
                case ast.Attribute(owner, name) if name in _CHANGING_A_LIST and self._is_sequence(owner):
                    yield ast.unparse(owner), self._function
                case ast.Attribute() | ast.Call():
                    yield from self._changes_by_call(node)

    def _nodes(self) -> list[ast.AST]:
        with suppress(OSError, SyntaxError):  # a function may come without its source
            source = inspect.getsource(self._function)
            return list(ast.walk(ast.parse(f"if True:\n{source}" if source[0].isspace() else source)))
        return []

    def _changes_by_call(self, node: ast.Attribute | ast.Call) -> Iterator[tuple[str, FunctionType]]:
        named, given = (node.func, node.args) if isinstance(node, ast.Call) else (node, [])
        callee, arguments = self._callee(named, [*map(self._shape, given)])
        callee = callee.fget if isinstance(callee, property) else callee
        is_given_a_part = any(each != _UNKNOWN for each in arguments)
        if isinstance(callee, FunctionType) and is_given_a_part and (callee, *arguments) not in self._read:
            self._read.add((callee, *arguments))
            if not is_library(callee.__module__):
                yield from _Reader(callee, arguments, self._read).changes()

    def _callee(self, node: ast.expr, arguments: list[Shape]) -> tuple[object, list[Shape]]:
        scope = self._function.__globals__
        match node:
            case ast.Attribute(ast.Call(ast.Name("super")), name) if isinstance(self._self, Record):
                own = inspect.getclosurevars(self._function).nonlocals.get("__class__")
                bases = self._self.cls.__mro__
                later = bases[bases.index(own) + 1 :] if own in bases else ()
                return next((vars(each)[name] for each in later if name in vars(each)), None), [self._self, *arguments]
            case ast.Attribute(owner, name) if isinstance(shape := self._shape(owner), Record):
                return inspect.getattr_static(shape.cls, name, None), [shape, *arguments]
            case ast.Attribute(ast.Name(owner), name):
                return getattr(looked_up(scope, owner), name, None), arguments
            case ast.Name(name):
                return looked_up(scope, name), arguments
        return None, []

    def _is_sequence(self, node: ast.expr) -> bool:
        return isinstance(self._shape(node), BoundedList | Buffer)

    def _shape(self, node: ast.expr) -> Shape:
        shape: Shape = _UNKNOWN
        match node:
            case ast.Name(name):
                shape = self._variables.get(name, _UNKNOWN)
            case ast.Attribute(owner, name) if isinstance(record := self._shape(owner), Record):
                shape = dict(record.fields).get(name, _UNKNOWN)
                if shape != _UNKNOWN and is_scratch(attrs.fields_dict(record.cls)[name].default):
                    shape = _without_fields(shape.cls) if isinstance(shape, Record) else _UNKNOWN
            case ast.Subscript(owner, index) if isinstance(items := self._shape(owner), Table | BoundedList):
                shape = _UNKNOWN if isinstance(index, ast.Slice) else items.item
        return shape.inner if isinstance(shape, Maybe) else shape
