"""`list RUN`: the matches of a saved run, narrowed by conditions on its columns."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from simulator.batch.saved.reading import open_run
from simulator.batch.table.columns import Column, columns_of
from simulator.batch.table.conditions import condition, read_condition
from simulator.batch.table.rows import select
from simulator.cli.output import note
from simulator.cli.streams import until_the_reader_leaves
from simulator.core import limits
from simulator.core.shell import as_argument, join_command
from simulator.core.text import counted, printable
from simulator.storage.chunk import Numbers

ALWAYS_SHOWN = ("match", "map", "human", "bot", "outcome", "turns", "seed")


def list_matches(path: Path, filters: Mapping[str, str], where: Sequence[str]) -> None:
    """With `where`, a line also has the columns that were asked about, and the command that shows the match."""
    with open_run(path) as run, until_the_reader_leaves():
        columns = columns_of(run.pairings)
        conditions = [condition(columns[key], "=", name) for key, name in filters.items()]
        conditions += [read_condition(text, columns) for text in where]
        shown = [columns[name] for name in dict.fromkeys((*ALWAYS_SHOWN, *(each.column.name for each in conditions)))]
        digits = {"match": len(str(run.last_number)), "seed": len(str(limits.SEEDS - 1)) if where else 0}
        shown = [column.spelt(printable) for column in shown]
        formats = [_cell_format(column, digits.get(column.name, 0)) for column in shown]
        print("  ".join(formats) % tuple(column.name for column in shown) + ("  to see it" if where else ""))
        command = printable(join_command(["simulator", "replay", as_argument(path), "--match"])).replace("%", "%%")
        if where:
            shown, formats = [*shown, columns["match"]], [*formats, f"{command} %d"]
        found = 0
        for values in select(run, shown, conditions):
            print(_lines(shown, formats, values), end="", flush=True)
            found += len(values[0])
        if not found:
            note("No match fits.")
        elif where:
            note(f"{found:,} of {counted(run.planned, 'match', 'matches')} {'fits' if found == 1 else 'fit'}.")
        if not run.file.is_finished:
            note(f"{path} is not finished, so these are only its matches so far.")


def _lines(columns: Sequence[Column], formats: Sequence[str], values: Sequence[Numbers]) -> str:
    """Formatting takes most of a listing's time, so a column that is the same in all these lines is formatted once."""
    layout, varying = [], []
    for column, format, numbers in zip(columns, formats, values, strict=True):
        if column.texts is not None and numbers.min() == numbers.max():
            layout.append((format % column.cells(numbers[:1]).item()).replace("%", "%%"))
        else:
            layout.append(format)
            varying.append(column.cells(numbers))
    cells = np.stack(varying, axis=1, dtype=object).ravel().tolist()
    return ("  ".join(layout) + "\n") * len(values[0]) % tuple(cells)


def _cell_format(column: Column, digits: int) -> str:
    """Text stands to the left, and numbers to the right."""
    if column.texts is None:
        return f"%{max(len(column.name), digits)}s"
    return f"%-{max(map(len, (column.name, *column.texts)))}s"
