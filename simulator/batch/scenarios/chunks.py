"""Cuts a run into chunks. The cuts depend on the scenarios alone, so the results do not depend on who does the work."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from simulator.batch.scenarios.plan import FIRST_MATCHES, LOG_BYTES, ChunkRequest, Pairing, Scenario
from simulator.batch.scenarios.restarts import life_of, next_common_start, schedule_of

MOST_MATCHES = 1 << 16  # in a chunk
MOST_MATCHES_A_ROUND = 1 << 26  # a few bytes of each are kept until the next round
MANY_PAIRINGS = 8


def chunk_requests(
    scenarios: Sequence[Scenario], is_saved: bool, done: Mapping[int, int], needs: Callable[[Pairing], bool]
) -> Iterator[ChunkRequest]:
    """The pairings of a scenario take turns, in rounds, so that they can be compared as the run goes, in flat memory.

    `done` has the matches that each pairing has played already, by its number. `needs` says whether it is to go on.
    """
    for scenario in scenarios:
        pairings = list(scenario.pairings)
        for start, end in _rounds(scenario, is_saved):
            if not (pairings := [each for each in pairings if start < each.matches and needs(each)]):
                break
            requests = [
                request
                for pairing in pairings
                for request in _pieces(pairing, max(start, done.get(pairing.number, 0)), end, is_saved)
            ]
            yield from sorted(requests, key=lambda request: request.first)


def _rounds(scenario: Scenario, is_saved: bool) -> Iterator[tuple[int, int]]:
    """Chunks start small, so that results come at once, and grow until handing them out costs nothing."""
    pairings, until_clear = scenario.pairings, scenario.margin is not None
    matches = max(pairing.matches for pairing in pairings)
    least = 256 if (is_saved or len(pairings) > MANY_PAIRINGS) and not until_clear else 32
    most = min(MOST_MATCHES, MOST_MATCHES_A_ROUND // len(pairings))
    schedules = {schedule_of(each) for each in pairings if each.has_external_player}
    # Verdicts are drawn where rounds end, so under --until-clear those must not depend on --save.
    if is_saved or until_clear or any(pairing.needs_events for pairing in pairings):
        most = min(most, max(LOG_BYTES // pairings[0].max_turns, 1))
    first = 0
    while True:
        size = first // 8 if until_clear else min(first // 2, matches // 64)
        size = min(max(size, least), most)
        end = next_common_start(schedules, first, pairings[0].max_turns) if schedules else first + size
        yield first, end
        first = end


def _pieces(pairing: Pairing, first: int, end: int, is_saved: bool) -> Iterator[ChunkRequest]:
    """The matches of a chunk have consecutive numbers, so none reaches across the start of an addition."""
    end, keeps_events = min(end, pairing.matches), is_saved or pairing.needs_events
    while first < end:
        if pairing.has_external_player:
            last = first - first % FIRST_MATCHES + FIRST_MATCHES if pairing.fresh else life_of(pairing, first).stop
        else:
            last = first + max(LOG_BYTES // pairing.max_turns, 1) if keeps_events else end
        last = min(last, end, *(each.index for each in pairing.additions if first < each.index))
        yield ChunkRequest(pairing, first, last - first, keeps_events)
        first = last
