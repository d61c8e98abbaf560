import os
from pathlib import Path

import click

from simulator.cli import options
from simulator.cli.output import note, say
from simulator.core.errors import InputError
from simulator.core.text import counted
from simulator.match.transcript import verdict
from simulator.match.verify import update_replay, verify_replay
from simulator.storage.files import is_saved_run
from simulator.storage.folders import files_under


@click.command("verify")
@click.argument("paths", metavar="PATH...", type=options.PATH, nargs=-1, required=True)
@click.option("--players", is_flag=True, help="Also run the built-in players again, and compare their commands.")
@click.option("--update", is_flag=True, help="Rewrite a replay's results from its commands, by today's rules.")
@click.option("--force", is_flag=True, help="Let --update change a game's outcome or length.")
def command(paths: tuple[Path, ...], players: bool, update: bool, force: bool) -> None:
    """Fold replays, saved runs and folders of them again, and compare with what they recorded."""
    files, bad_paths, failed = [], 0, 0
    for path in paths:
        try:
            if not os.path.lexists(path):
                raise InputError("no such file or folder", source=str(path))
            files += files_under(path, (".jsonl", ".db"), "replay or saved run", note)
        except InputError as error:
            bad_paths += 1
            note(f"Error: {error}")
    for file in files:
        try:
            say(f"ok {file}: {_check(file, players, update, force)}")
        except InputError as error:
            failed += 1
            say(f"FAILED {error}")
    if files:
        say(f"{counted(len(files), 'file')}: {len(files) - failed} ok, {failed} failed")
    if bad_paths or failed:
        raise SystemExit(2 if bad_paths else 1)


def _check(file: Path, players: bool, update: bool, force: bool) -> str:
    if is_saved_run(file):
        from simulator.batch.saved.audit import verify_run

        return verify_run(file, players, note)
    if update and (changes := update_replay(file, force)):
        say(f"updated {file}: " + "\n".join(changes))
    return verdict(verify_replay(file, players))
