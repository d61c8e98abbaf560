"""The detail under a summary's answer: every outcome of every pairing, or else a line for each, or else a hint."""

from collections.abc import Callable, Iterator
from itertools import islice

from simulator.batch.results import wording
from simulator.batch.results.examples import Commands
from simulator.batch.results.tally import Tally
from simulator.batch.results.totals import Results
from simulator.batch.scenarios.plan import Scenario
from simulator.cli.tables import WIDTH, paragraph, table
from simulator.core.game import BOT, FORFEIT, HUMAN
from simulator.core.shell import wrapped_command
from simulator.core.text import counted

HINT = "More is in --json, and in the report that `export` makes of a run with --save."


def detail(results: Results, commands: Commands, room: int) -> list[str]:
    """At most `room` lines, or else only the hint."""
    scenarios = [each for each in results.scenarios if results.tallies_of(each)]

    def fitted(part: Callable[[Results, Scenario, Commands], Iterator[str]], room: int) -> list[str]:
        if sum(len(results.tallies_of(each)) for each in scenarios) > room:
            return []
        lines = list(islice((line for each in scenarios for line in part(results, each, commands)), room + 1))
        return lines if len(lines) <= room else []

    if (lines := fitted(_in_full, room)) or not scenarios:
        return lines
    hint = paragraph(HINT, style="dim")
    if lines := fitted(_overview, room - len(hint)):
        for part in (_differences, _examples, _all_last_moves):
            lines += fitted(part, room - len(hint) - len(lines))
    return lines + hint


def example(tally: Tally, outcome: str, commands: Commands) -> Iterator[str]:
    if words := commands.get((tally.pairing.number, outcome)):
        yield f"  To see one {outcome}:"
        yield from wrapped_command(words, WIDTH, indent=4, breaks_words=False).split("\n")


def _heading(scenario: Scenario) -> list[str]:
    first = scenario.pairings[0]
    name = "" if scenario.name == first.game_name else f"{scenario.name}: "
    return paragraph(f"{name}{first.game.title}, seed {first.seed}, at most {counted(first.max_turns, 'turn')} a match")


def _in_full(results: Results, scenario: Scenario, commands: Commands) -> Iterator[str]:
    yield from _heading(scenario)
    yield ""
    for tally in results.tallies_of(scenario):
        yield from paragraph(tally.pairing.title, style="bold")
        yield from _outcomes(tally)
        for sentence in _last_moves(tally):
            yield from paragraph(sentence, 2)
        for check in tally.checks:
            if tally.is_complete and tally.holds(check):
                yield from paragraph(f"met: {check.expectation}", 2, "green")
        for outcome in tally.outcomes:
            if outcome != FORFEIT.name:  # that one is among the troubles
                yield from example(tally, outcome, commands)
        yield ""
    yield from _differences(results, scenario, commands)


def _outcomes(tally: Tally) -> Iterator[str]:
    matches = counted(tally.matches, "match", "matches")
    if tally.matches == 1 or tally.pairing.is_fixed:
        yield from paragraph(f"{matches}: {wording.only_result(tally)}", 2)
        return
    decimals = wording.decimals_for(tally.matches)
    yield f"  {matches}; length: median {counted(tally.median, 'turn')}, 90th percentile {tally.ninetieth_percentile:,}"
    rows = [
        (
            share.ending.name,
            share.ending.wording,
            f"{share.matches:,}",
            wording.percent(share.estimate.value, decimals),
            wording.interval(share.estimate, decimals),
        )
        for share in tally.shares
    ]
    yield from table(("outcome", "", "matches", "share", "95% interval"), rows, "<<>>>")


def _last_moves(tally: Tally) -> Iterator[str]:
    for move, (human, bot) in tally.last_moves.items():
        if human and bot:
            yield f"The bot made the {move} in {counted(bot, 'match', 'matches')}, and the human in {human:,}."
        else:
            yield f"The {'human' if human else 'bot'} made the {move}{' every time' if human + bot > 1 else ''}."


def _all_last_moves(results: Results, scenario: Scenario, commands: Commands) -> Iterator[str]:
    tallies = results.tallies_of(scenario)
    for move in dict.fromkeys(move for tally in tallies for move in tally.last_moves):
        rows = [
            (tally.pairing.title, *(f"{count:,}" for count in tally.last_moves[move]))
            for tally in tallies
            if move in tally.last_moves
        ]
        yield from (*table((f"who made the {move}", "human", "bot"), rows, "<>>"), "")


def _overview(results: Results, scenario: Scenario, commands: Commands) -> Iterator[str]:
    tallies = results.tallies_of(scenario)
    seats = (HUMAN, BOT) if any(tally.pairing.has_bot for tally in tallies) else (HUMAN,)
    keys = ("map", "human", "bot")[: 1 + len(seats)]
    rows = [
        (
            *(tally.pairing.labels[key] for key in keys),
            f"{tally.matches:,}",
            *(wording.percent(tally.win_share(seat).value, wording.decimals_for(tally.matches)) for seat in seats),
            f"{tally.median:,}",
        )
        for tally in tallies
    ]
    headings = (*keys, "matches", *(f"{key} wins" for key in keys[1:]), "median turns")
    yield from _heading(scenario)
    yield from table(headings, rows, "<" * len(keys) + ">" * (2 + len(seats)))
    yield ""


def _differences(results: Results, scenario: Scenario, commands: Commands) -> Iterator[str]:
    if comparisons := results.comparisons_of(scenario):
        yield from paragraph("Differences on the same seeds, with intervals that hold together at 95%", style="bold")
        for comparison in comparisons:
            yield from paragraph(wording.comparison_title(comparison), 2)
            yield from table(("", "", ""), wording.differences(results, scenario, comparison), "<<<", 4)
        yield ""


def _examples(results: Results, scenario: Scenario, commands: Commands) -> Iterator[str]:
    """One of each outcome, from the first pairing that has it."""
    shown = {FORFEIT.name}
    for tally in results.tallies_of(scenario):
        lines = [line for each in tally.outcomes if each not in shown for line in example(tally, each, commands)]
        if lines:
            yield from (*paragraph(tally.pairing.title, style="bold"), *lines, "")
            shown.update(tally.outcomes)
