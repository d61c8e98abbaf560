"""What a summary always shows: forfeits, stray output, and expectations that were missed or skipped."""

from collections import defaultdict
from collections.abc import Iterator

from simulator.batch.results import wording
from simulator.batch.results.examples import Commands
from simulator.batch.results.tally import Check, IncidentCount, Tally
from simulator.batch.results.totals import Results
from simulator.cli.summary_detail import example
from simulator.cli.tables import paragraph
from simulator.core.errors import quoted
from simulator.core.game import FORFEIT, SEATS
from simulator.core.text import counted, printable
from simulator.players.external import ExtraOutput

MOST_OF_A_KIND = 20
MOST_WITH_DETAILS = 3

Incidents = list[tuple[Tally, IncidentCount]]  # of one player, over its pairings


def troubles(results: Results, commands: Commands) -> list[str]:
    lines = [
        *_forfeits(results, commands),
        *_invalid_commands(results),
        *_extra_lines(results),
        *_expectations(results),
    ]
    return [*lines, ""] if lines else []


def _forfeits(results: Results, commands: Commands) -> Iterator[str]:
    groups: dict[tuple[str, str], Incidents] = defaultdict(list)
    for tally in results.tallies:
        for (seat, reason), incidents in tally.forfeits.items():
            groups[_who(tally, seat), reason].append((tally, incidents))
    for number, ((who, reason), group) in enumerate(list(groups.items())[:MOST_OF_A_KIND]):
        (tally, first), count = group[0], counted(sum(each.count for _, each in group), "match", "matches")
        yield from paragraph(f"{who} forfeited {count}: it {reason}. The first was match {first.match}.", style="red")
        if number < MOST_WITH_DETAILS:
            yield from (f"    {printable(line)}" for line in first.text.expandtabs(4).splitlines())
            if first is next(iter(tally.forfeits.values())):  # the example is the pairing's first forfeit
                yield from example(tally, FORFEIT.name, commands)
    yield from _rest(len(groups), "kinds of forfeit")
    if any(tally.has_stray_forfeits for tally in results.tallies):
        yield from paragraph("FAILED: no expectation allows a forfeit.", style="red")


def _invalid_commands(results: Results) -> Iterator[str]:
    groups: dict[str, Incidents] = defaultdict(list)
    for tally in results.tallies:
        for seat, incidents in tally.invalid.items():
            groups[_who(tally, seat)].append((tally, incidents))
    for who, group in list(groups.items())[:MOST_OF_A_KIND]:
        (_, first), count = group[0], counted(sum(each.count for _, each in group), "invalid command")
        yield from paragraph(f"{who} sent {count}. The first, in match {first.match}:", style="red")
        yield f"    {quoted(first.text)}"
    yield from _rest(len(groups), "players with invalid commands")
    if groups:
        yield "    Debugging output belongs on standard error."


def _extra_lines(results: Results) -> Iterator[str]:
    groups: dict[str, ExtraOutput] = {}
    for tally in results.tallies:
        for seat, lines in tally.extra.items():
            groups.setdefault(_who(tally, seat), ExtraOutput(first=lines.text)).count += lines.count
    for who, extra in list(groups.items())[:MOST_OF_A_KIND]:
        yield from paragraph(f"{who} {extra}", style="yellow")
    yield from _rest(len(groups), "players with extra lines")


def _expectations(results: Results) -> Iterator[str]:
    judged = (tally for tally in results.tallies if tally.is_complete)
    missed = [(tally, check) for tally in judged for check in tally.checks if not tally.holds(check)]
    for tally, check in missed[:MOST_OF_A_KIND]:
        yield from _missed(tally, check)
    yield from _rest(len(missed), "missed expectations")
    for scenario in results.scenarios:
        for expectation in scenario.skipped:
            yield from paragraph(wording.skipped(scenario, expectation), style="yellow")


def _missed(tally: Tally, check: Check) -> Iterator[str]:
    share = wording.percent(check.hits / tally.matches, wording.decimals_for(tally.matches) + 1)
    miss = f"; {check.first_miss}" if check.first_miss and check.expectation.at_most is None else ""
    yield from paragraph(f"MISSED: wanted {check.expectation}", style="red")
    yield from paragraph(f"in {tally.pairing.scenario}, on {tally.pairing.title}", 8, "red")
    yield from paragraph(f"measured {share} ({check.hits:,} of {tally.matches:,}){miss}", 8, "red")


def _who(tally: Tally, seat: int) -> str:
    return f"The {SEATS[seat]} {tally.pairing.players[seat].label}"


def _rest(count: int, what: str) -> Iterator[str]:
    if count > MOST_OF_A_KIND:
        yield from paragraph(f"--json has all {count:,} {what}.", style="red")
