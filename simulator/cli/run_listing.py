"""`list RUN`: the matches of a saved run, narrowed by conditions on its columns."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from simulator.batch.saved.reading import open_run
from simulator.batch.table.columns import Column, columns_of
from simulator.batch.table.conditions import condition, read_condition
from simulator.batch.table.rows import cells
from simulator.cli.output import note
from simulator.cli.streams import until_the_reader_leaves
from simulator.core import limits
from simulator.core.shell import as_argument, join_command
from simulator.core.text import counted, printable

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
        layout = "  ".join(_cell_format(column, digits.get(column.name, 0)) for column in shown)
        print(layout % tuple(column.name for column in shown) + ("  to see it" if where else ""))
        command = printable(join_command(["simulator", "replay", as_argument(path), "--match"])).replace("%", "%%")
        line, found = f"{layout}  {command} %s\n" if where else f"{layout}\n", 0
        for lists in cells(run, shown, conditions):
            print("".join(map(line.__mod__, zip(*lists, *lists[: bool(where)], strict=True))), end="", flush=True)
            found += len(lists[0])
        if not found:
            note("No match fits.")
        elif where:
            note(f"{found:,} of {counted(run.planned, 'match', 'matches')} {'fits' if found == 1 else 'fit'}.")
        if not run.file.is_finished:
            note(f"{path} is not finished, so these are only its matches so far.")


def _cell_format(column: Column, digits: int) -> str:
    """Text stands to the left, and numbers to the right."""
    if column.texts is None:
        return f"%{max(len(column.name), digits)}s"
    return f"%-{max(map(len, (column.name, *column.texts)))}s"
