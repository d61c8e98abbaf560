import os
import sys
from pathlib import Path
from typing import Any

import click

from simulator.batch.results.examples import Examples
from simulator.batch.results.totals import Results
from simulator.batch.running import RunOptions, run
from simulator.batch.scenarios.plan import pairings_of
from simulator.batch.scenarios.planning import Overrides, plan_run
from simulator.cli import options
from simulator.cli.output import note
from simulator.cli.progress import Progress
from simulator.cli.summary import summary
from simulator.core import limits
from simulator.core.shell import join_command
from simulator.storage.replay_format import encode_line


@click.command("run")
@click.argument("names", metavar="SCENARIO...", nargs=-1, required=True)
@click.option("--matches", type=options.WholeNumber(1, limits.MATCHES), help="For each pairing. Default: 1000.")
@options.seed("Fixes the whole run. Default: 0.")
@click.option("--map", "maps", metavar="MAP", multiple=True, help="A built-in map or a file. Repeat it to compare.")
@options.win
@click.option("--human", "humans", metavar="PLAYER", multiple=True, help="Who plays the human. Repeat it to compare.")
@click.option("--bot", "bots", metavar="PLAYER", multiple=True, help="Who plays the bot. Repeat it to compare.")
@options.max_turns
@options.turn_timeout
@click.option("--workers", type=options.WholeNumber(1, limits.WORKERS), help="Default: one for each core.")
@click.option("--record", type=options.PATH, metavar="DIR", help="Write a replay for each pairing and outcome.")
@click.option("--save", type=options.PATH, metavar="FILE", help="Keep every match, in SQLite.")
@click.option("--continue", "go_on", is_flag=True, help="Play only the matches that the saved run lacks.")
@options.force
@click.option("--cluster", metavar="ADDRESS", help="Send the work to a Dask scheduler.")
@click.option("--compile/--interpret", default=None, help="Default: compile where that pays.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object a line for each pairing.")
def command(names: tuple[str, ...], record: Path | None, as_json: bool, **flags: Any) -> None:
    """Run scenario files, folders of them, or a game with its defaults. Flags override the files."""
    how = {key: flags.pop(key) for key in ("workers", "save", "go_on", "force", "cluster", "compile")}
    if how["go_on"] and (how["force"] or not how["save"]):
        raise click.UsageError("--continue needs --save FILE, and does not go with --force.")
    scenarios = plan_run(names, Overrides(**flags), note)
    examples = Examples(pairings_of(scenarios), record, how["save"], how["force"])
    if not how["go_on"]:
        examples.refuse_to_overwrite()
    results, progress = Results(scenarios), Progress()
    try:
        try:
            engines = run(scenarios, RunOptions(**how, note=note, on_progress=progress.update), results)
        finally:
            progress.clear()
    except KeyboardInterrupt:
        _report(results, examples, as_json)
        if how["save"]:
            note(f"To go on, give the same command with --continue{' in place of --force' if how['force'] else ''}.")
        raise
    timing = progress.timing(results)
    _report(results, examples, as_json)
    if timing:
        engine = "interpreted" if not engines.compiled else "compiled"
        note(f"{timing}, {'partly ' if 0 < len(engines.compiled) < len(results.tallies) else ''}{engine}.")
    if not results.passed:
        raise SystemExit(1)


def _report(results: Results, examples: Examples, as_json: bool) -> None:
    commands = {}
    try:
        commands = examples.keep(results, needs_commands=not as_json)
    finally:  # the results are worth having even if an example cannot be written
        if as_json:
            sys.stdout.write(b"".join(map(encode_line, results.as_json())).decode())
        else:
            click.echo(
                "\n".join(summary(results, commands)).rstrip(), color=False if os.environ.get("NO_COLOR") else None
            )
    if as_json:
        for (number, outcome), words in commands.items():
            note(f"{results.tallies[number - 1].pairing.title}, {outcome}: {join_command(words)}")
        for expectation in (each for scenario in results.scenarios for each in scenario.skipped):
            note(f"skipped, as the flags leave it no pairing: {expectation}")
