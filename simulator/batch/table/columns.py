"""The columns of a saved run: their names, and their values for a chunk."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from attrs import evolve, frozen
from numpy.typing import NDArray

from simulator.batch.results.movers import last_movers
from simulator.batch.results.winners import winners_of
from simulator.batch.scenarios.plan import Pairing
from simulator.core.game import NO_SEAT, SEATS
from simulator.storage.chunk import Chunk, Numbers

NO_VALUE = -1


@frozen(eq=False)
class Column:
    """Values are worked out only when they are asked for. Those of a column of text are indexes into `texts`."""

    name: str
    values: Callable[[Pairing, Chunk], Numbers]
    texts: tuple[str, ...] | None = None

    def spelt(self, spell: Callable[[str], str]) -> Column:
        """With its texts made safe for where they go."""
        return self if self.texts is None else evolve(self, texts=tuple(map(spell, self.texts)))

    def cells(self, values: Numbers) -> NDArray[Any]:
        """As a file or a terminal shows them. No value is empty text."""
        if self.texts is not None:
            cells: NDArray[Any] = np.array([*self.texts, ""], object)[values]
            return cells
        is_missing = values == NO_VALUE
        return np.where(is_missing, "", values.astype(object)) if is_missing.any() else values


def columns_of(pairings: Sequence[Pairing]) -> dict[str, Column]:
    """In the order of the CSV."""
    common = [
        Column("match", lambda pairing, chunk: np.arange(len(chunk)) + pairing.match_number(chunk.first)),
        *(_label(key, pairings) for key in ("scenario", "map", *SEATS)),
        Column("seed", lambda pairing, chunk: chunk.seeds),
        _outcome(pairings),
        Column("turns", lambda pairing, chunk: chunk.lengths),
        Column("winner", _seat(winners_of), SEATS),
    ]
    last = Column("last_mover", _seat(last_movers), SEATS)
    taken = {column.name for column in (*common, last)}
    own = dict.fromkeys(name for pairing in pairings for name in pairing.game.columns.names)
    columns = [*common, *(_own(f"game_{name}" if name in taken else name, name) for name in own), last]
    return {column.name: column for column in columns}


def _label(key: str, pairings: Sequence[Pairing]) -> Column:
    labels = {each.number: {"scenario": each.scenario, **each.labels}[key] for each in pairings}
    texts = tuple(dict.fromkeys(labels.values()))
    return Column(key, lambda pairing, chunk: np.full(len(chunk), texts.index(labels[pairing.number])), texts)


def _outcome(pairings: Sequence[Pairing]) -> Column:
    games = {pairing.game_name: pairing.game for pairing in pairings}
    texts = tuple(dict.fromkeys(ending.name for game in games.values() for ending in game.outcomes.values()))
    indexes = {name: np.full(256, NO_VALUE) for name in games}
    for name, game in games.items():
        for code, ending in game.outcomes.items():
            indexes[name][code] = texts.index(ending.name)
    return Column("outcome", lambda pairing, chunk: indexes[pairing.game_name][chunk.outcomes], texts)


def _seat(find: Callable[[Pairing, Chunk], Numbers]) -> Callable[[Pairing, Chunk], Numbers]:
    indexes = np.array([NO_VALUE if seat == NO_SEAT else seat for seat in range(NO_SEAT + 1)])
    return lambda pairing, chunk: indexes[find(pairing, chunk)]


def _own(name: str, key: str) -> Column:
    def values(pairing: Pairing, chunk: Chunk) -> Numbers:
        names = pairing.game.columns.names
        return chunk.columns[:, names.index(key)] if key in names else np.full(len(chunk), NO_VALUE)

    return Column(name, values)
