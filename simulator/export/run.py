"""Writes a saved run as a spreadsheet or as a page."""

import csv
from pathlib import Path
from typing import TextIO

from simulator.batch.saved.reading import SavedRun, open_run
from simulator.batch.table.columns import columns_of
from simulator.batch.table.rows import cells
from simulator.core.errors import InputError
from simulator.storage.files import replacing, write_atomically
lazy from simulator.export.report.page import report

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def export_run(source: Path, output: Path, force: bool = False) -> bool:
    """False if the run was interrupted, so that matches are missing."""
    ending = output.suffix.lower()
    if ending not in (".csv", ".html"):
        cause = "a saved run exports to .csv, .html or .npz; with --match K, one of its games"
        raise InputError(cause, source=str(output))
    with open_run(source) as run:
        if ending == ".html":
            write_atomically(output, [report(run).encode()], force)
        else:
            with replacing(output, force) as draft, draft.open("w", encoding="utf-8", newline="") as file:
                _write_csv(run, file)
        return bool(run.file.is_finished)


def _write_csv(run: SavedRun, file: TextIO) -> None:
    columns = [column.spelt(_as_text) for column in columns_of(run.pairings).values()]
    writer = csv.writer(file)
    writer.writerow(column.name for column in columns)
    for chunk in cells(run, columns):
        writer.writerows(zip(*chunk, strict=True))


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    return f"'{name}" if name.lstrip(" ").startswith(FORMULA_STARTS) else name
