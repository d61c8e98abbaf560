"""Writes a saved run as a spreadsheet or as a page."""

import csv
from pathlib import Path
from typing import TextIO

import numpy as np

from simulator.batch.results.winners import winners_of
from simulator.batch.saved.reading import SavedRun, open_run
from simulator.core.errors import InputError
from simulator.core.game import SEATS
from simulator.storage.files import replacing, write_atomically

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def export_run(source: Path, output: Path, force: bool = False) -> bool:
    """False if the run was interrupted, so that matches are missing."""
    ending = output.suffix.lower()
    if ending not in (".csv", ".html"):
        raise InputError("a saved run exports to .csv or .html; with --match K, one of its games", source=str(output))
    with open_run(source) as run:
        if ending == ".html":
            from simulator.export.report import report

            write_atomically(output, [report(run).encode()], force)
        else:
            with replacing(output, force) as draft, draft.open("w", encoding="utf-8", newline="") as file:
                _write_csv(run, file)
        return bool(run.file.is_finished)


def _write_csv(run: SavedRun, file: TextIO) -> None:
    own_columns = list(dict.fromkeys(name for pairing in run.pairings for name in pairing.game.columns.names))
    writer = csv.writer(file)
    writer.writerow(["match", "scenario", "map", "human", "bot", "seed", "outcome", "turns", "winner", *own_columns])
    for pairing in run.pairings:
        game, labels = pairing.game, [_as_text(name) for name in (pairing.scenario, *pairing.labels.values())]
        outcomes = {code: ending.name for code, ending in game.outcomes.items()}
        for _, chunk in run.chunks(pairing):
            first, count = pairing.first_match + chunk.first, len(chunk)
            numbers = np.ma.masked_equal(chunk.columns, -1).T.tolist()  # a masked number becomes an empty cell
            own = dict(zip(game.columns.names, numbers, strict=True))
            columns = [
                range(first, first + count),
                *([label] * count for label in labels),
                chunk.seeds.tolist(),
                [outcomes[code] for code in chunk.outcomes.tolist()],
                chunk.lengths.tolist(),
                np.array([*SEATS, ""])[winners_of(pairing, chunk)].tolist(),
                *(own.get(name, [None] * count) for name in own_columns),
            ]
            writer.writerows(zip(*columns, strict=True))


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    return f"'{name}" if name.lstrip(" ").startswith(FORMULA_STARTS) else name
