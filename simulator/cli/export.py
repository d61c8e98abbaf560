import os
import re
from pathlib import Path

import click

from simulator.cli import options
from simulator.cli.output import note
from simulator.cli.source import open_match, recorded_turns, source_path
from simulator.core.errors import InputError, quoted
from simulator.core.text import counted
from simulator.match.reading import ContradictionError
from simulator.storage.files import is_saved_run, refuse_to_overwrite
lazy from simulator.export.game import check_export, export_game
lazy from simulator.export.run import export_run
lazy from simulator.export.training_data import export_training_data


def _read_turns(context: click.Context, parameter: click.Parameter, text: str | None) -> range | None:
    if text is None:
        return None
    found = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", text.strip().replace(",", ""))
    if not found or int(found[1]) > int(found[2]):
        raise click.BadParameter(f"{quoted(text)} is no first and last turn, such as 500-900.")
    return range(int(found[1]), int(found[2]) + 1)


@click.command("export")
@click.argument("source", type=options.PATH, required=False)
@options.match
@click.option("-o", "--output", type=options.PATH, metavar="FILE", required=True, help="Its ending picks the format.")
@click.option("--turns", callback=_read_turns, metavar="FIRST-LAST", help="The part of a game to put in a page.")
@click.option("--as", "seat", metavar="SEAT", help="Whose turns a .npz holds. Default: human.")
@click.option("--observation", metavar="KIND", help="What a .npz holds of each turn: reply, the default, or memory.")
@options.force
def command(
    source: Path | None, number: int | None, output: Path, turns: range | None, force: bool, **training: str | None
) -> None:
    """Write a game as .html, .txt or .jsonl, or a saved run as .html, .csv or .npz.

    SOURCE is a replay or a saved run; --match picks one game of a run. Without it, the latest saved game is meant.
    """
    path = source_path(source)
    refuse_to_overwrite(output, force, sources=[path])
    is_whole_run = number is None and is_saved_run(path)
    is_for_training = is_whole_run and output.suffix.lower() == ".npz"
    if any(training.values()) and not is_for_training and os.path.exists(path):
        raise click.UsageError("--as and --observation are for a saved run that is exported to .npz.")
    if is_whole_run:
        if turns:
            raise InputError("--turns is for one game; choose it with --match K", source=str(path))
        if is_for_training:
            seat, kind = training["seat"] or "human", training["observation"] or "reply"
            is_finished = export_training_data(path, output, seat, kind, force, note)
        else:
            is_finished = export_run(path, output, force)
        if not is_finished:
            note(f"{path} was interrupted, so these are only its matches so far.")
    else:
        if (length := recorded_turns(path, number)) is not None:
            check_export(output, length, turns)  # before the fold, which takes long for a long game
        match, fault = open_match(path, number)
        if fault and not isinstance(fault, ContradictionError):
            raise fault
        export_game(match, output, force, fault.cause if fault else None, turns)
        if fault:
            note(f"Wrote {output}, with the {counted(match.timeline.turns, 'turn')} before this fault:")
            raise fault
    note(f"Wrote {output}")
