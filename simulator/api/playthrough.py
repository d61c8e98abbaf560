"""One game, played from Python."""

import sys
import weakref
from collections.abc import Iterable
from contextlib import AbstractContextManager, ExitStack
from typing import Any, Self

from attrs import evolve

from simulator import arguments
from simulator.arguments import AnyPath, plain
from simulator.core import limits
from simulator.core.errors import InputError
from simulator.core.game import HUMAN, Json
from simulator.core.registry import find_game
from simulator.core.text import printable
from simulator.core.timeline import Timeline
from simulator.match.codec import entry_to_json
from simulator.match.header import Parent
from simulator.match.match import Match
from simulator.match.reading import read_whole
from simulator.match.recording import record_of, replay_bytes
from simulator.match.session import Session
from simulator.match.starting import PlayOptions, branched_game, new_game, resumed_game
from simulator.match.transcript import lines_for, opening_lines, snapshot
from simulator.players.external import DEFAULT_TURN_TIMEOUT, ProcessOptions, prompt_for_debugger
from simulator.storage.files import is_saved_run, write_atomically
from simulator.storage.maps import read_map
lazy from simulator.batch.saved.reading import open_saved_match

_NO_FILE = Parent("", 0)


class Playthrough:
    """One game in memory, with you in the human's seat. `start` and `load` make one."""

    def __init__(self, match: Match, options: PlayOptions, source: Parent = _NO_FILE) -> None:
        self._options, self._source = options, source
        self._session, self._is_seated = Session(match, {}), False
        self._exits = ExitStack()
        weakref.finalize(self, self._exits.close)

    @classmethod
    def _of(cls, opening: AbstractContextManager[Session], options: PlayOptions) -> Self:
        with ExitStack() as exits:
            session = exits.enter_context(opening)
            playthrough = cls(session.match, options)
            playthrough._session, playthrough._is_seated = session, True
            playthrough._answers()
            playthrough._exits.push(exits.pop_all())
        return playthrough

    @property
    def _match(self) -> Match:
        return self._session.match

    @property
    def seed(self) -> int:
        return self._match.header.seed

    @property
    def setup(self) -> Any:
        return self._match.timeline.setup

    @property
    def state(self) -> Any:
        """The whole truth, as an immutable value that can be hashed and pickled."""
        return self._match.timeline.state

    @property
    def turn(self) -> int:
        """How many turns have been played, by both seats."""
        return self._match.timeline.turns

    @property
    def outcome(self) -> str | None:
        """None while the game can go on."""
        return self._match.ending.name if self._match.is_over else None

    @property
    def opening(self) -> list[str]:
        return opening_lines(self._match)

    @property
    def events(self) -> list[Json]:
        """The surviving line of play, as a replay holds it."""
        timeline = self._match.timeline
        return [entry_to_json(record_of(timeline, step)) for step in timeline.steps()]

    def send(self, command: str) -> list[str]:
        """Play a command, let the bot answer, and give the lines that the human reads."""
        if not arguments.text("a command", command).strip():
            raise InputError("a blank line is no command")
        self._match.refuse_if_over()
        session, lines = self._seated(), self._answers()  # a loaded game may have stopped before the bot's turn
        if session.waits_for_keyboard and (step := session.send(command)):
            return lines + lines_for(self._match, step, HUMAN) + self._answers()
        if self._match.is_over:
            return lines
        raise InputError("the game cannot go on: a script has run out of commands")

    def undo(self) -> bool:
        """Take back your last command and the bot's answer. False if there was none."""
        self._match.refuse_if_over()
        return self._seated().undo()

    def state_at(self, turn: int) -> Any:
        return self._match.timeline.state_at(plain(turn))

    def describe(self, turn: int | None = None) -> Json:
        """The state after a turn as plain data, as `replay --json` prints it."""
        return snapshot(self._match, plain(turn))

    def after(self, state: Any, command: str) -> tuple[Any, list[str]]:
        """The reducer, for a search: the next state and the reply, if whoever moves in `state` sent the command."""
        game = self._match.game
        if not isinstance(state, type(self.state)):
            raise arguments.wrong("state", f"a state of {game.name}", state)
        if state.outcome:
            raise InputError("the game is over in this state")
        event = game.vocabulary.event(game.vocabulary.spell(arguments.text("a command", command)))
        try:
            following, reply = game.reduce(self.setup, state, event)
        except IndexError as error:
            raise InputError("the state does not fit this game's map") from error
        return following, list(game.lines(reply))

    def branch(self, turn: int | None = None, bot: str | type | None = None) -> Playthrough:
        """A game of its own that goes on from a turn of this one, by default the latest."""
        bot, turn = arguments.player("bot", bot), self.turn if turn is None else plain(turn)
        self.state_at(turn)
        options = evolve(
            self._options, human=None, bot=bot or self._options.bot, max_turns=self._match.config.max_turns
        )
        parent = evolve(self._source, turn=turn)
        return self._of(branched_game(self._match, parent, options), options)

    def save(self, path: AnyPath, force: bool = False) -> None:
        write_atomically(arguments.path("path", path), replay_bytes(self._match), arguments.flag("force", force))

    def close(self) -> None:
        """Stop an outside bot's process. A `with` block does this, and so does dropping the game."""
        self._exits.close()
        self._is_seated = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy seats its players again, as a resumed game does."""
        return Playthrough, (self._match, self._options, self._source)

    def __repr__(self) -> str:
        return f"<Playthrough of {self._match.game.name}, turn {self.turn}, {self._match.ending.name}>"

    def _seated(self) -> Session:
        if not self._is_seated:
            self._session = self._exits.enter_context(resumed_game(self._match, None, self._options))
            self._is_seated = True
        return self._session

    def _answers(self) -> list[str]:
        return [line for step in self._seated().run() for line in lines_for(self._match, step, HUMAN)]


def start(
    game: str,
    map: AnyPath | None = None,
    *,
    seed: int | None = None,
    human: str | type | None = None,
    bot: str | type | None = None,
    max_turns: int | None = None,
    turn_timeout: float = DEFAULT_TURN_TIMEOUT,
    **game_options: object,
) -> Playthrough:
    """Start a game, as `play` does. If `human` names a player, the game comes back played."""
    found = find_game(arguments.text("game", game))
    seed, max_turns, turn_timeout = plain(seed), plain(max_turns), plain(turn_timeout)
    human, bot = arguments.player("human", human), arguments.player("bot", bot)
    if max_turns is not None:
        limits.check_range("max_turns", max_turns, 1, limits.TURNS)
    limits.check_turn_timeout(turn_timeout)
    options = PlayOptions(
        human=human, bot=bot, max_turns=max_turns, is_saved=False, process_options=_process_options(turn_timeout)
    )
    chosen = read_map(
        found, None if map is None else arguments.name_or_path("map", map), arguments.options(game_options)
    ).map
    return Playthrough._of(new_game(found, chosen, seed, options), options)


def load(path: AnyPath, match: int | None = None, *, bot: str | type | None = None) -> Playthrough:
    """Read a replay, or a match of a saved run. Playing on needs `bot` unless the recorded one is built in."""
    file, bot = arguments.path("path", path), arguments.player("bot", bot)
    if match is not None:
        match = limits.check_range("match", plain(match), 1, limits.MATCHES * limits.PAIRINGS)
    if is_saved_run(file) != (match is not None):
        raise InputError("a saved run needs a match's number, and a replay takes none", source=str(file))
    found = read_whole(file).match if match is None else open_saved_match(file, match)
    options = PlayOptions(bot=bot, is_saved=False, process_options=_process_options())
    return Playthrough(found, options, Parent(printable(file.name), 0, match))


def fold(game: str, setup: Any, events: Iterable[str | Json]) -> Any:
    """The state that a set-up and its events lead to. Each is a command, or an event as a replay holds it."""
    found = find_game(arguments.text("game", game))
    if isinstance(setup, dict):
        setup = found.read_setup(setup)
    elif not isinstance(setup, type(found.first_setup)):
        raise arguments.wrong("setup", f"a set-up of {found.name}", setup)
    timeline = Timeline.begin(found, setup)
    for event in arguments.sequence("events", events):
        typed = arguments.text("a command", event.get("command") if isinstance(event, dict) else event)
        if command := found.vocabulary.spell(typed):
            timeline = timeline.play(command)
    return timeline.state


def _process_options(turn_timeout: float = DEFAULT_TURN_TIMEOUT) -> ProcessOptions:
    """A bot's `breakpoint()` gives a prompt on a terminal and in a notebook."""
    is_interactive = "ipykernel" in sys.modules or bool(sys.stdin and not sys.stdin.closed and sys.stdin.isatty())
    return ProcessOptions(turn_timeout, prompt=prompt_for_debugger if is_interactive else None)
