"""Where two games part. They are compared as they were recorded, whatever today's rules make of them."""

import json
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from attrs import frozen

from simulator.core.game import NOBODY, SEATS, UNFINISHED, Json
from simulator.core.text import counted
from simulator.match.codec import entry_from_json, header_from_json
from simulator.match.header import Header
from simulator.match.match import Closed, Played, Undone
from simulator.storage.replay_format import canonical

SHARED_TURNS = 2  # shown before the first that differs
SHOWN_LENGTH = 300


@frozen
class Record:
    """The line of play that survived a replay's undos."""

    label: str
    header: Header
    turns: list[Played]
    closing: Closed

    @classmethod
    def of(cls, label: str, lines: Iterable[Json]) -> "Record":
        lines = iter(lines)
        header = header_from_json(next(lines))
        turns: list[Played] = []
        for line in lines:
            match entry_from_json(line):
                case Played() as turn:
                    turns.append(turn)
                case Undone(last):
                    del turns[last:]
                case Closed() as closing:
                    return cls(label, header, turns, closing)
        return cls(label, header, turns, Closed(UNFINISHED.name, len(turns)))

    @property
    def end(self) -> str:
        closing = self.closing
        blame = f" (the {closing.by} {closing.reason})" if closing.by else ""
        return f"{closing.outcome}{blame} after {counted(closing.turns, 'turn')}"

    @property
    def heading(self) -> str:
        labels = (self.header.config.players[seat] for seat in SEATS)
        return f"{self.label}: {' against '.join(label for label in labels if label != NOBODY)}, {self.end}"


def parting(first: Record, second: Record) -> list[str]:
    """Both sides, in words. Empty for the same play: players' names, seeds and notes are no part of that."""
    return list(_set_ups(first, second)) or list(_turns(first, second))


def _set_ups(*records: Record) -> Iterator[str]:
    one, other = sides = [{**record.header.setup, "game": record.header.game} for record in records]
    keys = [key for key in one | other if key != "name" and canonical(one.get(key)) != canonical(other.get(key))]
    if keys:
        yield "The games part before turn 1, as their set-ups differ."
        for record, side in zip(records, sides, strict=True):
            yield f"\n{record.heading}"
            yield from (f"  {key}: {_shown(side.get(key))}" for key in (["game"] if "game" in keys else keys))


def _turns(first: Record, second: Record) -> Iterator[str]:
    pairs = enumerate(zip_longest(first.turns, second.turns))
    shared = next((index for index, (one, other) in pairs if one != other), None)
    if shared is None and first.closing == second.closing:
        return
    shared = len(first.turns) if shared is None else shared
    yield f"The games part at turn {shared + 1:,}."
    if shared:
        yield "\nBoth:"
        for turn in first.turns[max(shared - SHARED_TURNS, 0) : shared]:
            yield from _turn_lines(turn)
    for record in (first, second):
        yield f"\n{record.heading}"
        yield from _turn_lines(record.turns[shared]) if shared < len(record.turns) else ["  no such turn"]


def _turn_lines(turn: Played) -> Iterator[str]:
    yield f"  [{turn.turn}] {turn.by}> {turn.command}" + (f"  # {turn.note}" if turn.note else "")
    yield from (f"  {line}" for line in turn.reply)
    yield from (f"  {key} is now {_shown(value)}" for key, value in turn.changes.items())


def _shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= SHOWN_LENGTH else text[:SHOWN_LENGTH] + "..."
