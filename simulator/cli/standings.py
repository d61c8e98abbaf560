"""A tournament's results for a terminal: the standings, the cross-table, what went wrong, and last the seed."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from simulator.batch.results import wording
from simulator.batch.results.answers import answers_of
from simulator.batch.results.examples import Examples
from simulator.batch.results.standings import Entrant, entrants_of
from simulator.batch.results.totals import Results
from simulator.batch.scenarios.plan import Scenario
from simulator.cli.summary_troubles import indented, troubles
from simulator.cli.tables import paragraph, table
from simulator.core.text import counted

RIVALS_ABREAST = 12  # columns of the cross-table that fit a line
MOST_CROSSED = 24
MAPS_ABREAST = 4


def standings_text(results: Results, save: Path | None) -> Iterator[str]:
    [scenario] = results.scenarios
    for answer in answers_of(results, scenario):
        yield from (*paragraph(answer.sentence, style="bold"), "")
    if entrants := entrants_of(results, scenario):
        decimals = wording.decimals_for(entrants[0].standing.matches)
        yield from _overall(entrants, decimals)
        if scenario.pairings[0].has_bot:
            yield from _by_seat(entrants, decimals)
            yield from _cross_table(entrants)
        else:
            yield from _by_map(entrants, scenario.names("map"), decimals)
    for each in scenario.excluded:
        yield from paragraph(f"{each.label} is excluded: {each.reason}", style="red")
        yield from (*indented(each.details), "")
    commands = Examples(scenario.pairings, None, save, False).keep(results, lambda tally: bool(save and tally.forfeits))
    yield from troubles(results, commands)
    yield from _closing(results, scenario)


def _overall(entrants: Sequence[Entrant], decimals: int) -> Iterator[str]:
    rows = [
        (
            each.standing.rank_text,
            each.name,
            wording.percent(each.standing.score.value, decimals),
            wording.interval(each.standing.score, decimals),
            *(f"{count:,}" for count in (each.record.forfeits, each.record.draws)),
        )
        for each in entrants
    ]
    yield from table(("rank", "player", "wins", "95% interval", "forfeits", "draws"), rows, "><>>>>")
    ranges = f" {wording.OPEN_RANKS}" if any(each.standing.is_rank_open for each in entrants) else ""
    yield from paragraph(f"Each played {counted(entrants[0].standing.matches, 'match', 'matches')}.{ranges}", 2, "dim")
    yield ""


def _by_seat(entrants: Sequence[Entrant], decimals: int) -> Iterator[str]:
    rows = [
        [each.name]
        + [
            text
            for share in each.by_seat.values()
            for text in (wording.percent(share.value, decimals), wording.interval(share, decimals))
        ]
        for each in entrants
    ]
    yield from (*table(("player", "as human", "95% interval", "as bot", "95% interval"), rows, "<>>>>"), "")


def _by_map(entrants: Sequence[Entrant], maps: Sequence[str], decimals: int) -> Iterator[str]:
    """Where entrants play alone, this is the cross-table."""
    for start in range(0, len(maps) if len(maps) > 1 else 0, MAPS_ABREAST):
        shown = maps[start : start + MAPS_ABREAST]
        rows = [
            (each.name, *(wording.percent(each.record.on[map].share, decimals) for map in shown)) for each in entrants
        ]
        yield from (*table(("player", *shown), rows, "<" + ">" * len(shown)), "")


def _cross_table(entrants: Sequence[Entrant]) -> Iterator[str]:
    best = list(enumerate(entrants[:MOST_CROSSED], 1))
    yield from paragraph("The row's wins against the column, in percent, over both seats", style="bold")
    for start in range(0, len(best), RIVALS_ABREAST):
        rivals = best[start : start + RIVALS_ABREAST]
        rows = [(str(place), each.name, *(_cell(each, rival) for _, rival in rivals)) for place, each in best]
        headings = ("", "", *(str(place) for place, _ in rivals))
        yield from (*table(headings, rows, "><" + ">" * len(rivals)), "")
    if len(entrants) > MOST_CROSSED:
        yield from (*paragraph(f"These are the best {MOST_CROSSED}. --json has all {len(entrants):,}.", 2, "dim"), "")


def _cell(entrant: Entrant, rival: Entrant) -> str:
    return "·" if rival is entrant else wording.whole_percent(entrant.record.against[rival.name].share)


def _closing(results: Results, scenario: Scenario) -> Iterator[str]:
    first = scenario.pairings[0]
    if results.matches < results.planned:
        yield f"Interrupted after {results.matches:,} of {counted(results.planned, 'match', 'matches')}."
    else:
        pairings = (
            f"{counted(first.matches, 'match', 'matches')} in each of {counted(len(scenario.pairings), 'pairing')}"
        )
        yield from paragraph(f"{first.game.title} on {', '.join(scenario.names('map'))}: {pairings}.")
        yield f"The seed was {first.seed}."
