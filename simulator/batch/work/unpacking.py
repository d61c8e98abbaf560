"""From a chunk's numbers back to a match that can be read, watched and branched."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import cycle

from simulator.batch.scenarios.plan import Pairing
from simulator.core.errors import InputError
from simulator.core.game import AnyGame, GameState
from simulator.core.text import counted
from simulator.match.header import Header
from simulator.match.line_up import config_of
from simulator.match.match import Match, apply, forfeiting, played
from simulator.match.reading import ContradictionError, shown
from simulator.players.specs import PlayerSpec
from simulator.storage.chunk import Chunk


def match_of(pairing: Pairing, chunk: Chunk, offset: int = 0) -> Match:
    """A `ContradictionError` has the recorded commands as far as today's rules let them end as recorded."""
    game = pairing.game
    config = config_of(game.name, pairing.players, pairing.max_turns)
    try:
        setup = game.write_setup(game.maps.set_up(pairing.map.map, tuple(chunk.deals[offset].tolist())))
    except IndexError, ValueError:
        raise InputError("its set-up does not fit its map") from None
    match = Match.of(Header(game=game.name, seed=int(chunk.seeds[offset]), config=config, setup=setup))
    invalid = [
        invalid_texts(game, spec, _sent_invalid(chunk, offset, seat)) for seat, spec in enumerate(pairing.players)
    ]
    notes = {each.seat: iter(each.notes) for each in chunk.incidents if each.offset == offset}
    recorded, before = int(chunk.outcomes[offset]), match
    for code in chunk.events_of(offset):
        if match.is_over:
            break
        seat = match.timeline.state.seat
        command = game.vocabulary.by_code.get(code) or next(invalid[seat], "?")
        note = next(notes[seat], "") if seat in notes else ""
        before, match = match, apply(match, played(command, note or None))
    is_cut_short = match.timeline.turns < chunk.lengths[offset]
    for incident in chunk.incidents:
        if incident.offset == offset and incident.forfeit:
            match = apply(match, forfeiting(match, incident.forfeit, incident.details))
    was = standing(game, game.outcomes[recorded].name, int(chunk.lengths[offset]), chunk.columns[offset].tolist())
    timeline = match.timeline
    ending = match.ending.name if match.is_over or match.ending is game.outcomes[recorded] else "not over"
    now = standing(game, ending, timeline.turns, game.columns.values(timeline.setup, timeline.state))
    if now == was:
        return match
    sides = f"\n  recorded: {was}\n  now:      {now}"
    if timeline.latest and (is_cut_short or ending != game.outcomes[recorded].name):
        raise ContradictionError.after(
            before, f"turn {timeline.turns} ({shown(timeline.latest.command)}) differs{sides}"
        )
    raise ContradictionError.after(match, f"its last state differs{sides}")


def standing(game: AnyGame, ending: str, turns: int, columns: Sequence[int]) -> str:
    numbers = (f"{name} {int(value)}" for name, value in zip(game.columns.names, columns, strict=True))
    return ", ".join([f"{ending} after {counted(turns, 'turn')}", *numbers])


@lru_cache(4096)  # the matches of a small game repeat themselves
def folded(pairing: Pairing, deal: tuple[int, ...], codes: bytes) -> tuple[GameState, object]:
    """The state after these events, and the reply to the last of them."""
    game = pairing.game
    setup, events = game.maps.set_up(pairing.map.map, deal), game.vocabulary.events
    state, reply = game.start(setup), None
    for code in codes:
        state, reply = game.reduce(setup, state, events[code])
    return state, reply


def invalid_texts(game: AnyGame, player: PlayerSpec, sent: Iterable[str]) -> Iterator[str]:
    """All invalid commands share one code. Their text comes from the script, or from what was noted as `sent`."""
    if script := player.script:
        return cycle([command for command in script.commands if command not in game.vocabulary.commands])
    return iter(sent)


def _sent_invalid(chunk: Chunk, offset: int, seat: int) -> Iterator[str]:
    return (text for each in chunk.incidents if (each.offset, each.seat) == (offset, seat) for text in each.invalid)
