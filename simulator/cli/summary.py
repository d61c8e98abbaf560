"""A run's results for a terminal of 80 columns."""

import textwrap
from collections.abc import Iterator

from click import style

from simulator.batch.results import wording
from simulator.batch.results.examples import Commands
from simulator.batch.results.tally import Check, Tally
from simulator.batch.results.totals import Results
from simulator.batch.scenarios.plan import Scenario
from simulator.core.errors import quoted
from simulator.core.game import SEATS
from simulator.core.shell import LINE_BREAK, join_command
from simulator.core.text import counted, printable

WIDTH = 80


def summary(results: Results, commands: Commands) -> Iterator[str]:
    for scenario in results.scenarios:
        if results.tallies_of(scenario):
            yield from _scenario(scenario, results, commands)
    if results.matches < results.planned:
        yield f"Interrupted after {results.matches:,} of {counted(results.planned, 'match', 'matches')}."
    elif checks := [tally.holds(check) for tally in results.tallies for check in tally.checks]:
        yield f"Expectations: {sum(checks)} met, {checks.count(False)} missed."


def _scenario(scenario: Scenario, results: Results, commands: Commands) -> Iterator[str]:
    first = scenario.pairings[0]
    name = "" if scenario.name == first.game_name else f"{scenario.name}: "
    yield _wrapped(f"{name}{first.game.title}, seed {first.seed}, at most {counted(first.max_turns, 'turn')} a match")
    yield ""
    for tally in results.tallies_of(scenario):
        yield style(_wrapped(tally.pairing.title), bold=True)
        yield from _outcomes(tally)
        yield from _incidents(tally)
        if tally.is_complete:
            yield from (line for check in tally.checks for line in _check(tally, check))
        for share in tally.shares:
            if words := commands.get((tally.pairing.number, share.ending.name)):
                yield f"  To see one {share.ending.name}:"
                yield _command(words)
        yield ""
    if comparisons := results.comparisons_of(scenario):
        yield style("Differences on the same seeds, with 95% intervals", bold=True)
        for comparison in comparisons:
            yield _wrapped(wording.comparison_title(comparison), 2)
            for what, difference, verdict in wording.differences(comparison):
                yield _wrapped(f"{what:<12}{difference:<39} {verdict}", 4)
        yield ""
    for expectation in scenario.skipped:
        yield _wrapped(f"skipped, as the flags leave it no pairing: {expectation}")


def _outcomes(tally: Tally) -> Iterator[str]:
    if tally.matches == 1:
        ending = tally.shares[0].ending
        yield f"  1 match: {ending.name} ({ending.wording}) after {counted(tally.turns, 'turn')}"
        return
    decimals = wording.decimals_for(tally.matches)
    length = f"length: median {counted(tally.median, 'turn')}, 90th percentile {tally.ninetieth_percentile:,}"
    yield f"  {counted(tally.matches, 'match', 'matches')}; {length}"
    rows = [("outcome", "", "matches", "share", "95% interval")] + [
        (
            share.ending.name,
            share.ending.wording,
            f"{share.matches:,}",
            wording.percent(share.estimate.value, decimals),
            wording.interval(share.estimate, decimals),
        )
        for share in tally.shares
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    gap = "  " if sum(widths) + 2 * len(widths) <= WIDTH else " "
    for number, row in enumerate(rows):
        line = "  " + gap.join(
            f"{cell:{align}{width}}" for cell, align, width in zip(row, "<<>>>", widths, strict=True)
        )
        yield line if number else style(line, dim=True)


def _incidents(tally: Tally) -> Iterator[str]:
    labels = tally.pairing.labels
    for (seat, reason), incidents in tally.forfeits.items():
        who, count = f"The {SEATS[seat]} {labels[SEATS[seat]]}", counted(incidents.count, "match", "matches")
        yield style(
            _wrapped(f"{who} forfeited {count}: it {reason}. The first was match {incidents.match}.", 2), fg="red"
        )
        yield from (f"    {printable(line)}" for line in incidents.text.expandtabs(4).splitlines())
    if tally.has_stray_forfeits:
        yield style("  FAILED: no expectation allows a forfeit.", fg="red")
    for seat, incidents in tally.invalid.items():
        who, count = f"The {SEATS[seat]} {labels[SEATS[seat]]}", counted(incidents.count, "invalid command")
        yield style(_wrapped(f"{who} sent {count}. The first, in match {incidents.match}:", 2), fg="red")
        yield f"    {quoted(incidents.text)}"
        yield "    Debugging output belongs on standard error."


def _check(tally: Tally, check: Check) -> Iterator[str]:
    if tally.holds(check):
        yield style(_wrapped(f"met: {check.expectation}", 2), fg="green")
        return
    share = wording.percent(check.hits / tally.matches, wording.decimals_for(tally.matches) + 1)
    yield style(_wrapped(f"MISSED: wanted {check.expectation}", 2), fg="red")
    example = f"; {check.first_miss}" if check.first_miss and check.expectation.at_most is None else ""
    yield style(_wrapped(f"measured {share} ({check.hits:,} of {tally.matches:,}){example}", 10), fg="red")


def _wrapped(text: str, indent: int = 0) -> str:
    return textwrap.fill(
        printable(text),
        WIDTH,
        initial_indent=" " * indent,
        subsequent_indent=" " * (indent + 2),
        break_on_hyphens=False,
    )


def _command(words: list[str]) -> str:
    """Broken between options, as a shell allows, so that it can still be pasted."""
    parts: list[str] = []
    for word in (printable(join_command([word])) for word in words):
        if word.startswith("--") or not parts:
            parts.append(word)
        else:
            parts[-1] += f" {word}"
    lines = [f"    {parts[0]}"]
    for number, part in enumerate(parts[1:], 2):
        if len(lines[-1]) + 1 + len(part) <= WIDTH - (0 if number == len(parts) else 2):
            lines[-1] += f" {part}"
        else:
            lines.append(f"      {part}")
    return LINE_BREAK.join(lines) if LINE_BREAK else f"    {' '.join(parts)}"
