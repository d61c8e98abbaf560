"""A confidence sequence for a difference in wins: an interval that holds however often it is looked at.

On each seed the difference is 1, 0 or -1. To test that its mean is at most `m`, bet a share of one's capital on each
difference exceeding `m`, at fair odds. If the mean is at most `m`, the chance that the capital ever grows `1 / risk`
times is at most `risk` (Ville's inequality). The best share depends on the true lead, so the capital is split over
many. This is testing by betting, as in Waudby-Smith and Ramdas, "Estimating means of bounded random variables by
betting". It needs only the counts, and is exact at any number of matches.
"""

from math import exp, log
from typing import Literal

from attrs import frozen

from simulator.batch.results.statistics import Estimate

Verdict = Literal["better", "worse", "same", "open"]

STAKES = [0.8 / 2**step for step in range(12)]
_WEIGHTS = [(step + 1) * 0.6**step for step in range(12)]  # most goes on the stakes that suit leads of 5 to 30 points
LOG_WEIGHTS = [log(weight / sum(_WEIGHTS)) for weight in _WEIGHTS]
BISECTIONS = 40


@frozen
class ConfidenceSequence:
    gains: int  # seeds on which only the second won
    losses: int  # and only the first
    matches: int
    risk: float  # that the interval ever misses the true difference

    def verdict(self, margin: float) -> Verdict:
        mirror = self._mirrored()
        if self._exceeds(0):
            return "better"
        if mirror._exceeds(0):
            return "worse"
        return "same" if self._exceeds(-margin) and mirror._exceeds(-margin) else "open"

    def estimate(self) -> Estimate:
        return Estimate((self.gains - self.losses) / self.matches, self._lower_end(), -self._mirrored()._lower_end())

    def _mirrored(self) -> ConfidenceSequence:
        return ConfidenceSequence(self.losses, self.gains, self.matches, self.risk)

    def _exceeds(self, mean: float) -> bool:
        """Whether the bets have shown that the true difference is above `mean`. Each end has half of the risk."""
        ties, odds = self.matches - self.gains - self.losses, 1 / (1 + mean)
        capitals = [
            weight
            + self.gains * log(1 - stake + 2 * stake * odds)
            + ties * log(1 - stake + stake * odds)
            + self.losses * log(1 - stake)
            for stake, weight in zip(STAKES, LOG_WEIGHTS, strict=True)
        ]
        top = max(capitals)
        return top + log(sum(exp(each - top) for each in capitals)) >= log(2 / self.risk)

    def _lower_end(self) -> float:
        low, high = -1.0, (self.gains - self.losses) / self.matches
        for _ in range(BISECTIONS if high > low else 0):
            middle = (low + high) / 2
            low, high = (middle, high) if middle > -1 and self._exceeds(middle) else (low, middle)
        return low
