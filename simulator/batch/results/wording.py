"""Results in words that the summary and the report share."""

from math import ceil, log10

from simulator.batch.results.comparisons import Comparison
from simulator.batch.results.statistics import Estimate
from simulator.core.game import SEATS


def decimals_for(matches: int) -> int:
    """As many as the interval has meaning for."""
    return min(max(ceil(log10(matches) / 2) - 1, 1), 3)


def percent(share: float, decimals: int) -> str:
    """Only none is 0%, and only all is 100%."""
    text, least = f"{share * 100:.{decimals}f}", 10.0**-decimals
    if 0 < share < 1 and float(text) in (0, 100):
        return f"<{least:.{decimals}f}%" if share < 0.5 else f">{100 - least:.{decimals}f}%"
    return f"{text}%"


def interval(estimate: Estimate, decimals: int) -> str:
    """No sample proves "always" or "never", so rounding must not say either."""
    least = 10.0**-decimals
    return f"{min(estimate.low * 100, 100 - least):.{decimals}f} to {max(estimate.high * 100, least):.{decimals}f}%"


def comparison_title(comparison: Comparison) -> str:
    key, first, second = comparison.key, comparison.first, comparison.second
    shared = [
        f"{other} {label}"
        for other, label in first.labels.items()
        if other != key and (other != "bot" or first.has_bot)
    ]
    return f"{key} {second.labels[key]} minus {first.labels[key]} ({', '.join(shared)})"


def differences(comparison: Comparison) -> list[tuple[str, str, str]]:
    """For wins and for length: what was measured, the difference with its interval, and the verdict."""
    decimals = decimals_for(comparison.matches)
    wins = _signed(comparison.wins, 100, decimals, "points")
    rows = [(f"{SEATS[comparison.seat]} wins", wins, _verdict(comparison.wins, "more", "fewer"))]
    if length := comparison.length:
        rows.append(("mean length", _signed(length, 1, 1, "turns"), _verdict(length, "longer", "shorter")))
    return rows


def _signed(estimate: Estimate, scale: int, decimals: int, unit: str) -> str:
    value, low, high = (f"{each * scale:+,.{decimals}f}" for each in (estimate.value, estimate.low, estimate.high))
    return f"{value} {unit} ({low} to {high})"


def _verdict(estimate: Estimate, more: str, less: str) -> str:
    return "could be chance" if estimate.could_be_zero else f"{more if estimate.value > 0 else less}, beyond chance"
