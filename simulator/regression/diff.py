"""Where two games part. They are compared as they were recorded, whatever today's rules make of them."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from attrs import evolve, frozen

from simulator.core.game import NOBODY, SEATS, UNFINISHED
from simulator.core.text import counted
from simulator.match.header import Header
from simulator.match.match import Closed, Entry, Played, Undone
from simulator.match.reading import shown
from simulator.storage.replay_format import canonical

SHARED_TURNS = 2  # shown before the first that differs


@frozen
class Record:
    """The line of play that survived a replay's undos."""

    label: str
    header: Header
    turns: list[Played]  # without their numbers, so that the many equal turns of a long game are one object
    closing: Closed

    @classmethod
    def of(cls, label: str, header: Header, entries: Iterable[Entry]) -> Record:
        turns: list[Played] = []
        known: dict[object, Played] = {}
        closing = None
        for entry in entries:
            match entry:
                case Played(_, by, command, reply, changes, note):
                    key = by, command, canonical([reply, changes]), note
                    turns.append(known.get(key) or known.setdefault(key, evolve(entry, turn=0)))
                case Undone(last):
                    del turns[last:]
                case Closed():
                    closing = entry
        return cls(label, header, turns, closing or Closed(UNFINISHED.name, len(turns)))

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
            yield from (f"  {key}: {shown(side.get(key))}" for key in (["game"] if "game" in keys else keys))


def _turns(first: Record, second: Record) -> Iterator[str]:
    pairs = enumerate(zip_longest(first.turns, second.turns))
    shared = next((index for index, (one, other) in pairs if one != other), None)
    if shared is None and first.closing == second.closing:
        return
    shared = len(first.turns) if shared is None else shared
    yield f"The games part at turn {shared + 1:,}."
    if shared:
        yield "\nBoth:"
        for index in range(max(shared - SHARED_TURNS, 0), shared):
            yield from _turn_lines(first, index)
    for record in (first, second):
        yield f"\n{record.heading}"
        yield from _turn_lines(record, shared) if shared < len(record.turns) else ["  no such turn"]


def _turn_lines(record: Record, index: int) -> Iterator[str]:
    turn = record.turns[index]
    yield f"  [{index + 1}] {turn.by}> {turn.command}" + (f"  # {turn.note}" if turn.note else "")
    yield from (f"  {line}" for line in turn.reply)
    yield from (f"  {key} is now {shown(value)}" for key, value in turn.changes.items())
