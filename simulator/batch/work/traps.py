"""Plays a chunk compiled, and leaves to the interpreter just those matches in which compiled code traps."""

from collections.abc import Callable, Sequence

from attrs import evolve

from simulator.batch.scenarios.plan import FIRST_MATCHES, ChunkRequest
from simulator.storage.chunk import Chunk

MATCHES_AFTER_A_TRAP = 256  # where one came, more will, and each piece lays out its rows anew


def played_around_traps(
    request: ChunkRequest,
    play_until_trap: Callable[[ChunkRequest], Chunk],
    interpret: Callable[[ChunkRequest, Sequence[int]], list[Chunk]],
) -> Chunk:
    pieces, trapped, interpreted = list[Chunk](), list[int](), 0
    first, end = request.first, request.first + request.count
    while first < end or not pieces:
        count = min(end - first, MATCHES_AFTER_A_TRAP) if trapped else end - first
        pieces.append(piece := play_until_trap(evolve(request, first=first, count=count)))
        first += len(piece)
        if len(piece) < count:
            trapped.append(first)
            first += 1
        # A bot that fails in each of its first matches stops the run, which should not wait for the whole chunk.
        if trapped[interpreted:] and (first == end or first == len(trapped) == FIRST_MATCHES):
            pieces += interpret(request, trapped[interpreted:])
            interpreted = len(trapped)
    if not trapped:
        return pieces[0]
    whole = Chunk.joined(sorted(filter(len, pieces), key=lambda piece: piece.first))
    return evolve(whole, events=whole.events if request.keeps_events else None, answer_times={}, trapped=len(trapped))
