"""A game as its replay tells it: a header, then commands, undos and changes of terms."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve, frozen

from simulator.core import limits
from simulator.core.errors import InputError
from simulator.core.game import FORFEIT, HUMAN, SEATS, TIMEOUT, UNFINISHED, Ending, Json
from simulator.core.registry import find_game, player_entries
from simulator.core.timeline import Step, Timeline
from simulator.storage.replay_format import Header, MatchConfig, Parent


@frozen
class Forfeit:
    seat: int
    reason: str  # one line, which the replay holds
    details: str = ""  # a traceback or the tail of standard error; it may name paths, so no replay holds it


class Match:
    def __init__(self, header: Header, setup: Any = None) -> None:
        self.header = header
        self.game = find_game(header.game)
        self.timeline = Timeline(self.game, self.game.read_setup(header.setup) if setup is None else setup)
        self.config = header.config
        self.forfeit: Forfeit | None = None
        self.undos = 0
        self._history: list[str | MatchConfig | None] = []  # None is an undo

    @classmethod
    def begin(cls, game_name: str, setup: Any, seed: int, config: MatchConfig) -> "Match":
        game = find_game(game_name)
        return cls(Header(game.name, seed, config, game.maps.setup_to_json(setup)), setup)

    @property
    def ending(self) -> Ending | None:
        """None while the game can go on."""
        if self.timeline.state.outcome:
            return self.timeline.ending
        if self.forfeit:
            return FORFEIT
        return TIMEOUT if len(self.timeline.commands) == self.config.max_turns else None

    @property
    def outcome(self) -> str:
        return (self.ending or UNFINISHED).name

    def opening_lines(self) -> list[str]:
        return list(self.game.lines(self.timeline.opening))

    def built_in_player(self, seat: int) -> str | None:
        """The name of the built-in player that has the seat now, if one has."""
        label = self.config.players[SEATS[seat]]
        return self.config.built_in.get(SEATS[seat], label if label in player_entries(self.game.name) else None)

    def play(self, command: str) -> Step:
        self.refuse_if_over()
        if len(self.timeline.commands) == limits.TURNS:
            raise InputError(f"the game has reached the limit of {limits.TURNS:,} turns")
        self._history.append(command)
        return self.timeline.play(command)

    def undo(self) -> Json | None:
        """Take back the human's last command and what followed it. Gives the entry to log, or None at turn 0."""
        self.refuse_if_over()
        turn = self.timeline.last_turn_of(HUMAN)
        if turn == 0:
            return None
        self.timeline.rewind(turn - 1)
        self._history.append(None)
        self.undos += 1
        return {"undo": turn - 1}

    def change_terms(self, config: MatchConfig) -> Json:
        self.refuse_if_over()
        _check_room(config, self.timeline.turns)
        self.config = config
        self._history.append(config)
        return {"resumed": config.as_json()}

    def closing(self) -> Json | None:
        """The replay's last line, once there is an outcome."""
        if self.ending is None:
            return None
        blame = {"by": SEATS[self.forfeit.seat], "reason": self.forfeit.reason} if self.forfeit else {}
        return {"outcome": self.outcome, "turns": self.timeline.turns, **blame}

    def entries(self) -> Iterator[Json]:
        """The whole replay, with what was undone, folded afresh."""
        again = Match(self.header, self.timeline.setup)
        yield self.header.as_json()
        for item in self._history:
            if isinstance(item, str):
                yield again.timeline.record(again.play(item))
            else:
                yield again.change_terms(item) if item else again.undo() or {}
        if closing := self.closing():
            yield closing

    def branch(self, turn: int, config: MatchConfig, parent: Parent | None) -> "Match":
        """A new match whose first `turn` turns are this one's."""
        if self.timeline.state_at(turn).outcome:
            raise InputError(f"the game ended at turn {turn}; branch from an earlier turn")
        _check_room(config, turn)
        branch = Match(evolve(self.header, config=config, parent=parent), self.timeline.setup)
        for command in self.timeline.commands[:turn]:
            branch.play(command)
        return branch

    def refuse_if_over(self) -> None:
        if ending := self.ending:
            raise InputError(f"the game is over: {ending.name} at turn {self.timeline.turns}")


def _check_room(config: MatchConfig, turn: int) -> None:
    if config.max_turns is not None and config.max_turns <= turn:
        raise InputError(f"a limit of {config.max_turns} turns leaves none after turn {turn}; raise --max-turns")
