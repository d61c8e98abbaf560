"""Descriptions of players. They are plain data, so they can be compared, and sent to a worker."""

from typing import ClassVar

from attrs import field, frozen

from simulator.core.errors import InputError, blaming
from simulator.core.game import NOBODY, AnyGame
from simulator.core.player import Player
from simulator.core.registry import player_class
from simulator.players.external import Forfeit, ProcessOptions
from simulator.players.host_protocol import ClassSource, Variable
from simulator.players.script import Script
lazy from simulator.players.conceding import Conceding
lazy from simulator.players.parameters import constructed
lazy from simulator.players.program import Program
lazy from simulator.players.python import PythonPlayer


@frozen
class PlayerSpec:
    """By itself, a seat that no program plays. Other code asks it these questions, and never its type."""

    is_present: ClassVar = True
    is_scripted: ClassVar = False  # it leaves nothing to chance
    is_outside: ClassVar = False  # somebody else's code, which gets a seed that does not give the match's away
    has_process: ClassVar = False

    label: str
    parameters: str = field(default="", kw_only=True)  # such as `stride=2, boldness=0.5`

    @property
    def built_in(self) -> str | None:
        """What brings this player back from a replay, if it is built in."""
        return None

    @property
    def script(self) -> ScriptSpec | None:
        return None

    @property
    def python_class(self) -> PythonSpec | None:
        return None

    @property
    def command_line(self) -> tuple[str, ...]:
        """The words that name its code, if it has any of its own."""
        return ()

    @property
    def as_given(self) -> PlayerSpec:
        """The player that the user named."""
        return self

    @property
    def is_repeatable(self) -> bool:
        """Whether a saved run holds all that it takes to make it again."""
        return self.is_scripted or self.built_in is not None

    def make(self, game: AnyGame, seat: int, process_options: ProcessOptions) -> Player | None:
        return None

    def argument(self) -> str | None:
        """What gives `play` a player that is sure to do the same again, if anything can."""
        return None


KEYBOARD = PlayerSpec("keyboard")


@frozen
class Nobody(PlayerSpec):
    is_present: ClassVar = False
    is_scripted: ClassVar = True

    label: str = NOBODY

    def argument(self) -> str:
        return NOBODY


@frozen
class BuiltIn(PlayerSpec):
    name: str

    @property
    def built_in(self) -> str:
        return self.name

    def make(self, game: AnyGame, seat: int, process_options: ProcessOptions) -> Player:
        cls = player_class(game.name, self.name)
        if not self.parameters:
            return cls()
        with blaming(self.name):
            return constructed(cls, self.parameters)

    def argument(self) -> str:
        return with_parameters(self.name, self.parameters)


@frozen
class ScriptSpec(PlayerSpec):
    is_scripted: ClassVar = True

    commands: tuple[str, ...]
    loops: bool
    origin: str | None = None

    def __attrs_post_init__(self) -> None:
        if self.loops and not self.commands:
            raise InputError("a loop needs at least one command")

    @property
    def script(self) -> ScriptSpec:
        return self

    def make(self, game: AnyGame, seat: int, process_options: ProcessOptions) -> Player:
        return Script.of(self.commands, game.vocabulary, self.loops)

    def argument(self) -> str | None:
        return self.origin


@frozen
class _ProcessSpec(PlayerSpec):
    is_outside: ClassVar = True
    has_process: ClassVar = True


@frozen
class PythonSpec(_ProcessSpec):
    path: str
    source: str
    class_name: str
    pickled: bytes | None = field(default=None, kw_only=True)  # the class itself, if no file can be imported for it
    import_path: tuple[str, ...] = field(default=(), kw_only=True)
    imports: tuple[tuple[str, bytes], ...] = field(default=(), kw_only=True, repr=False)
    variables: tuple[Variable, ...] = field(default=(), kw_only=True, repr=False)
    # These two are false until `inspection.py` has found out.
    is_typed: bool = field(default=False, kw_only=True)
    has_notes: bool = field(default=False, kw_only=True)

    @property
    def python_class(self) -> PythonSpec:
        return self

    @property
    def command_line(self) -> tuple[str, ...]:
        return (self.path,)

    @property
    def class_source(self) -> ClassSource:
        surroundings = self.import_path, self.imports, self.variables
        return ClassSource(self.path, self.source, self.class_name, self.parameters, self.pickled, *surroundings)

    def make(self, game: AnyGame, seat: int, process_options: ProcessOptions) -> Player:
        return PythonPlayer(self.label, game, seat, process_options, self.class_source)


@frozen
class CompiledSpec(PlayerSpec):
    """A typed bot as a batch has compiled it. It has no process, and is an outside player all the same."""

    is_outside: ClassVar = True

    original: PythonSpec

    @property
    def as_given(self) -> PythonSpec:
        return self.original


@frozen
class ProgramSpec(_ProcessSpec):
    command: tuple[str, ...]

    @property
    def command_line(self) -> tuple[str, ...]:
        return self.command

    def make(self, game: AnyGame, seat: int, process_options: ProcessOptions) -> Player:
        return Program(self.label, game, seat, process_options, self.command)


@frozen
class ConcedingSpec(_ProcessSpec):
    """A tournament's entrant, in a seat where it failed its trial."""

    reason: str
    details: str

    def make(self, game: AnyGame, seat: int, process_options: ProcessOptions) -> Player:
        return Conceding(Forfeit(self.reason, self.details))


def with_parameters(name: str, parameters: str) -> str:
    return f"{name}({parameters})" if parameters else name
