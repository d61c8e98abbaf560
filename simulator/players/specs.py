"""Descriptions of players. They are plain data, so they can be compared, and sent to a worker."""

from attrs import field, frozen

from simulator.core.errors import InputError, blaming
from simulator.core.game import NOBODY, AnyGame
from simulator.core.player import Player
from simulator.core.registry import player_class
from simulator.players.external import Forfeit, ProcessOptions
from simulator.players.host_protocol import ClassSource
from simulator.players.script import Script


@frozen
class PlayerSpec:
    """By itself, a seat that no program plays."""

    label: str
    parameters: str = field(default="", kw_only=True)  # such as `stride=2, boldness=0.5`

    @property
    def built_in(self) -> str | None:
        """What brings this player back from a replay, if it is built in."""
        return None

    def make(self, game: AnyGame, seat: int, process_options: ProcessOptions) -> Player | None:
        return None

    def argument(self) -> str | None:
        """What gives `play` a player that is sure to do the same again, if anything can."""
        return None


KEYBOARD = PlayerSpec("keyboard")


@frozen
class Nobody(PlayerSpec):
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
        from simulator.players.parameters import constructed

        with blaming(self.name):
            return constructed(cls, self.parameters)

    def argument(self) -> str:
        return with_parameters(self.name, self.parameters)


@frozen
class ScriptSpec(PlayerSpec):
    commands: tuple[str, ...]
    loops: bool
    origin: str | None = None

    def __attrs_post_init__(self) -> None:
        if self.loops and not self.commands:
            raise InputError("a loop needs at least one command")

    def make(self, game: AnyGame, seat: int, process_options: ProcessOptions) -> Player:
        return Script.of(self.commands, game.vocabulary, self.loops)

    def argument(self) -> str | None:
        return self.origin


@frozen
class PythonSpec(PlayerSpec):
    path: str
    source: str
    class_name: str
    pickled: bytes | None = field(default=None, kw_only=True)  # the class itself, if no file can be imported for it
    import_path: tuple[str, ...] = field(default=(), kw_only=True)
    # These two are false until `inspection.py` has found out.
    is_typed: bool = field(default=False, kw_only=True)
    has_notes: bool = field(default=False, kw_only=True)

    @property
    def class_source(self) -> ClassSource:
        return ClassSource(self.path, self.source, self.class_name, self.parameters, self.pickled, self.import_path)

    def make(self, game: AnyGame, seat: int, process_options: ProcessOptions) -> Player:
        from simulator.players.python import PythonPlayer

        return PythonPlayer(self.label, game, seat, process_options, self.class_source)


@frozen
class CompiledSpec(PlayerSpec):
    """A typed bot as a batch has compiled it. It has no process, and is an outside player all the same."""

    original: PythonSpec


@frozen
class ProgramSpec(PlayerSpec):
    command: tuple[str, ...]

    def make(self, game: AnyGame, seat: int, process_options: ProcessOptions) -> Player:
        from simulator.players.program import Program

        return Program(self.label, game, seat, process_options, self.command)


@frozen
class ConcedingSpec(PlayerSpec):
    """A tournament's entrant, in a seat where it failed its trial."""

    reason: str
    details: str

    def make(self, game: AnyGame, seat: int, process_options: ProcessOptions) -> Player:
        from simulator.players.conceding import Conceding

        return Conceding(Forfeit(self.reason, self.details))


EXTERNAL_SPECS = (PythonSpec, ProgramSpec, ConcedingSpec)


def with_parameters(name: str, parameters: str) -> str:
    return f"{name}({parameters})" if parameters else name
