from itertools import islice
from pathlib import Path

import click

from simulator.cli import options
from simulator.cli.output import note, say
from simulator.cli.source import open_match
from simulator.core.errors import blaming
from simulator.match.codec import entry_from_json
from simulator.match.reading import read_header, read_on
from simulator.match.recording import replay_of
from simulator.regression.diff import Record, parting
from simulator.storage.files import is_saved_run
from simulator.storage.replay_file import ReplayReader


@click.command("diff")
@click.argument("sources", metavar="SOURCE SOURCE", type=options.PATH, nargs=2)
@click.option(
    "--match",
    "numbers",
    type=options.WholeNumber(1, 10**18),
    metavar="K",
    multiple=True,
    help="Which game of a saved run. With two runs, give it once for both, or once for each.",
)
def command(sources: tuple[Path, Path], numbers: tuple[int, ...]) -> None:
    """Show the first turn at which two games part. Each SOURCE is a replay, or a saved run with --match.

    The exit status is 0 for the same play, and 1 if they differ.
    """
    are_runs = [is_saved_run(source) for source in sources]
    if len(numbers) > sum(are_runs):
        raise click.UsageError("--match is for a saved run; give it at most once for each.")
    first = _match_of_run(sources[0], numbers[:1]) if are_runs[0] else _replay(sources[0])
    second = _match_of_run(sources[1], numbers[-1:]) if are_runs[1] else _replay(sources[1])
    if lines := parting(first, second):
        say("\n".join(lines))
        raise SystemExit(1)
    say(f"The same play: {first.end}.")


def _match_of_run(path: Path, numbers: tuple[int, ...]) -> Record:
    match, fault = open_match(path, numbers[0] if numbers else None)
    if fault:
        raise fault
    entries = map(entry_from_json, islice(replay_of(match), 1, None))
    return Record.of(f"{path}, match {numbers[0]}", match.header, entries)


def _replay(path: Path) -> Record:
    """It is read only once, since it may be a pipe, as in `<(git show HEAD:FILE)`."""
    reader = ReplayReader(path)
    with blaming(path):
        lines = iter(reader)
        reading = read_header(reader, lines)
        entries = (entry for _, entry, _ in read_on(reading, lines, most_differences=None))
        record = Record.of(str(path), reading.match.header, entries)
    reading.torn_line = reader.torn_line
    if reading.damage:
        raise reading.damage
    if reading.tear:
        note(reading.tear)
    return record
