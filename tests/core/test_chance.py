from collections import Counter

from simulator.core.chance import draw, match_seed, player_seed, splitmix


def test_the_generator_is_splitmix64():
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431]
    assert [splitmix(1234567, index) % 2**64 for index in range(4)] == published


def test_draws_are_uniform_over_neighbouring_seeds():
    counts = Counter(draw(seed, 0, 10) for seed in range(20_000))
    assert sorted(counts) == list(range(10))
    assert sum((count - 2000) ** 2 / 2000 for count in counts.values()) < 27.9  # chi-square, 9 degrees, p = 0.001


def test_runs_and_players_share_no_seeds():
    matches = [match_seed(run, index) for run in range(20) for index in range(200)]
    seeds = matches + [player_seed(seed, seat) for seed in matches for seat in (0, 1)]
    assert len(set(seeds)) == len(seeds)
    assert all(0 <= seed < 10**15 for seed in seeds)
