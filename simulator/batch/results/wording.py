"""Results in words that the summary and the report share."""

from math import ceil, log10

from simulator.batch.results.comparisons import Comparison
from simulator.batch.results.statistics import Estimate
from simulator.batch.results.tally import Check, Tally
from simulator.batch.results.totals import Results
from simulator.batch.scenarios.expectations import Expectation
from simulator.batch.scenarios.plan import Scenario
from simulator.core.game import SEATS
from simulator.core.text import counted

OPEN_RANKS = (
    "A range gives the ranks that the matches cannot tell apart. "
    "All pairs are tested at once, which is stricter than the intervals."
)


def decimals_for(matches: int) -> int:
    """As many as the interval has meaning for."""
    return min(max(ceil(log10(matches) / 2) - 1, 1), 3)


def percent(share: float, decimals: int) -> str:
    """Only none is 0%, and only all is 100%."""
    text, least = f"{share * 100:.{decimals}f}", 10.0**-decimals
    if 0 < share < 1 and float(text) in (0, 100):
        return f"<{least:.{decimals}f}%" if share < 0.5 else f">{100 - least:.{decimals}f}%"
    return f"{text}%"


def whole_percent(share: float) -> str:
    """For a crowded table."""
    return percent(share, 0).removesuffix("%")


def interval(estimate: Estimate, decimals: int) -> str:
    """No sample proves "always" or "never", so rounding must not say either."""
    if estimate.is_exact:
        return "exact"
    least = 10.0**-decimals
    return f"{min(estimate.low * 100, 100 - least):.{decimals}f} to {max(estimate.high * 100, least):.{decimals}f}%"


def points(difference: Estimate, decimals: int) -> str:
    return _signed(difference, 100, decimals, "points")


def only_result(tally: Tally) -> str:
    """Of a single match, or of a pairing whose matches are all the same."""
    ending = tally.shares[0].ending
    result = f"{ending.name} ({ending.wording}) after {counted(tally.median, 'turn')}"
    return f"{result}, with nothing left to chance" if tally.pairing.is_fixed else result


def measured(tally: Tally, check: Check) -> str:
    share = percent(check.hits / tally.matches, decimals_for(tally.matches) + 1)
    is_missed = not tally.holds(check) and check.first_miss and check.expectation.at_most is None
    return f"{share} ({check.hits:,} of {tally.matches:,}){f'; {check.first_miss}' if is_missed else ''}"


def skipped(scenario: Scenario, expectation: Expectation) -> str:
    whose = ", ".join(f"{key} {name}" for key, name in expectation.narrowing.items())
    return f"skipped, as the flags leave it no pairing: {expectation} ({scenario.name}, {whose})"


def comparison_title(comparison: Comparison) -> str:
    key, first, second = comparison.key, comparison.first, comparison.second
    shared = [
        f"{other} {label}"
        for other, label in first.labels.items()
        if other != key and (other != "bot" or first.has_bot)
    ]
    return f"{key} {second.labels[key]} minus {first.labels[key]} ({', '.join(shared)})"


def differences(results: Results, scenario: Scenario, comparison: Comparison) -> list[tuple[str, str, str]]:
    """For wins and for length: what was measured, the difference with its interval, and the verdict."""
    [board, *_] = results.scoreboards_of(scenario)
    is_in_answer = len(scenario.varying) == 1 and comparison.seat == board.seat
    wins = comparison.wins(results.answer_risk if is_in_answer else results.detail_risk)
    verdict = _verdict(comparison, wins, "more", "fewer") if comparison.margin is None else comparison.verdict
    rows = [(f"{SEATS[comparison.seat]} wins", points(wins, decimals_for(comparison.matches)), verdict)]
    if length := comparison.length(results.detail_risk):
        rows.append(("mean length", _signed(length, 1, 1, "turns"), _verdict(comparison, length, "longer", "shorter")))
    return rows


def _signed(estimate: Estimate, scale: int, decimals: int, unit: str) -> str:
    value, low, high = (f"{each * scale:+,.{decimals}f}" for each in (estimate.value, estimate.low, estimate.high))
    return f"{value} {unit}" if estimate.is_exact else f"{value} {unit} ({low} to {high})"


def _verdict(comparison: Comparison, estimate: Estimate, more: str, less: str) -> str:
    if estimate.could_be_zero:
        return "the same" if comparison.is_fixed else "could be chance"
    return f"{more if estimate.value > 0 else less}, {'for certain' if comparison.is_fixed else 'beyond chance'}"
