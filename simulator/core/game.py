"""What a game supplies to get every command: a record of pure functions and plain data."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Protocol, cast

import msgspec.json
from attrs import asdict, field, frozen

from simulator.core.errors import InputError, quoted
from simulator.core.vocabulary import Coded, Vocabulary
lazy from simulator.core.strict import structure

HUMAN, BOT, NO_SEAT = 0, 1, 2
SEATS = ("human", "bot")
NOBODY = "none"
PLAYING = 0

Json = dict[str, Any]


def as_read_back(values: Json) -> Json:
    """As a file would give them: with lists for tuples, and numbers for enums."""
    read: Json = msgspec.json.decode(msgspec.json.encode(values))
    return read


class GameState(Protocol):
    @property
    def seat(self) -> int:
        """Who moves next: `HUMAN` or `BOT`."""

    @property
    def outcome(self) -> int:
        """`PLAYING`, or a key of the game's `endings`."""


@frozen
class Ending:
    """One way for a game to end."""

    name: str
    winner: int | None
    wording: str  # makes plain who won, as in "bot caught the human"
    epilogue: tuple[str, ...] = ()  # what the human reads after the last reply


TIMEOUT = Ending("timeout", None, "nobody won in time")
FORFEIT = Ending("forfeit", None, "a player's program failed")
UNFINISHED = Ending("unfinished", None, "a player ran out of commands")
TIMEOUT_CODE, FORFEIT_CODE, UNFINISHED_CODE = 201, 202, 203


@frozen(kw_only=True)
class Maps[Map, Setup]:
    """How a game gets from a map to the set-up of one match.

    `deal(map, seed, has_bot)` spends all the chance and gives it as `deal_size` numbers.
    `set_up(map, deal)` is deterministic, so a saved run keeps a set-up as those numbers beside the map.
    """

    map_type: type[Map]  # a frozen attrs class of plain data
    built_in: Mapping[str, Map | str]  # a map or the text of its file; the first is the default
    read: Callable[..., Map] | None = None  # takes a file's text, and then any `options` that were given
    options: type | None = None  # a frozen attrs class, whose fields users can give beside a map
    deal_size: int = 0  # a plug-in may leave it out, to have it counted
    deal: Callable[[Map, int, bool], tuple[int, ...]] = lambda map, seed, has_bot: ()
    set_up: Callable[[Map, Any], Setup] = lambda map, deal: map  # type: ignore[assignment,return-value]
    has_chance: Callable[[Map, bool], bool] = lambda map, has_bot: True
    setup_to_json: Callable[[Setup], Json] = asdict  # type: ignore[assignment]
    setup_from_json: Callable[[Json], Setup] | None = None  # needed where `setup_to_json` is given


@frozen(kw_only=True)
class Columns[Map, Setup, State: GameState]:
    """The game's own numbers about a finished match, for saved runs. -1 stands for no value.

    A report draws a heat map on `backdrop` for each pair of columns named `X_row` and `X_column`: where the human died
    for the X `end`, and the human's win rate for any other.
    """

    names: tuple[str, ...] = ()
    values: Callable[[Setup, State], tuple[int, ...]] = lambda setup, state: ()
    backdrop: Callable[[Map], Sequence[str]] = lambda map: ()  # rows of characters; `#` and a space are solid
    letters: Mapping[str, str] = field(factory=dict)  # what the backdrop's other characters stand for
    deaths: tuple[str, ...] | None = None  # the endings in which the human dies; by default, all that it loses


@frozen(kw_only=True)
class Alternation:
    """A promise that the seats take turns, the human first. It tells who moved last in a match without a fold."""

    leaving: str | None = None  # a command after which the game is over, or the human has every turn
    # Endings that either seat can bring about while both are there, each with a name for that last move.
    last_moves: Mapping[int, str] = field(factory=dict)


@frozen(kw_only=True, eq=False, slots=False)
class Game[Map, Setup, State: GameState, Event: Coded, Reply]:
    name: str
    title: str
    endings: Mapping[int, Ending]  # by `state.outcome`, from 1 to 200
    vocabulary: Vocabulary[Event]
    maps: Maps[Map, Setup]

    start: Callable[[Setup], State]
    opening: Callable[[Setup, State], Reply]  # what the seat that is to move is told before its first turn
    reduce: Callable[[Setup, State, Event], tuple[State, Reply]]
    lines: Callable[[Reply], Sequence[str]]

    describe: Callable[[Setup, State], Json]  # the documented state, hidden parts included
    changes: Callable[[Setup, State, State], Json] = field()  # the keys of `describe` that differ
    columns: Columns[Map, Setup, State] = field(factory=Columns)

    seats: tuple[str, ...] = SEATS
    bot_is_optional: bool = False
    alternation: Alternation | None = None
    default_players: Mapping[str, str] = field(factory=dict)  # by seat
    compiled: tuple[str, ...] = ()  # the packages whose rules and bots batches may compile

    # These are named as "module:attribute", so that a plain game starts without importing them.
    picture: str | None = None  # a `core.frames.Picture`
    map_tools: str | None = None  # a `core.maptools.MapTools`
    observations: str | None = None  # a `core.observations.Observations`
    tiny_map: str | None = None  # for `cover`: a function from a seed to a small map, or to the text of its file

    @changes.default
    def _compare_descriptions(self) -> Callable[[Setup, State, State], Json]:
        return lambda setup, before, after: differences(self.describe(setup, before), self.describe(setup, after))

    @cached_property
    def outcomes(self) -> dict[int, Ending]:
        """The endings, with those that come from outside the rules."""
        return {**self.endings, TIMEOUT_CODE: TIMEOUT, FORFEIT_CODE: FORFEIT, UNFINISHED_CODE: UNFINISHED}

    @cached_property
    def losers(self) -> bytes:
        """The seat that each of the rules' outcomes goes against. Who plays alone loses whatever is not a win."""
        without_winner = HUMAN if len(self.seats) == 1 else NO_SEAT
        losers = {
            code: without_winner if each.winner is None else 1 - each.winner for code, each in self.endings.items()
        }
        return bytes(losers.get(code, NO_SEAT) for code in range(max(losers, default=0) + 1))

    def write_setup(self, setup: Setup) -> Json:
        return as_read_back(self.maps.setup_to_json(setup))

    def read_setup(self, data: Json) -> Setup:
        if self.maps.setup_from_json is None:
            return structure(data, type(self.first_setup))
        try:
            return self.maps.setup_from_json(data)
        except (LookupError, TypeError) as error:  # a plug-in's reader may take its data on trust
            raise InputError(f"the set-up cannot be read: {quoted(error)}") from None

    @cached_property
    def first_map(self) -> Map:
        map = next(iter(self.maps.built_in.values()))
        return self.maps.read(map) if isinstance(map, str) and self.maps.read else cast(Map, map)

    @cached_property
    def first_setup(self) -> Setup:
        """That of the default map and the seed 0."""
        return self.draw_setup(self.first_map, 0, has_bot=len(self.seats) > 1)

    def draw_setup(self, map: Map, seed: int, has_bot: bool) -> Setup:
        return self.maps.set_up(map, self.maps.deal(map, seed, has_bot))


AnyGame = Game[Any, Any, Any, Any, Any]


def differences(old: Json, new: Json) -> Json:
    return {key: value for key, value in new.items() if old.get(key) != value}
