"""What a summary always shows: forfeits, stray output, and expectations that were missed or skipped."""

from collections.abc import Iterator

from simulator.batch.results import incidents, wording
from simulator.batch.results.examples import Commands
from simulator.batch.results.tally import Check, Tally
from simulator.batch.results.totals import Results
from simulator.cli.summary_detail import example
from simulator.cli.tables import paragraph
from simulator.core.errors import quoted
from simulator.core.game import FORFEIT
from simulator.core.text import counted, printable
from simulator.players.external import ExtraOutput

MOST_OF_A_KIND = 20
MOST_WITH_DETAILS = 3


def troubles(results: Results, commands: Commands) -> list[str]:
    lines = [
        *_forfeits(results, commands),
        *_invalid_commands(results),
        *_extra_lines(results),
        *_expectations(results),
    ]
    return [*lines, ""] if lines else []


def indented(details: str) -> Iterator[str]:
    return (f"    {printable(line)}" for line in details.expandtabs(4).splitlines())


def _forfeits(results: Results, commands: Commands) -> Iterator[str]:
    groups = incidents.forfeits(results)
    for number, group in enumerate(groups[:MOST_OF_A_KIND]):
        yield from paragraph(f"{group.forfeit_sentence} The first was match {group.first.match}.", style="red")
        if number < MOST_WITH_DETAILS:
            yield from indented(group.first.text)
            if group.first is next(iter(group.tally.forfeits.values())):  # the example is the pairing's first forfeit
                yield from example(group.tally, FORFEIT.name, commands)
    yield from _rest(len(groups), "kinds of forfeit")
    if any(tally.has_stray_forfeits for tally in results.tallies):
        yield from paragraph("FAILED: no expectation allows a forfeit.", style="red")


def _invalid_commands(results: Results) -> Iterator[str]:
    groups = incidents.invalid_commands(results)
    for group in groups[:MOST_OF_A_KIND]:
        count = counted(group.count, "invalid command")
        yield from paragraph(f"{group.who} sent {count}. The first, in match {group.first.match}:", style="red")
        yield f"    {quoted(group.first.text)}"
    yield from _rest(len(groups), "players with invalid commands")
    if groups:
        yield "    Debugging output belongs on standard error."


def _extra_lines(results: Results) -> Iterator[str]:
    groups = incidents.extra_lines(results)
    for group in groups[:MOST_OF_A_KIND]:
        yield from paragraph(f"{group.who} {ExtraOutput(group.count, group.first.text)}", style="yellow")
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
    yield from paragraph(f"MISSED: wanted {check.expectation}", style="red")
    yield from paragraph(f"in {tally.pairing.scenario}, on {tally.pairing.title}", 8, "red")
    yield from paragraph(f"measured {wording.measured(tally, check)}", 8, "red")


def _rest(count: int, what: str) -> Iterator[str]:
    if count > MOST_OF_A_KIND:
        yield from paragraph(f"--json has all {count:,} {what}.", style="red")
