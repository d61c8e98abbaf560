"""Intervals, all at 95%."""

from math import sqrt
from statistics import NormalDist

from attrs import frozen

Z = NormalDist().inv_cdf(0.975)
FEWEST_FOR_A_MEAN = 30  # below this, the normal interval for a mean claims too much


@frozen
class Estimate:
    value: float
    low: float
    high: float

    @property
    def could_be_zero(self) -> bool:
        return self.low <= 0 <= self.high


def wilson(hits: int, matches: int) -> Estimate:
    share = hits / matches
    centre = (hits + Z**2 / 2) / (matches + Z**2)
    margin = Z * sqrt(matches * share * (1 - share) + Z**2 / 4) / (matches + Z**2)
    return Estimate(share, centre - margin if hits else 0.0, centre + margin if hits < matches else 1.0)


def paired_share_difference(gains: int, losses: int, matches: int) -> Estimate:
    """Bonett and Price's interval, from the matches that only one side won. It holds up when those are few or none."""
    gained, lost = (gains + 1) / (matches + 2), (losses + 1) / (matches + 2)
    margin = Z * sqrt((gained + lost - (gained - lost) ** 2) / (matches + 2))
    return Estimate((gains - losses) / matches, max(gained - lost - margin, -1.0), min(gained - lost + margin, 1.0))


def mean_difference(total: int, squares: int, matches: int) -> Estimate | None:
    """From the sum of the paired differences and the sum of their squares."""
    if matches < FEWEST_FOR_A_MEAN:
        return None
    margin = Z * sqrt((squares * matches - total**2) / (matches - 1)) / matches
    return Estimate(total / matches, total / matches - margin, total / matches + margin)
