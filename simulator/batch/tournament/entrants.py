"""Reads a tournament's entrants, from the command line and from a roster."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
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

_QUOTED_OR_COMMENT = re.compile(r"""('[^']*'|"[^"]*")|\s+#(?:\s.*|[^=]*)$""")  # `Team #1=hunter` has no comment
_WHOLLY_QUOTED = re.compile(r"""([^:=('"]*=\s*)?(?:'([^']*)'|"([^"]*)")""")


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
        return [Entry(_player_in(line), path, number) for number, line in lines if line and not line.startswith("#")]


def _player_in(line: str) -> str:
    """Without a comment at its end, and without the quotes that it would need in a shell."""
    line = _QUOTED_OR_COMMENT.sub(r"\1", line)
    parts = _WHOLLY_QUOTED.fullmatch(line)
    return "".join(filter(None, parts.groups())) if parts else line


def read_entrants(
    game: AnyGame, entries: Sequence[Entry], saved_names: Collection[str], is_as_saved: Callable[[PlayerSpec], bool]
) -> list[PlayerSpec | Exclusion]:
    """Files in two folders may give two entrants one name. Each then goes by all that was written for it.

    If a saved tournament has the short name, it stays with the one that `is_as_saved`, or else with the first.
    """
    read = list(islice(((entry, each) for entry in entries for each in _read(game, entry)), limits.ALTERNATIVES + 1))
    if len(read) > limits.ALTERNATIVES:
        raise InputError(f"the tournament has more than the limit of {limits.ALTERNATIVES:,} entrants")
    namesakes = Counter(name_key(each.label) for _, each in read)
    claimants = [each for _, each in read if namesakes[name_key(each.label)] > 1 and each.label in saved_names]
    claimants.sort(key=lambda each: not (isinstance(each, PlayerSpec) and is_as_saved(each)))
    holders = {each.label: each for each in reversed(claimants)}
    entrants: dict[str, PlayerSpec | Exclusion] = {}
    for entry, entrant in read:
        if namesakes[name_key(entrant.label)] > 1 and holders.get(entrant.label) is not entrant:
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
