"""The bars and the axes of a histogram of lengths."""

from collections.abc import Iterator
from itertools import count

from attrs import frozen

from simulator.batch.results.lengths import LengthCounts
from simulator.core.text import counted

MOST_BARS = 40
MOST_TICKS = 5


@frozen
class Bar:
    height: float  # as a share of the axis
    hint: str
    is_tail: bool = False


@frozen
class Tick:
    position: float  # as a share of its axis
    label: str


@frozen
class Histogram:
    bars: list[Bar]
    turns: list[Tick]
    matches: list[Tick]


def histogram(lengths: LengthCounts) -> Histogram:
    """The longest hundredth goes into one last bar, so that a long tail flattens nothing.

    A bar's width is round, and even: seats alternate, so odd lengths may be far commoner.
    """
    top = lengths.percentile(99)
    width = next(step for step in (4 if each == 5 else each for each in _round_steps()) if top < step * MOST_BARS)
    end = min((top // width + 1) * width, lengths.longest + 1)
    spans = [(low, min(low + width, end)) for low in range(0, end, width)]
    groups = [(lengths.between(low, high), _span(low, high - 1)) for low, high in spans]
    if tail := lengths.between(end, lengths.longest + 1):
        groups.append((tail, f"{end:,} or more"))
    tallest = max(matches for matches, _ in groups)
    step = _round_step(tallest, MOST_TICKS - 1)
    axis = -(-tallest // step) * step
    bars = [
        Bar(matches / axis, f"{span} turns: {counted(matches, 'match', 'matches')}", number == len(spans))
        for number, (matches, span) in enumerate(groups)
    ]
    turns = range(0, end, _round_step(end, MOST_TICKS))
    return Histogram(bars, _ticks(turns, width * len(bars)), _ticks(range(0, axis + 1, step), axis))


def _round_steps() -> Iterator[int]:
    return (factor * 10**power for power in count() for factor in (1, 2, 5))


def _round_step(top: int, most_steps: int) -> int:
    return next(step for step in _round_steps() if top < step * most_steps)


def _ticks(values: range, axis: int) -> list[Tick]:
    unit, letter = (10**6, "M") if values.step >= 500_000 else (1000, "k") if values.step >= 5000 else (1, "")
    return [Tick(value / axis, f"{value / unit:,g}{letter}" if value else "0") for value in values]


def _span(low: int, high: int) -> str:
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"
