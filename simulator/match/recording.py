"""A match as its replay records it, with what the rules made of each command."""

from collections.abc import Iterator
from functools import reduce

from attrs import evolve

from simulator.core.errors import InputError
from simulator.core.game import SEATS, Json
from simulator.core.timeline import Step, Timeline
from simulator.match.codec import entry_to_json, header_to_json
from simulator.match.header import MatchConfig, Parent
from simulator.match.match import Entry, Match, Played, apply, closing, played
from simulator.storage.replay_format import encode_line


def record_of(timeline: Timeline, step: Step) -> Played:
    game = timeline.game
    changes = game.changes(timeline.setup, step.before, step.after)
    if step.after.outcome:
        changes["outcome"] = game.endings[step.after.outcome].name
    reply = tuple(game.lines(step.reply))
    return Played(step.turn, SEATS[step.seat], step.command, reply, changes, step.note)


def as_recorded(entry: Entry, after: Match) -> Entry:
    """The entry that led to the match `after`, in full."""
    step = after.timeline.latest
    return record_of(after.timeline, step) if step and isinstance(entry, Played) else entry


def replay_of(match: Match) -> Iterator[Json]:
    """Every line, with what was undone, folded afresh."""
    yield header_to_json(match.header)
    again = Match.of(match.header, match.timeline.setup)
    for entry in match.log:
        again = apply(again, entry)
        yield entry_to_json(as_recorded(entry, again))
    if match.is_over:
        yield entry_to_json(closing(match))


def replay_bytes(match: Match) -> Iterator[bytes]:
    return map(encode_line, replay_of(match))


def branch_of(match: Match, turn: int, config: MatchConfig, parent: Parent | None) -> Match:
    """A new match whose first `turn` turns are this one's."""
    timeline = match.timeline.rewound(turn)
    if timeline.state.outcome:
        raise InputError(f"the game ended at turn {turn}; branch from an earlier turn")
    config.check_room_after(turn)
    start = Match.of(evolve(match.header, config=config, parent=parent), timeline.setup)
    return reduce(apply, (played(move.command, move.note) for move in timeline.moves), start)
