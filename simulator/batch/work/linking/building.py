"""Compiles a user's class. This runs in the inspector's process, which alone imports the user's file."""

import ctypes
import operator
import re
from collections.abc import Iterator
from functools import cache, reduce
from pathlib import Path
from typing import Any

import attrs
from attrs import frozen

from simulator.batch.work.linking.checks import check_form, check_instances
from simulator.batch.work.linking.linked_bot import (
    BotMemory,
    LinkedBot,
    NothingToWipe,
    SelfWiping,
    server_of,
)
from simulator.batch.work.linking.note_check import check_note
from simulator.compiler.digest import compiled_digest
from simulator.compiler.errors import CompileError
from simulator.compiler.image import Image, image_of
from simulator.compiler.kernel import Kernel
from simulator.compiler.memory import NativeStruct
from simulator.compiler.shapes import check_fields, record_of
from simulator.core.errors import Note
from simulator.core.game import AnyGame
from simulator.core.registry import find_game
from simulator.match.loop import samples_of
from simulator.players.parameters import constructed
from simulator.players.specs import PythonSpec
lazy from simulator.compiler.machine_code import target


@frozen(eq=False)
class Build:
    object_file: bytes
    image: Image
    interface: str
    cache_problem: str | None


def message_types(game: AnyGame) -> dict[object, object]:
    return {"Event": type(game.vocabulary.invalid), "Reply": type(samples_of(game)[2])}


def interface_of(game: AnyGame) -> str:
    """A digest of what two kernels must agree on, if one is to call the other."""
    return compiled_digest(record_of(LinkedBot, message_types(game)), target())


def build(game: str, worthwhile: frozenset[str], cls: Any, spec: PythonSpec, note: Note) -> Build | str | None:
    """Or else why it does not compile. None if it is not compiled yet, and its label is not among the `worthwhile`."""
    if getattr(cls, "compiles", True) is False:
        return None
    try:
        check_form(cls, spec.class_name)
        bot, other, shape = constructed(cls, spec.parameters), constructed(cls, spec.parameters), record_of(cls, {})
        check_fields(bot, shape)
        check_fields(other, shape)
        check_instances(bot, other, shape)
        check_note(shape)
        parts = {id(part): part for part in _self_wiping(bot, set())}.values()
        kinds = tuple(dict.fromkeys([NothingToWipe, *map(type, parts)]))
        kernel, interface = _kernel_of(game, cls, kinds, f"{game} {spec.path} {spec.class_name}")
        if not kernel.is_ready:
            if spec.label not in worthwhile:
                return None
            note(f"Compiling {spec.class_name}. That takes some seconds, and is needed only after an edit.")
        memory = NativeStruct(BotMemory(bot, tuple(parts)), record_of(BotMemory, _bindings(cls, kinds)), {})
        wiped = {ctypes.addressof(buffer) for part in parts for buffer in _lazy_buffers(part)}
        return Build(kernel.object_file(), image_of(memory, wiped), interface, kernel.cache_problem)
    except CompileError as error:
        return _located(str(error), spec)


def _located(cause: str, spec: PythonSpec) -> str:
    """A fault of a class, a field or an answer comes without a line, so that is looked up in the source."""
    cause = re.sub(r"LinkedBot.event takes (.*);.*", rf"{spec.class_name}.act must give \1; return one", cause)
    if named := re.match(r"(\w+)(?:\.(\w+))? ", cause):
        member = rf"(?s:.*?)^ +(?:def )?{named[2]}\b" if named[2] else ""
        if found := re.search(rf"^ *class {named[1]}\b{member}", spec.source, re.MULTILINE):
            line = spec.source.count("\n", 0, found.end()) + 1
            return f"{Path(spec.path).name}, line {line}: {cause}"
    return cause


def _bindings(cls: type, kinds: tuple[type, ...]) -> dict[object, object]:
    return {"Bot": cls, SelfWiping: reduce(operator.or_, kinds), "Memory": BotMemory}


@cache
def _kernel_of(name: str, cls: type, kinds: tuple[type, ...], owner: str) -> tuple[Kernel, str]:
    game = find_game(name)
    bindings = message_types(game) | _bindings(cls, kinds)
    return Kernel(server_of(game.vocabulary.invalid.code), LinkedBot, bindings, owner, True), interface_of(game)


def _self_wiping(value: Any, seen: set[int]) -> Iterator[Any]:
    if isinstance(value, tuple | list):
        for item in value:
            yield from _self_wiping(item, seen)
    elif attrs.has(type(value)) and id(value) not in seen:
        seen.add(id(value))
        if hasattr(value, "wipe") and _lazy_buffers(value) and not attrs.inspect(type(value)).is_frozen:
            yield value
        yield from _self_wiping(_field_values(value), seen)


def _lazy_buffers(value: Any) -> list[Any]:
    return [each for each in _field_values(value) if isinstance(each, ctypes.Array)]


def _field_values(value: Any) -> list[Any]:
    return [getattr(value, field.name, None) for field in attrs.fields(type(value))]
