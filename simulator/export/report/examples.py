"""The example matches that play in a report, packed to fit its size."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence

from simulator.batch.results.standings import Entrant
from simulator.batch.results.tally import Tally
from simulator.batch.saved.reading import SavedRun
from simulator.core.game import BOT, HUMAN, NO_SEAT
from simulator.export.game import game_data
from simulator.match.reading import ContradictionError

MOST_BYTES = 4_000_000  # of all examples together
SHOWN_TURNS = 2_000  # of a longer match, only the last
MOST_TURNS = 1_000_000  # of all examples together, since each is folded from its start
TILES_A_TURN = 4  # that take as long to pack


def packed_examples(run: SavedRun, numbers: Iterable[int]) -> dict[int, str]:
    """By the match's number, as gzip in base 64. The quickest come first, and those that do not fit are left out."""
    packed, room, turns_left = {}, MOST_BYTES, MOST_TURNS
    for turns, number in sorted(_costs(run, set(numbers))):
        if (turns_left := turns_left - turns) < 0:
            break
        try:
            match = run.match(number)
        except ContradictionError:
            continue
        length = match.timeline.turns
        data = game_data(match, range(length - SHOWN_TURNS + 1, length + 1) if length > SHOWN_TURNS else None)
        text = b64encode(gzip.compress(json.dumps(data, separators=(",", ":")).encode(), mtime=0)).decode()
        if (room := room - len(text)) < 0:
            break
        packed[number] = text
    return packed


def _costs(run: SavedRun, numbers: set[int]) -> Iterator[tuple[int, int]]:
    for number in numbers:
        pairing, index = run.place_of(number)
        chunk = run.chunk_at(pairing.number, index)
        tiles = sum(map(len, pairing.game.columns.backdrop(pairing.map.map)))
        yield int(chunk.lengths[index - chunk.first]) + tiles // TILES_A_TURN, number


def wins_and_losses(tallies: Sequence[Tally], entrants: Sequence[Entrant]) -> dict[tuple[str, str], int]:
    """For each entrant a "win" and a "loss" by the rules, against the best rival that gave one."""
    places = {each.name: place for place, each in enumerate(entrants)}
    examples: dict[tuple[str, str], int] = {}
    for tally in sorted(tallies, key=lambda tally: sum(places.get(each.label, 0) for each in tally.pairing.players)):
        game = tally.pairing.game
        for share in tally.shares:
            code = int(share.example.outcomes[0])
            loser = game.losers[code] if code in game.endings else NO_SEAT
            for seat in (HUMAN, BOT):
                if seat in (loser, share.ending.winner):
                    key = tally.pairing.players[seat].label, "loss" if seat == loser else "win"
                    examples.setdefault(key, tally.number_of(share.example))
    return examples
