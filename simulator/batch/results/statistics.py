"""Intervals for a fixed number of matches. `risk` is the chance that one misses the truth."""

from functools import cache
from math import sqrt
from statistics import NormalDist

from attrs import frozen

RISK = 0.05
FEWEST_FOR_A_MEAN = 30  # below this, the normal interval for a mean claims too much


@frozen
class Estimate:
    value: float
    low: float
    high: float

    @classmethod
    def exact(cls, value: float) -> Estimate:
        """Where nothing is left to chance."""
        return cls(value, value, value)

    @property
    def is_exact(self) -> bool:
        return self.low == self.high

    @property
    def could_be_zero(self) -> bool:
        return self.low <= 0 <= self.high


@cache
def _z(risk: float) -> float:
    return NormalDist().inv_cdf(1 - risk / 2)


def wilson(hits: float, matches: float) -> Estimate:
    share, z = hits / matches, _z(RISK)
    centre = (hits + z**2 / 2) / (matches + z**2)
    margin = z * sqrt(matches * share * (1 - share) + z**2 / 4) / (matches + z**2)
    return Estimate(share, centre - margin if hits else 0.0, centre + margin if hits < matches else 1.0)


def pooled_share(total: float, squares: float, seeds: int, matches: int) -> Estimate:
    """From the sum of each seed's share of wins, and of its square.

    Matches on one seed are alike, so this is Wilson's interval for as many independent matches as they are worth.
    """
    share = total / seeds
    spread = share * (1 - share)
    scatter = max(squares - total * share, 0) + spread  # one more seed, all won or all lost, keeps it above zero
    worth = min(max(seeds**2 * spread / scatter, seeds), matches) if spread else seeds
    return wilson(share * worth, worth)


def paired_share_difference(gains: float, losses: float, matches: int, risk: float = RISK) -> Estimate:
    """Bonett and Price's interval, from the matches that only one side won. It holds up when those are few or none."""
    gained, lost = (gains + 1) / (matches + 2), (losses + 1) / (matches + 2)
    margin = _z(risk) * sqrt((gained + lost - (gained - lost) ** 2) / (matches + 2))
    return Estimate((gains - losses) / matches, max(gained - lost - margin, -1.0), min(gained - lost + margin, 1.0))


def mean_difference(total: int, squares: int, matches: int, risk: float = RISK) -> Estimate | None:
    """From the sum of the paired differences and the sum of their squares."""
    if matches < FEWEST_FOR_A_MEAN:
        return None
    margin = _z(risk) * sqrt((squares * matches - total**2) / (matches - 1)) / matches
    return Estimate(total / matches, total / matches - margin, total / matches + margin)
