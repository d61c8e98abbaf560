"""What a run is to play: scenarios, their pairings, and the chunks that the work is cut into."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from simulator.batch.scenarios.expectations import Expectation
from simulator.core.game import FORFEIT, AnyGame
from simulator.core.registry import find_game
from simulator.players.external import DEFAULT_TURN_TIMEOUT
from simulator.players.specs import EXTERNAL_SPECS, Nobody, PlayerSpec
from simulator.storage.maps import MapSpec

LOG_BYTES = 1 << 24  # what the events of one chunk may come to
FIRST_MATCHES = 8  # an outside player that forfeits them all stops the run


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
        return not isinstance(self.players[1], Nobody)

    @property
    def has_external_player(self) -> bool:
        return any(isinstance(player, EXTERNAL_SPECS) for player in self.players)

    @property
    def allows_forfeits(self) -> bool:
        return any(expectation.outcome == FORFEIT.name for expectation in self.expectations)

    @property
    def needs_events(self) -> bool:
        """An outside player may not repeat itself, and an expected reply is folded from the events."""
        return self.has_external_player or any(expectation.turn for expectation in self.expectations)


@frozen(eq=False)
class Scenario:
    name: str
    pairings: tuple[Pairing, ...]
    skipped: tuple[Expectation, ...] = ()  # those that flags left without a pairing


@frozen
class ChunkRequest:
    """A chunk of work."""

    pairing: Pairing
    first: int  # the index of its first match in the pairing, from 0
    count: int
    keeps_events: bool


def pairings_of(scenarios: Sequence[Scenario]) -> list[Pairing]:
    return [pairing for scenario in scenarios for pairing in scenario.pairings]


def chunk_requests(scenarios: Sequence[Scenario], is_saved: bool) -> Iterator[ChunkRequest]:
    """The pairings of a scenario take turns, so they can be compared as the run goes, in flat memory.

    The cuts depend on the scenarios alone, so a saved run has the same bytes whoever does the work. Chunks start small,
    so that results come at once, and grow until handing them out costs nothing.
    """
    for scenario in scenarios:
        pairings = scenario.pairings
        matches = max(pairing.matches for pairing in pairings)
        least, most = (256 if is_saved else 32), 1 << 16
        if has_external_player := any(pairing.has_external_player for pairing in pairings):
            least, most = 1, 64  # one match may take seconds
        if is_saved or any(pairing.needs_events for pairing in pairings):
            most = min(most, max(LOG_BYTES // pairings[0].max_turns, 1))
        first = 0
        while first < matches:
            size = FIRST_MATCHES if has_external_player and first == 0 else max(min(first // 2, matches // 64), least)
            size = min(size, most)
            for pairing in pairings:
                if first < pairing.matches:
                    yield ChunkRequest(
                        pairing, first, min(size, pairing.matches - first), is_saved or pairing.needs_events
                    )
            first += size
