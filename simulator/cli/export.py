from pathlib import Path

import click

from simulator.cli import options
from simulator.cli.output import note
from simulator.cli.source import open_match, source_path
from simulator.core.text import counted
from simulator.match.reading import ContradictionError
from simulator.storage.files import is_saved_run, refuse_to_overwrite


@click.command("export")
@click.argument("source", type=options.PATH, required=False)
@options.match
@click.option("-o", "--output", type=options.PATH, metavar="FILE", required=True, help="Its ending picks the format.")
@options.force
def command(source: Path | None, number: int | None, output: Path, force: bool) -> None:
    """Write a game as .html, .txt or .jsonl, or a saved run as .html or .csv.

    SOURCE is a replay or a saved run; --match picks one game of a run. Without it, the latest saved game is meant.
    """
    path = source_path(source)
    refuse_to_overwrite(output, force, sources=[path])
    if number is None and is_saved_run(path):
        from simulator.export.run import export_run

        if not export_run(path, output, force):
            note(f"{path} was interrupted, so these are only its matches so far.")
    else:
        from simulator.export.game import export_game

        match, fault = open_match(path, number)
        if fault and not isinstance(fault, ContradictionError):
            raise fault
        export_game(match, output, force, fault.cause if fault else None)
        if fault:
            note(f"Wrote {output}, with the {counted(match.timeline.turns, 'turn')} before this fault:")
            raise fault
    note(f"Wrote {output}")
