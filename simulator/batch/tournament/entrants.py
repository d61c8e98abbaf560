"""Reads a tournament's entrants, from the command line and from a roster."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from pathlib import Path

from attrs import evolve, frozen

from simulator.batch.scenarios.expectations import name_key
from simulator.batch.scenarios.plan import Exclusion
from simulator.core import limits
from simulator.core.errors import InputError, blaming, quoted
from simulator.core.game import HUMAN, AnyGame
from simulator.core.text import printable, split_lines, tidy_label
from simulator.players.inspection import inspected
from simulator.players.parsing import KINDS, read_players, split_name
from simulator.players.specs import PlayerSpec
from simulator.storage.files import read_text


@frozen
class Entry:
    """A PLAYER as it was written, and where."""

    text: str
    roster: Path | None = None
    line: int | None = None

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.line, source=str(self.roster) if self.roster else None)


def read_roster(path: Path) -> list[Entry]:
    with blaming(path):
        lines = enumerate(map(str.strip, split_lines(read_text(path))), 1)
        return [Entry(line, path, number) for number, line in lines if line and not line.startswith("#")]


def read_entrants(
    game: AnyGame, entries: Sequence[Entry], saved_names: Collection[str]
) -> list[PlayerSpec | Exclusion]:
    """Files in two folders may give two entrants one name. Each then goes by all that was written for it.

    The first of them keeps the short name if a saved tournament knows it so.
    """
    read = list(islice(((entry, each) for entry in entries for each in _read(game, entry)), limits.ALTERNATIVES + 1))
    if len(read) > limits.ALTERNATIVES:
        raise InputError(f"the tournament has more than the limit of {limits.ALTERNATIVES:,} entrants")
    namesakes = Counter(name_key(each.label) for _, each in read)
    entrants: dict[str, PlayerSpec | Exclusion] = {}
    for entry, entrant in read:
        key = name_key(entrant.label)
        keeps_its_name = namesakes[key] == 1 or (entrant.label in saved_names and key not in entrants)
        if not keeps_its_name:
            entrant = evolve(entrant, label=_name_of(entry))
        if entrants.setdefault(name_key(entrant.label), entrant) is not entrant:
            raise entry.error(f"two entrants are named {quoted(entrant.label)}; label one, as in NAME=PLAYER")
    return list(entrants.values())


def with_classes_inspected(entrants: Sequence[PlayerSpec | Exclusion], seconds: float) -> list[PlayerSpec | Exclusion]:
    """A class that refuses its parameters is excluded."""
    found = {each.label: each for each in entrants}
    while True:
        try:
            specs = inspected([each for each in found.values() if isinstance(each, PlayerSpec)], seconds)
            return list((found | {each.label: each for each in specs}).values())
        except InputError as error:
            if error.source not in found:
                raise
            found[error.source] = Exclusion(error.source, error.cause)


def _read(game: AnyGame, entry: Entry) -> Iterator[PlayerSpec | Exclusion]:
    """A fault in an entrant's own file excludes it. A mistyped name stops the tournament."""
    try:
        yield from read_players(game, HUMAN, entry.text)
    except InputError as error:
        kind, colon, _ = split_name(entry.text)[1].partition(":")
        if not (colon and kind.casefold() in KINDS):
            raise entry.error(str(error)) from None
        yield Exclusion(_name_of(entry), str(error))


def _name_of(entry: Entry) -> str:
    name, player = split_name(entry.text)
    return tidy_label(printable((name or "").strip() or player)[: limits.NAME_LENGTH])
