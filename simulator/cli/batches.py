"""What `run` and `tournament` share: playing with progress, and printing the results."""

import os
import sys
from collections.abc import Callable, Iterable

import click

from simulator.batch.running import Run, RunOptions
from simulator.cli.output import note
from simulator.cli.progress import Progress
from simulator.core.game import Json
from simulator.storage.replay_format import encode_line


def play_and_report(run: Run, options: RunOptions, progress: Progress, report: Callable[[], None]) -> None:
    """After Ctrl-C, the report has the matches so far."""
    try:
        with progress:
            run.play()
    except KeyboardInterrupt:
        report()
        if run.is_saved:
            note(f"To go on, give the same command with --continue{' in place of --force' if options.force else ''}.")
        elif options.save:
            note(f"Nothing was saved, and {options.save} is as it was. To start again, give the same command.")
        raise
    timing = progress.timing(run)
    report()
    if timing:
        note(timing)


def print_json_lines(objects: Iterable[Json]) -> None:
    sys.stdout.write(b"".join(map(encode_line, objects)).decode())


def print_styled(lines: Iterable[str]) -> None:
    click.echo("\n".join(lines).rstrip(), color=False if os.environ.get("NO_COLOR") else None)
