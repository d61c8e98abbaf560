import os
from collections.abc import Callable
from pathlib import Path

import click

from simulator.cli import options
from simulator.cli.output import note, say
from simulator.core.errors import InputError, raised
from simulator.core.text import counted
from simulator.match.differences import DifferenceSummary
from simulator.match.transcript import verdict
from simulator.match.verify import update_replay, verify_replay
from simulator.storage.files import is_ours, is_saved_run
from simulator.storage.folders import files_under
lazy from simulator.batch.saved.audit import verify_run

Finding = str | InputError  # what held, or what did not


@click.command("verify")
@click.argument("paths", metavar="PATH...", type=options.PATH, nargs=-1, required=True)
@click.option("--players", is_flag=True, help="Also run the built-in players again, and compare their commands.")
@click.option("--update", is_flag=True, help="Rewrite a replay's results from its commands, by today's rules.")
@click.option("--force", is_flag=True, help="Let --update change a game's outcome or length.")
def command(paths: tuple[Path, ...], players: bool, update: bool, force: bool) -> None:
    """Fold replays, saved runs and folders of them again, and compare with what they recorded."""
    files, bad_paths = _find(paths, update)
    summary = DifferenceSummary()
    findings = [_finding(_check_if_replay, file, players, summary) for file in files]
    if len(summary.paths) > (0 if update else 1):
        say("\n".join(summary.lines()) + "\n")
    failed = 0
    for file, finding in zip(files, findings, strict=True):
        if finding is None:
            finding = _finding(_check_run, file, players)
        elif update and isinstance(finding, InputError):
            finding = _finding(_update, file, players, force)
        failed += isinstance(finding, InputError)
        say(f"FAILED {finding}" if isinstance(finding, InputError) else f"ok {file}: {finding}")
    if files:
        say(f"{counted(len(files), 'file')}: {len(files) - failed} ok, {failed} failed")
    if bad_paths or failed:
        raise SystemExit(2 if bad_paths else 1)


def _find(paths: tuple[Path, ...], update: bool) -> tuple[list[Path], int]:
    """The files, and how many paths gave an error instead. What is hidden may be a backup, and is not rewritten."""
    files, bad_paths = [], 0
    for path in paths:
        try:
            if not os.path.lexists(path):
                raise InputError("no such file or folder", source=str(path))
            files += files_under(path, (".jsonl", ".db"), "replay or saved run", note, None if update else is_ours)
        except InputError as error:
            bad_paths += 1
            note(f"Error: {error}")
    return files, bad_paths


def _finding(check: Callable[..., str | None], file: Path, *options: object) -> Finding | None:
    try:
        return check(file, *options)
    except InputError as error:
        return InputError(str(error))  # the error itself would keep its whole game in memory
    except OSError:  # of the output, since those of the file are an `InputError` by now
        raise
    except Exception as error:
        return InputError(f"its rules or its players {raised(error)}", source=str(file))


def _check_if_replay(file: Path, players: bool, summary: DifferenceSummary) -> str | None:
    """A saved run may take long, so it waits until the summary is out."""
    return None if is_saved_run(file) else verdict(verify_replay(file, players, summary))


def _check_run(file: Path, players: bool) -> str:
    return verify_run(file, players, note)


def _update(file: Path, players: bool, force: bool) -> str:
    if changes := update_replay(file, force):
        say(f"updated {file}: " + "\n".join(changes))
    return verdict(verify_replay(file, players))
