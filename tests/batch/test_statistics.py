import pickle
import random
import statistics

import numpy as np
import pytest

from simulator.batch.results.lengths import LengthCounts
from simulator.batch.results.statistics import mean_difference, paired_share_difference, wilson
from simulator.batch.results.wording import interval, percent


@pytest.mark.parametrize(
    ("hits", "matches", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (29, 29, 0.8830, 1)],
)
def test_wilson_intervals_are_the_textbook_ones(hits, matches, low, high):
    estimate = wilson(hits, matches)
    assert (estimate.low, estimate.high) == pytest.approx((low, high), abs=5e-5)


@pytest.mark.parametrize(("gain", "loss"), [(0.1, 0.1), (0.3, 0.05), (0.02, 0)])
def test_the_paired_interval_covers_the_truth_95_times_in_100(gain, loss):
    trials = np.random.default_rng(1).multinomial(200, [gain, loss, 1 - gain - loss], 4000).tolist()
    estimates = [paired_share_difference(gains, losses, 200) for gains, losses, _ in trials]
    assert 0.94 <= statistics.mean(each.low <= gain - loss <= each.high for each in estimates) <= 0.995


def test_three_wins_to_none_could_be_chance():
    assert paired_share_difference(3, 0, 3).could_be_zero
    assert not paired_share_difference(10, 0, 10).could_be_zero


def test_the_interval_of_a_mean():
    sample = random.Random(1).choices(range(-50, 80), k=100)
    estimate = mean_difference(sum(sample), sum(each**2 for each in sample), 100)
    assert estimate.high - estimate.value == pytest.approx(1.959964 * statistics.stdev(sample) / 10)
    assert mean_difference(2, 2, 2) is None


@pytest.mark.parametrize("longest", [100, 10_000_000])
def test_percentiles_are_by_nearest_rank(longest):
    lengths = LengthCounts()
    for chunk in ([5, 1, 2], [longest, 4, 5], [3, 7, 8, 9]):
        lengths.add(np.array(chunk))
    assert [lengths.percentile(rank) for rank in (40, 50, 60, 90, 91)] == [4, 5, 5, 9, longest]
    assert [lengths.between(5, 8), lengths.between(9, longest), lengths.between(0, longest + 1)] == [3, 1, 10]


def test_a_long_match_takes_no_more_memory_than_a_short_one():
    short, long = LengthCounts(), LengthCounts()
    short.add(np.array([1]))
    long.add(np.array([10_000_000]))
    assert len(pickle.dumps(long)) == len(pickle.dumps(short))


def test_an_interval_never_rounds_to_certainty():
    assert [interval(wilson(hits, 10_000), 1) for hits in (0, 10_000)] == ["0.0 to 0.1%", "99.9 to 100.0%"]


def test_only_all_is_a_hundred_per_cent():
    assert [percent(share, 1) for share in (0, 1e-6, 0.5, 1 - 1e-6, 1)] == [
        "0.0%",
        "<0.1%",
        "50.0%",
        ">99.9%",
        "100.0%",
    ]
