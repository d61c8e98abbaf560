"""What a run is to play: scenarios, their pairings, and the chunks that the work is cut into."""

from collections.abc import Sequence
from functools import cached_property

from attrs import evolve, frozen

from simulator.batch.scenarios.expectations import Expectation
from simulator.core.game import FORFEIT, AnyGame
from simulator.core.registry import find_game
from simulator.players.external import DEFAULT_TURN_TIMEOUT
from simulator.players.specs import PlayerSpec
from simulator.storage.maps import MapSpec

LOG_BYTES = 1 << 24  # what the events of one chunk may come to
FIRST_MATCHES = 8  # an outside player that forfeits them all stops the run


@frozen
class Addition:
    """Matches that a pairing gained later. They are numbered after all others, so that no match changes its number."""

    index: int  # of the first of them in the pairing
    number: int  # and its number in the run


@frozen(eq=False)
class Pairing:
    """One map, one human and one bot."""

    number: int  # from 1 through the run
    first_match: int  # likewise
    scenario: str
    game_name: str
    map: MapSpec
    players: tuple[PlayerSpec, PlayerSpec]
    matches: int
    seed: int
    max_turns: int
    turn_timeout: float = DEFAULT_TURN_TIMEOUT
    expectations: tuple[Expectation, ...] = ()
    additions: tuple[Addition, ...] = ()
    fresh: bool = False  # an outside player gets a new process for each match
    stops_early: bool = False  # once its comparisons are clear
    is_in_tournament: bool = False  # so a forfeit is only a loss

    def match_number(self, index: int) -> int:
        """The number in the run of this pairing's match `index`, from 0. Those of a chunk are consecutive."""
        for addition in reversed(self.additions):
            if index >= addition.index:
                return addition.number + index - addition.index
        return self.first_match + index

    def index_of(self, number: int) -> int | None:
        """The inverse of `match_number`, if the match is one of this pairing's."""
        indexes = (number - start.number + start.index for start in (Addition(0, self.first_match), *self.additions))
        return next((each for each in indexes if 0 <= each < self.matches and self.match_number(each) == number), None)

    def shortened(self, matches: int) -> Pairing:
        return evolve(self, matches=matches, additions=tuple(each for each in self.additions if each.index < matches))

    @property
    def game(self) -> AnyGame:
        return find_game(self.game_name)

    @property
    def labels(self) -> dict[str, str]:
        return {"map": self.map.label, "human": self.players[0].label, "bot": self.players[1].label}

    @property
    def title(self) -> str:
        map, human, bot = self.labels.values()
        return f"{map}: {human} against {bot}" if self.has_bot else f"{map}: {human}"

    @property
    def has_bot(self) -> bool:
        return self.players[1].is_present

    @cached_property
    def is_fixed(self) -> bool:
        """Nothing is left to chance, so every match is the same."""
        is_scripted = all(player.is_scripted for player in self.players)
        return is_scripted and not self.game.maps.has_chance(self.map.map, self.has_bot)

    @property
    def has_external_player(self) -> bool:
        return any(player.has_process for player in self.players)

    @property
    def has_only_typed_bots(self) -> bool:
        """It has outside players, and all are of the typed form, which remembers nothing from match to match."""
        outside = [player for player in self.players if player.has_process]
        return bool(outside) and all(player.python_class and player.python_class.is_typed for player in outside)

    @property
    def allows_forfeits(self) -> bool:
        return self.is_in_tournament or any(each.outcome == FORFEIT.name for each in self.expectations)

    @property
    def needs_events(self) -> bool:
        """An outside player may not repeat itself, and an expected reply is folded from the events."""
        return self.has_external_player or any(expectation.turn for expectation in self.expectations)


@frozen
class Exclusion:
    """An entrant that cannot play in a tournament."""

    label: str
    reason: str
    details: str = ""  # such as a traceback

    def __str__(self) -> str:
        return f"{self.reason}\n{self.details}".rstrip()


@frozen(eq=False)
class Scenario:
    name: str
    pairings: tuple[Pairing, ...]
    skipped: tuple[Expectation, ...] = ()  # those that flags left without a pairing
    margin: float | None = None  # in points. With one, each comparison stops once it is clear
    is_tournament: bool = False  # only its players are compared, and not its pairings
    excluded: tuple[Exclusion, ...] = ()
    files: tuple[str, ...] = ()  # that it was read from, beyond those that its pairings name

    def names(self, key: str) -> list[str]:
        """The labels of its maps, humans or bots."""
        return list(dict.fromkeys(pairing.labels[key] for pairing in self.pairings))

    @cached_property
    def varying(self) -> list[str]:
        """The keys that have alternatives."""
        return [key for key in ("bot", "human", "map") if len(self.names(key)) > 1]


@frozen
class ChunkRequest:
    """A chunk of work."""

    pairing: Pairing
    first: int  # the index of its first match in the pairing, from 0
    count: int
    keeps_events: bool
    starts_afresh: bool = False  # else a bot's process first plays the earlier matches of its life

    @property
    def without_pairing(self) -> tuple[int, int, bool, bool]:
        """For a worker that has the pairing already."""
        return self.first, self.count, self.keeps_events, self.starts_afresh


def pairings_of(scenarios: Sequence[Scenario]) -> list[Pairing]:
    """In the order of their numbers."""
    return sorted((pairing for scenario in scenarios for pairing in scenario.pairings), key=lambda each: each.number)
