from pathlib import Path
from typing import Any

import click
from attrs import evolve

from simulator.batch.results.standings import standings_as_json
from simulator.batch.results.totals import Results
from simulator.batch.running import Run, RunOptions
from simulator.batch.saved.writing import refuse_to_replace
from simulator.batch.scenarios.planning import Overrides
from simulator.batch.tournament.entrants import Entry, read_roster
from simulator.batch.tournament.planning import plan_tournament
from simulator.cli import options
from simulator.cli.batches import play_and_report, print_json_lines, print_styled
from simulator.cli.output import note
from simulator.cli.progress import Progress
from simulator.core import limits
from simulator.core.registry import find_game
lazy from simulator.cli.standings import standings_text


@click.command("tournament")
@click.argument("game")
@click.argument("players", metavar="[PLAYER]...", nargs=-1)
@click.option(
    "--roster", "rosters", type=options.PATH, metavar="FILE", multiple=True, help="A PLAYER a line. They are run."
)
@click.option("--map", "maps", metavar="MAP", multiple=True, help="A built-in map or a file. Repeat it for more.")
@click.option("--matches", type=options.WholeNumber(1, limits.MATCHES), help="For each pairing. Default: 1000.")
@options.seed("Fixes the whole tournament. Default: a new one, shown at the end.")
@options.max_turns
@options.turn_timeout
@options.fresh
@options.workers
@options.cluster
@options.save
@click.option("--continue", "go_on", is_flag=True, help="Finish the saved tournament, or add entrants or matches.")
@options.force
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object a line for each entrant.")
def command(game: str, players: tuple[str, ...], rosters: tuple[Path, ...], as_json: bool, **flags: Any) -> None:
    """Play every entrant against every other in both seats, on the same seeds, and rank them."""
    how = {key: flags.pop(key) for key in ("workers", "save", "go_on", "force", "cluster")}
    progress = Progress()
    run_options = RunOptions(**how, note=note, warn=note, on_progress=progress.update)
    entries = [*(entry for path in rosters for entry in read_roster(path)), *map(Entry, players)]
    if save := run_options.save:
        refuse_to_replace(save, run_options.force or run_options.go_on)
    scenario = plan_tournament(find_game(game), entries, Overrides(**flags), run_options)
    has_users_code = any(each.has_external_player for each in scenario.pairings)
    run = Run([scenario], evolve(run_options, saves_at_the_end=has_users_code and flags["seed"] is None))
    play_and_report(run, run_options, progress, lambda: _report(run.results, save if run.is_saved else None, as_json))


def _report(results: Results, save: Path | None, as_json: bool) -> None:
    if as_json:
        print_json_lines(standings_as_json(results))
    else:
        print_styled(standings_text(results, save))
