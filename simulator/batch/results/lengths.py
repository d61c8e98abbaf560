"""How many matches had each length."""

import numpy as np

from simulator.storage.chunk import Numbers

LONGEST_COUNTED_IN_PLACE = 1 << 16  # up to here, a slot for every length is quicker than sorting


class LengthCounts:
    """Only the lengths that occurred are kept, so a long match takes no more memory than a short one."""

    def __init__(self) -> None:
        self._lengths: Numbers = np.zeros(0, np.int32)  # in rising order
        self._counts: Numbers = np.zeros(0, np.int64)

    @property
    def longest(self) -> int:
        return int(self._lengths[-1]) if len(self._lengths) else 0

    def add(self, lengths: Numbers) -> None:
        if max(self.longest, int(lengths.max())) <= LONGEST_COUNTED_IN_PLACE:
            counts = np.bincount(lengths, minlength=self.longest + 1)
            counts[self._lengths] += self._counts
            found = np.flatnonzero(counts)
            counts = counts[found]
        else:
            found = np.union1d(self._lengths, lengths)
            counts = np.bincount(np.searchsorted(found, lengths), minlength=len(found))
            counts[np.searchsorted(found, self._lengths)] += self._counts
        self._lengths, self._counts = found.astype(np.int32), counts

    def between(self, low: int, high: int) -> int:
        """How many matches had at least `low` turns, and fewer than `high`."""
        return int(self._counts[slice(*np.searchsorted(self._lengths, [low, high]))].sum())

    def percentile(self, percent: int) -> int:
        """The least length that `percent` of the matches do not exceed."""
        running = np.cumsum(self._counts)
        return int(self._lengths[np.searchsorted(running, -(-int(running[-1]) * percent // 100))])
