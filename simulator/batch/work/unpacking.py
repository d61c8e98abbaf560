"""From a chunk's numbers back to a match that can be read, watched and branched."""

from collections.abc import Iterator
from itertools import cycle

from simulator.batch.scenarios.plan import Pairing
from simulator.core.errors import InputError
from simulator.core.game import SEATS
from simulator.match.header import Header
from simulator.match.match import Match, apply, forfeiting, played
from simulator.match.seats import config_of
from simulator.players.specs import ScriptSpec
from simulator.storage.chunk import Chunk


def match_of(pairing: Pairing, chunk: Chunk, offset: int = 0) -> Match:
    game = pairing.game
    config = config_of(game.name, pairing.players, pairing.max_turns)
    try:
        setup = game.maps.setup_to_json(game.maps.set_up(pairing.map.map, tuple(chunk.deals[offset].tolist())))
    except (IndexError, ValueError):
        raise InputError("its set-up does not fit its map") from None
    match = Match.of(Header(game=game.name, seed=int(chunk.seeds[offset]), config=config, setup=setup))
    invalid = [_invalid_texts(pairing, chunk, offset, seat) for seat in range(len(SEATS))]
    for code in chunk.events_of(offset):
        command = game.vocabulary.by_code.get(code) or next(invalid[match.timeline.state.seat], "?")
        match = apply(match, played(command))
    for incident in chunk.incidents:
        if incident.offset == offset and incident.forfeit:
            match = apply(match, forfeiting(match, incident.forfeit, incident.details))
    recorded = game.outcomes[int(chunk.outcomes[offset])].name
    if match.ending.name != recorded:
        raise InputError(f"it was recorded as {recorded}, and the rules now give {match.ending.name}")
    return match


def _invalid_texts(pairing: Pairing, chunk: Chunk, offset: int, seat: int) -> Iterator[str]:
    """All invalid commands share one code. Their text comes from the script, or from the chunk's incidents."""
    player = pairing.players[seat]
    if isinstance(player, ScriptSpec):
        return cycle([command for command in player.commands if command not in pairing.game.vocabulary.commands])
    return (text for each in chunk.incidents if (each.offset, each.seat) == (offset, seat) for text in each.invalid)
