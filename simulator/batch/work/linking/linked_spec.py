"""A user's typed bot once it is compiled, as a player that a batch can seat."""

import threading
from array import array
from collections.abc import Collection, Sequence
from functools import cache, lru_cache, partial
from typing import Any

from attrs import frozen

from simulator.batch.work.kernels import cache_warning
from simulator.batch.work.linking.building import Build, build, interface_of
from simulator.batch.work.linking.linked_bot import LinkedBot, Original
from simulator.compiler.errors import CompileError
from simulator.core.errors import Note
from simulator.core.game import AnyGame
from simulator.match.loop import samples_of
from simulator.players.external import ProcessOptions
from simulator.players.inspection import answers
from simulator.players.specs import CompiledSpec, PlayerSpec, PythonSpec
lazy from simulator.compiler.machine_code import MachineCode

COMPILE_TIMEOUT = 300
# A call that takes more steps goes to the interpreter, which holds it to the turn's time limit.
MOST_STEPS = 50_000_000


@frozen(cache_hash=True)
class LinkedSpec(CompiledSpec):
    build: Build

    def make(self, game: AnyGame, seat: int, process_options: ProcessOptions) -> LinkedBot[Any, Any, int]:
        built = self.build if self.build.interface == _interface_of(game) else _built_here(game, self.original)
        code, (address, memory) = _machine_code(built.object_file, threading.get_ident()), built.image.laid_out()
        originals = tuple(
            Original(address + start, array("q", memory[start:end].tobytes())) for start, end in built.image.changing
        )
        steps, vocabulary = int(MOST_STEPS * min(process_options.turn_timeout, 1)), game.vocabulary
        samples = vocabulary.invalid, samples_of(game)[2]
        return LinkedBot(code.entry, address, originals, steps, vocabulary.events, *samples, (code, memory))


def link(
    game: AnyGame,
    specs: Sequence[PythonSpec],
    worthwhile: Collection[PythonSpec],
    note: Note,
    warn: Note,
) -> dict[PlayerSpec, LinkedSpec]:
    """Those that are compiled already, and those among the `worthwhile` that compile."""
    question = partial(build, game.name, frozenset(spec.label for spec in worthwhile))
    linked: dict[PlayerSpec, LinkedSpec] = {}
    for spec, answer in zip(specs, answers(question, specs, COMPILE_TIMEOUT, note), strict=True):
        if isinstance(answer, Build):
            linked[spec] = LinkedSpec(spec.label, spec, answer)
            if answer.cache_problem:
                warn(cache_warning(answer.cache_problem))
        elif answer:
            warn(f"{spec.class_name} runs interpreted, which is slower: {answer}")
    return linked


_interface_of = cache(interface_of)


@lru_cache(64)
def _built_here(game: AnyGame, spec: PythonSpec) -> Build:
    """A worker of a cluster may have another processor than the machine that began the run."""
    linked = link(game, [spec], [spec], lambda note: None, lambda warning: None).get(spec)
    if linked is None or linked.build.interface != _interface_of(game):
        raise CompileError(f"{spec.class_name} does not compile here")
    return linked.build


@lru_cache(256)
def _machine_code(object_file: bytes, thread: int) -> MachineCode:
    """Each thread has a copy, since the code keeps its count of steps in itself."""
    return MachineCode(object_file)
