"""Descriptions of players. They are plain data, so they can be compared, and sent to a worker."""

from attrs import field, frozen

from simulator.core.errors import InputError
from simulator.core.game import NOBODY, AnyGame
from simulator.core.player import Player
from simulator.core.registry import player_class
from simulator.players.external import ProcessOptions
from simulator.players.script import Script


@frozen
class PlayerSpec:
    """By itself, a seat that no program plays."""

    label: str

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
        return player_class(game.name, self.name)()

    def argument(self) -> str:
        return self.name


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

    def make(self, game: AnyGame, seat: int, process_options: ProcessOptions) -> Player:
        from simulator.players.host_protocol import ClassSource
        from simulator.players.python import PythonPlayer

        source = ClassSource(self.path, self.source, self.class_name, {}, self.pickled, self.import_path)
        return PythonPlayer(self.label, game, seat, process_options, source)


@frozen
class ProgramSpec(PlayerSpec):
    command: tuple[str, ...]

    def make(self, game: AnyGame, seat: int, process_options: ProcessOptions) -> Player:
        from simulator.players.program import Program

        return Program(self.label, game, seat, process_options, self.command)


EXTERNAL_SPECS = (PythonSpec, ProgramSpec)
