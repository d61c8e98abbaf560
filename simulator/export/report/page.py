"""Gathers what a report shows. The page needs no network, and a script only to play its examples."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from attrs import frozen

from simulator.batch.results import incidents, wording
from simulator.batch.results.answers import Answer, answers_of
from simulator.batch.results.standings import Entrant, entrants_of
from simulator.batch.results.tally import Check, Tally
from simulator.batch.results.totals import Results
from simulator.batch.saved.reading import SavedRun
from simulator.batch.scenarios.plan import Pairing, Scenario
from simulator.core.game import FORFEIT, SEATS
from simulator.core.text import counted, printable
from simulator.export.game import page_shell
from simulator.export.pages import render
from simulator.export.report import examples
from simulator.export.report.backdrop import Backdrop
from simulator.export.report.heat_maps import HeatMap, heat_maps
from simulator.export.report.histogram import Histogram, histogram
from simulator.export.report.outcomes import OutcomeRow, outcome_rows
from simulator.export.report.places import Places

MOST_DETAILED = 200  # pairings
MOST_DETAILED_IN_A_TOURNAMENT = 24
MOST_ROWS = 1000  # of one table
MOST_FLAGS = 20  # of one kind


@frozen
class Detail:
    """The outcomes and the charts of one pairing."""

    tally: Tally
    outcomes: list[OutcomeRow]
    histogram: Histogram
    backdrop: Backdrop
    heat_maps: list[HeatMap]


@frozen
class Chapter:
    """What the report says of one scenario."""

    scenario: Scenario
    answers: list[Answer]
    details: list[Detail]
    entrants: list[Entrant]  # of a tournament
    wins_and_losses: Mapping[tuple[str, str], int]


def report(run: SavedRun) -> str:
    results = Results(run.scenarios)
    places = {pairing: Places(pairing) for pairing in _detailed(run)}
    for pairing, chunk in run.chunks():
        results.add(chunk)
        if pairing in places:
            places[pairing].add(chunk)
    chapters = [_chapter(results, scenario, places) for scenario in results.scenarios]
    forfeits, invalid = incidents.forfeits(results), incidents.invalid_commands(results)
    numbers = _example_numbers(chapters, [*forfeits[:MOST_FLAGS], *invalid[:MOST_FLAGS]])
    has_secret_seed = results.scenarios[0].is_tournament and results.matches < results.planned
    packed = {} if has_secret_seed else examples.packed_examples(run, numbers)  # an example would give it away
    checks = _judged(results)
    return render(
        "report/page.html",
        results=results,
        chapters=chapters,
        unfinished=[tally for tally in results.tallies if tally.missing],
        checks=checks,
        missed=sum(verdict == "missed" for verdict, _, _ in checks),
        forfeits=forfeits,
        invalid=invalid,
        backdrops=list(dict.fromkeys(detail.backdrop for chapter in chapters for detail in chapter.details)),
        packed=packed,
        left_out=len(numbers) - len(packed),
        shell=page_shell(),
        **_VOCABULARY,
    )


def _without_folders(traceback: str) -> str:
    """Whoever gets the report has no use for the sender's folders."""
    return re.sub(r'(?<=File ")[^"\n]*[/\\]', "", traceback)


_VOCABULARY = {
    "without_folders": _without_folders,
    "wording": wording,
    "counted": counted,
    "printable": printable,
    "SEATS": SEATS,
    "FORFEIT": FORFEIT,
    "MOST_ROWS": MOST_ROWS,
    "MOST_FLAGS": MOST_FLAGS,
    "EXAMPLE_MEGABYTES": examples.MOST_BYTES // 10**6,
    "EXAMPLE_TURNS": examples.SHOWN_TURNS,
    "ALL_EXAMPLE_TURNS": examples.MOST_TURNS,
}


def _judged(results: Results) -> list[tuple[str, Tally, Check]]:
    """Those that were missed come first."""
    checks = [
        ("open" if tally.missing else "met" if tally.holds(check) else "missed", tally, check)
        for tally in results.tallies
        for check in tally.checks
    ]
    return sorted(checks, key=lambda each: each[0] != "missed")


def _detailed(run: SavedRun) -> list[Pairing]:
    return [
        pairing
        for scenario in run.scenarios
        if not scenario.is_tournament or len(scenario.pairings) <= MOST_DETAILED_IN_A_TOURNAMENT
        for pairing in scenario.pairings
        if run.counts[pairing.number]
    ][:MOST_DETAILED]


def _chapter(results: Results, scenario: Scenario, places: Mapping[Pairing, Places]) -> Chapter:
    tallies = results.tallies_of(scenario)
    by_map: dict[str, dict[Tally, Places]] = defaultdict(dict)
    for tally in tallies:
        if tally.pairing in places:
            by_map[tally.pairing.map.label][tally] = places[tally.pairing]
    details = []
    for on_map in by_map.values():
        pairing = next(iter(on_map)).pairing
        columns = pairing.game.columns
        backdrop = Backdrop(columns.backdrop(pairing.map.map), columns.letters)
        details += [
            Detail(tally, outcome_rows(tally), histogram(tally.lengths), backdrop, maps)
            for tally, maps in heat_maps(backdrop, on_map).items()
        ]
    entrants = entrants_of(results, scenario) if scenario.is_tournament else []
    wins_and_losses = examples.wins_and_losses(tallies, entrants) if entrants else {}
    return Chapter(scenario, answers_of(results, scenario), details, entrants, wins_and_losses)


def _example_numbers(chapters: Sequence[Chapter], flagged: Sequence[incidents.IncidentGroup]) -> set[int]:
    return {
        *(row.example for chapter in chapters for detail in chapter.details for row in detail.outcomes),
        *(number for chapter in chapters for number in chapter.wins_and_losses.values()),
        *(group.first.match for group in flagged),
    }
