"""A run's results for a terminal: the answer, what went wrong, and as much detail as fits."""

from collections import defaultdict
from collections.abc import Iterator

from simulator.batch.results import wording
from simulator.batch.results.answers import Answer, answers_of
from simulator.batch.results.examples import Commands
from simulator.batch.results.totals import Results
from simulator.cli.summary_detail import detail
from simulator.cli.summary_troubles import troubles
from simulator.cli.tables import paragraph, table
from simulator.core.answer_times import AnswerTimes
from simulator.core.text import counted

MOST_LINES = 60  # two screens; only the answer and the troubles may take more


def summary(results: Results, commands: Commands) -> list[str]:
    opening, closing = [*_answers(results), *troubles(results, commands)], [*answer_times(results), *_closing(results)]
    return [*opening, *detail(results, commands, MOST_LINES - len(opening) - len(closing)), *closing]


def _answers(results: Results) -> Iterator[str]:
    for scenario in results.scenarios:
        name = f"{scenario.name}: " if len(results.scenarios) > 1 else ""
        for answer in answers_of(results, scenario):
            yield from paragraph(name + answer.sentence, style="bold")
            if answer.needs_table:
                yield from standings(answer)
                yield ""
        if results.tallies_of(scenario) and not answer.needs_table:
            yield ""


def standings(answer: Answer) -> Iterator[str]:
    decimals = wording.decimals_for(max(each.matches for each in answer.standings))
    has_verdicts = any(each.verdict for each in answer.standings)
    rows = [
        (
            each.rank_text,
            each.name,
            wording.percent(each.score.value, decimals),
            wording.interval(each.score, decimals),
            f"{each.matches:,}",
            each.verdict or "",
        )
        for each in answer.standings
    ]
    headings = ("rank", answer.key, answer.measure, "95% interval", "matches", "verdict" if has_verdicts else "")
    yield from table(headings, rows, "><>>><")
    if any(each.is_rank_open for each in answer.standings):
        yield from paragraph(wording.OPEN_RANKS, 2, "dim")


def answer_times(results: Results) -> Iterator[str]:
    totals: defaultdict[str, AnswerTimes] = defaultdict(AnswerTimes)
    for tally in results.tallies:
        for seat, times in tally.answer_times.items():
            totals[tally.pairing.players[seat].label] += times
    for label, times in totals.items():
        if times.count:
            mean, slowest = _duration(times.total / times.count), _duration(times.slowest)
            yield from paragraph(f"Answers of {label}: mean {mean}, slowest {slowest}.")


def _duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:,.2f} s"
    return f"{seconds * 1000:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1000:.3f} ms"


def _closing(results: Results) -> Iterator[str]:
    checks = [tally.holds(check) for tally in results.tallies for check in tally.checks]
    skipped = sum(len(scenario.skipped) for scenario in results.scenarios)
    if results.matches < (planned := results.planned):
        bound = "at most " if results.deciding else ""
        yield f"Interrupted after {results.matches:,} of {bound}{counted(planned, 'match', 'matches')}."
    elif checks or skipped:
        rest = f", {skipped} skipped" if skipped else ""
        yield f"Expectations: {sum(checks)} met, {checks.count(False)} missed{rest}."
