from pathlib import Path
from typing import Any

import click

from simulator.batch.results import wording
from simulator.batch.results.examples import Examples
from simulator.batch.results.tally import Tally
from simulator.batch.results.totals import Results
from simulator.batch.running import Run, RunOptions
from simulator.batch.scenarios.plan import pairings_of
from simulator.batch.scenarios.planning import Overrides, margin_of, plan_run
from simulator.cli import options
from simulator.cli.batches import play_and_report, print_json_lines, print_styled
from simulator.cli.output import note
from simulator.cli.progress import Progress
from simulator.core import limits
from simulator.core.shell import join_command
lazy from simulator.cli.summary import summary

MOST_WITH_EXAMPLES = 40  # pairings. A summary of more has no room for them


@click.command("run")
@click.argument("names", metavar="SCENARIO...", nargs=-1, required=True)
@click.option("--matches", type=options.WholeNumber(1, limits.MATCHES), help="For each pairing. Default: 1000.")
@click.option("--until-clear", is_flag=True, help="Stop each comparison once it is decided, or at a million matches.")
@click.option("--margin", type=float, metavar="POINTS", help="The gap in wins that counts as the same. Default: 1.")
@options.seed("Fixes the whole run. Default: 0.")
@click.option("--map", "maps", metavar="MAP", multiple=True, help="A built-in map or a file. Repeat it to compare.")
@options.game_options
@click.option("--human", "humans", metavar="PLAYER", multiple=True, help="Who plays the human. Repeat it to compare.")
@click.option("--bot", "bots", metavar="PLAYER", multiple=True, help="Who plays the bot. Repeat it to compare.")
@options.max_turns
@options.turn_timeout
@options.fresh
@options.workers
@click.option("--record", type=options.PATH, metavar="DIR", help="Write a replay for each pairing and outcome.")
@options.save
@click.option("--continue", "go_on", is_flag=True, help="Finish the saved run, or add matches, maps or players.")
@options.force
@options.cluster
@click.option("--compile/--interpret", default=None, help="Default: compile where that pays.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object a line for each pairing.")
def command(
    names: tuple[str, ...], record: Path | None, as_json: bool, until_clear: bool, margin: float | None, **flags: Any
) -> None:
    """Run scenario files, folders of them, or a game with its defaults. Flags override the files."""
    how = {key: flags.pop(key) for key in ("workers", "save", "go_on", "force", "cluster", "compile")}
    progress = Progress()
    run_options = RunOptions(**how, note=note, warn=note, on_progress=progress.update)
    scenarios = plan_run(names, Overrides(**flags, margin=margin_of(until_clear, margin)), note)
    if not run_options.go_on:
        Examples(pairings_of(scenarios), record, run_options.save, run_options.force).refuse_to_overwrite()
    run = Run(scenarios, run_options)
    play_and_report(run, run_options, progress, lambda: _report(run.results, run_options, record, as_json))
    if not run.results.passed:
        raise SystemExit(1)


def _report(results: Results, run_options: RunOptions, record: Path | None, as_json: bool) -> None:
    def wants_examples(tally: Tally) -> bool:
        if as_json:
            return tally.pairing.has_external_player or run_options.save is not None
        return len(results.tallies) <= MOST_WITH_EXAMPLES or bool(tally.forfeits)

    commands = {}
    try:
        commands = Examples(pairings_of(results.scenarios), record, run_options.save, run_options.force).keep(
            results, wants_examples
        )
    finally:  # the results are worth having even if an example cannot be written
        if as_json:
            print_json_lines(results.as_json())
        else:
            print_styled(summary(results, commands))
    if as_json:
        for (number, outcome), words in commands.items():
            note(f"{results.tallies[number - 1].pairing.title}, {outcome}: {join_command(words)}")
        for scenario in results.scenarios:
            for expectation in scenario.skipped:
                note(wording.skipped(scenario, expectation))
