"""A match is the fold of its log: `reduce(apply, entries, Match.of(header))`.

Each line of a replay after the header is one of the four entries below. `apply` is the only way that a match changes,
whether the entry was just typed, sent by a bot, or read from a file.
"""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import chain

from attrs import evolve, field, frozen
from msgspec.structs import replace

from simulator.core import limits
from simulator.core.errors import InputError
from simulator.core.game import FORFEIT, HUMAN, NO_SEAT, SEATS, AnyGame, Ending, Json
from simulator.core.persistent import PersistentList, Value
from simulator.core.registry import find_game
from simulator.core.result import UNDECIDED, Result, result_of
from simulator.core.timeline import Timeline
from simulator.match.header import Header, MatchConfig
from simulator.storage.replay_format import canonical


@frozen(slots=False)
class Played:
    """A command. Only that is folded: the rest records what the rules made of it, for `verify` to compare."""

    turn: int = 0
    by: str = ""
    command: str = ""
    reply: tuple[str, ...] = ()
    changes: Json = field(factory=dict, eq=canonical)  # as JSON, where 1 is not true
    note: str | None = field(default=None, eq=False)  # what a bot said of it


@frozen
class Undone:
    """Back to the state after a turn."""

    turn: int


@frozen
class Resumed:
    """Other players or another turn limit, from here on."""

    config: MatchConfig


@frozen
class Closed:
    """The end. Only a forfeit tells what the entries before it do not."""

    outcome: str
    turns: int
    by: str | None = None
    reason: str | None = None
    details: str = field(default="", eq=False)  # such as a traceback; it may name paths, so no replay holds it


Entry = Played | Undone | Resumed | Closed


class GameOverError(InputError):
    """Nothing can follow the end."""


class Match(Value, frozen=True):
    header: Header
    config: MatchConfig
    timeline: Timeline  # the line of play that has survived the undos
    earlier: PersistentList[Entry] = PersistentList()  # the log up to the latest undo or resume
    earlier_turns: int = 0  # where that left the timeline
    undos: int = 0
    forfeit: Closed | None = None

    @classmethod
    def of(cls, header: Header, setup: object = None) -> Match:
        """Before the first turn. A caller that has the header's set-up at hand spares the reading of it."""
        game = find_game(header.game)
        return cls(
            header, header.config, Timeline.begin(game, game.read_setup(header.setup) if setup is None else setup)
        )

    @classmethod
    def begin(cls, game: AnyGame, setup: object, seed: int, config: MatchConfig) -> Match:
        return cls.of(Header(game=game.name, seed=seed, config=config, setup=game.write_setup(setup)), setup)

    @property
    def game(self) -> AnyGame:
        return self.timeline.game

    @property
    def result(self) -> Result:
        timeline, config = self.timeline, self.config
        state, is_at_limit = timeline.state, timeline.turns == config.max_turns
        forfeiter = state.seat if self.forfeit else NO_SEAT
        return result_of(timeline.game.losers, config.has_bot, state.outcome, is_at_limit, forfeiter)

    @property
    def is_over(self) -> bool:
        return self.result is not UNDECIDED

    @property
    def ending(self) -> Ending:
        return self.game.outcomes[self.result.outcome]

    @property
    def log(self) -> Iterator[Entry]:
        """The entries that made this match, but for the closing one."""
        return chain(self.earlier, _latest_entries(self))

    def refuse_if_over(self) -> None:
        if self.result is not UNDECIDED:
            raise GameOverError(f"the game is over: {self.ending.name} at turn {self.timeline.turns}")


def apply(match: Match, entry: Entry) -> Match:
    """The match after one more entry. An entry that cannot follow raises an `InputError`."""
    timeline = match.timeline
    if not isinstance(entry, Closed):
        match.refuse_if_over()
    match entry:
        case Played():
            if timeline.turns == limits.TURNS:
                raise InputError(f"the game has reached the limit of {limits.TURNS:,} turns")
            timeline = timeline.play(entry.command, entry.note)
            return Match(match.header, match.config, timeline, match.earlier, match.earlier_turns, match.undos)
        case Undone(turn):
            return replace(_logged(match, entry, turn), timeline=timeline.rewound(turn), undos=match.undos + 1)
        case Resumed(config):
            config.check_room_after(timeline.turns)
            return replace(_logged(match, entry, timeline.turns), config=config)
        case Closed():
            is_forfeit = entry.outcome == FORFEIT.name and entry.reason is not None and not match.is_over
            return replace(match, forfeit=evolve(entry, by=SEATS[timeline.state.seat])) if is_forfeit else match


def _logged(match: Match, entry: Entry, turn: int) -> Match:
    earlier = reduce(PersistentList.appended, [*_latest_entries(match), entry], match.earlier)
    return replace(match, earlier=earlier, earlier_turns=turn)


def _latest_entries(match: Match) -> Iterator[Played]:
    moves = map(match.timeline.moves.__getitem__, range(match.earlier_turns, match.timeline.turns))
    return (played(move.command, move.note) for move in moves)


# The entries that can come next


@lru_cache(1024)  # a long log repeats a few commands
def played(command: str, note: str | None = None) -> Played:
    return Played(command=command, note=note)


def undoing(match: Match) -> Undone | None:
    """It takes back the human's last command and what followed. None if there is no such command."""
    turn = match.timeline.last_turn_of(HUMAN)
    return Undone(turn - 1) if turn else None


def forfeiting(match: Match, reason: str, details: str = "") -> Closed:
    """For the seat that is to move. `reason` completes "the bot ..."."""
    return Closed(FORFEIT.name, match.timeline.turns, SEATS[match.timeline.state.seat], reason, details)


def closing(match: Match) -> Closed:
    return match.forfeit or Closed(match.ending.name, match.timeline.turns)
