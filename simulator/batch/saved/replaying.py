"""Before a run goes on, its players play saved matches again, to show that they are still the same players."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import tee

import numpy as np

from simulator.batch.saved.growing import other_run
from simulator.batch.saved.reading import SavedRun
from simulator.batch.scenarios.plan import ChunkRequest, Pairing
from simulator.batch.scenarios.restarts import life_of
from simulator.core.errors import Note
from simulator.core.text import counted
from simulator.storage.chunk import Chunk

# For each player, seat and map, the sample is the fewest and a tenth of the saved matches, up to the most.
FEWEST_SAMPLED, MOST_SAMPLED = 8, 256
MOST_FROM_A_CHUNK = 64

Play = Callable[[Iterable[ChunkRequest]], Iterator[Chunk]]


def check_players(
    saved: SavedRun, pairings: Sequence[Pairing], changed: Collection[int], play: Play, note: Note
) -> str | None:
    """Refuse a player that now plays differently. Gives a warning if there is one that cannot be asked.

    `changed` numbers the pairings whose code is not what it was. They must give every saved match again. A user's
    player may also read files that no digest covers, so it always gives a sample.
    """
    if matches := sum(saved.counts[number] for number in changed):
        note(f"A file has changed, so playing {counted(matches, 'saved match', 'saved matches')} again, to compare.")
    unrepeatable: dict[Pairing, None] = {}
    to_play, played = tee(each for each in _requests(saved, pairings, changed) if each.pairing not in unrepeatable)
    for again, request in zip(play(to_play), played, strict=True):
        pairing = request.pairing
        offset = first_difference(saved.chunk_at(pairing.number, request.first), again)
        if offset is None or pairing in unrepeatable:
            continue
        if pairing.number in changed or all(first_difference(again, each) is None for each in play([request])):
            number = pairing.match_number(request.first + offset)
            cause = f"match {number} ({pairing.title}) now goes differently"
            cause += ", so a player, its seed or the rules have changed"
            raise other_run(saved, f"{cause}; to start again, give --force in place of --continue")
        unrepeatable[pairing] = None
    if not unrepeatable:
        return None
    more = f" and {len(unrepeatable) - 1:,} more" if len(unrepeatable) > 1 else ""
    return (
        f"Warning: in {next(iter(unrepeatable)).title}{more}, a player does not repeat itself on the same seed. Its"
        " files look unchanged, so the run goes on. If you did change it, start again with --force."
    )


def fresh_starts(saved: SavedRun, pairings: Sequence[Pairing], play: Play) -> set[tuple[int, int]]:
    """The pairings and matches at which a run can go on with a new process, though an unbroken one would start none.

    That takes bots that carry nothing from match to match, so a new process must repeat the last saved matches.
    """
    requests = [
        ChunkRequest(each, done - FEWEST_SAMPLED, FEWEST_SAMPLED, keeps_events=True, starts_afresh=True)
        for each in pairings
        if each.has_external_player
        and (done := saved.counts.get(each.number, 0)) < each.matches
        and done - life_of(each, done).start > FEWEST_SAMPLED
    ]
    return {
        (again.pairing, again.first + len(again))
        for again in play(requests)
        if first_difference(_saved_from(saved, again.pairing, again.first), again) is None
    }


def _saved_from(saved: SavedRun, number: int, start: int) -> Chunk:
    firsts = [first for pairing, first, count in saved.cuts if pairing == number and first + count > start]
    chunk = Chunk.joined([saved.chunk_at(number, first) for first in firsts])
    return chunk.only(start - chunk.first, chunk.first + len(chunk) - start)


def first_difference(chunk: Chunk, again: Chunk) -> int | None:
    """The offset of the first match that was not played alike. `again` may have fewer matches."""
    count = len(again)
    is_alike = (chunk.outcomes[:count] == again.outcomes) & (chunk.lengths[:count] == again.lengths)
    is_alike &= np.all(chunk.deals[:count] == again.deals, axis=1)
    if is_alike.all() and (chunk.events or b"").startswith(again.events or b""):
        return None
    return next(each for each in range(count) if not is_alike[each] or chunk.events_of(each) != again.events_of(each))


def _requests(saved: SavedRun, pairings: Sequence[Pairing], changed: Collection[int]) -> Iterator[ChunkRequest]:
    """A sample takes the first matches of a bot's processes."""
    seen: Counter[object] = Counter()
    sampled: Counter[object] = Counter()
    for number, first, count in saved.cuts:
        pairing = pairings[number - 1]
        if number in changed:
            yield ChunkRequest(pairing, first, count, keeps_events=True)
            continue
        players = [
            (seat, spec.label, pairing.game_name, pairing.map.label)
            for seat, spec in enumerate(pairing.players)
            if not spec.is_repeatable
        ]
        seen.update(dict.fromkeys(players, count))
        due = max((min(FEWEST_SAMPLED + seen[each] // 10, MOST_SAMPLED) - sampled[each] for each in players), default=0)
        if due >= FEWEST_SAMPLED and life_of(pairing, first).start == first:
            taken = min(count, due, MOST_FROM_A_CHUNK)
            sampled.update(dict.fromkeys(players, taken))
            yield ChunkRequest(pairing, first, taken, keeps_events=True)
