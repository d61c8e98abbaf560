import re

import numpy as np
import pytest

from simulator.batch.results import wording
from simulator.batch.results.answers import answers_of
from simulator.batch.results.statistics import wilson
from tests.batch.simulated import simulate
from tests.support import WALLED_OFF, cli, json_lines, write

THREE_MAPS = ("small", "medium", "large")


def answer(results):
    [only] = answers_of(results, results.scenarios[0])
    return only


def opening(*arguments):
    """The summary up to its first blank line, and the whole of it."""
    output = cli("run", *arguments, "--interpret", "--workers", 1).stdout
    assert max(map(len, output.splitlines())) <= 80 or "simulator" in max(output.splitlines(), key=len)
    return " ".join(output.partition("\n\n")[0].split()), output


def calls_a_difference_real(results):
    [scenario] = results.scenarios
    rows = [row for each in results.comparisons_of(scenario) for row in wording.differences(results, scenario, each)]
    is_ranked = any(each.possible_ranks[0] > 1 for each in answer(results).standings)
    return is_ranked or any("beyond chance" in verdict for *_, verdict in rows)


@pytest.mark.parametrize(
    ("shares", "options"), [([0.5] * 4, {}), ([0.3] * 2, {"maps": THREE_MAPS, "is_luck_shared": True})]
)
def test_all_the_verdicts_of_a_run_hold_together(shares, options):
    chance = np.random.default_rng(1)
    assert sum(calls_a_difference_real(simulate(chance, shares, 250, **options)) for _ in range(500)) <= 25


def test_nobody_is_said_to_lead_where_all_are_level():
    assert answer(simulate(np.random.default_rng(1), [0, 0, 0], 50)).sentence == "All 3 are level in human wins."


def test_ranks_that_the_matches_cannot_tell_apart_are_marked():
    found = answer(simulate(np.random.default_rng(1), [0.2, 0.5, 0.8, 0.5], 500))
    assert [each.rank_text for each in found.standings] == ["1", "2–3", "2–3", "4"]
    assert [each.rank for each in found.standings] == [1, 2, 3, 4]
    assert (found.standings[0].name, found.standings[-1].name) == ("p2", "p0")
    assert found.sentence == "p2 wins most often as the human, beyond chance."


def test_maps_that_only_repeat_each_other_do_not_narrow_an_interval():
    def width(estimate):
        return estimate.high - estimate.low

    for is_luck_shared, worth in ((True, 2000), (False, 6000)):
        results = simulate(np.random.default_rng(1), [0.5, 0.5], 2000, THREE_MAPS, is_luck_shared=is_luck_shared)
        best = answer(results).standings[0]
        assert best.matches == 6000
        assert width(best.score) == pytest.approx(width(wilson(worth / 2, worth)), rel=0.04)


def test_two_alternatives_get_a_sentence_over_all_the_maps():
    maps = [word for name in THREE_MAPS for word in ("--map", name)]
    text, output = opening("fountain", *maps, "--human", "random", "--human", "explorer", "--matches", 40)
    assert re.fullmatch(r"explorer wins more often than random as the human over 3 maps: .* is beyond chance\.", text)
    assert len(output.splitlines()) <= 60


def test_one_pairing_gets_a_sentence():
    text, _ = opening("dungeon", "--bot", "none", "--matches", 20)
    assert text == "collector wins 100.0% of 20 matches (83.9 to 100.0%) on small."
    text, _ = opening("dungeon", "--human", "hunter", "--bot", "hunter", "--matches", 20)
    assert re.fullmatch(r"The human wins .* with hunter in both seats on small, and the bot wins \S+%\.", text)


def test_a_field_in_both_seats_gets_one_table_and_no_more_than_fits():
    players = ["collector", *(f"[b]r{number}:smile:=random".replace(":", ";") for number in range(7))]
    seats = [word for seat in ("--human", "--bot") for player in players for word in (seat, player)]
    text, output = opening("dungeon", *seats, "--matches", 4, "--max-turns", 150)
    assert "collector wins most often over both seats" in text
    assert all(text.count(f" [b]r{number};smile; ") == 1 for number in range(7))
    assert len(output.splitlines()) < 20


def test_what_is_not_left_to_chance_has_no_interval_and_is_still_compared():
    write("map.txt", WALLED_OFF)
    write("win.txt", "e\npickup\ne\nquit")
    write("lose.txt", "quit")
    run = ("dungeon", "--map", "map.txt", "--bot", "none", "--max-turns", 9, "--human", "a=script:win.txt")
    text, output = opening(*run, "--human", "b=script:lose.txt")
    assert text == "a wins more often than b as the human: 100.0% against 0.0%, with nothing left to chance."
    assert " to " not in output.replace("left to", "").replace("left\n  to", "")

    for order in ((*run, "--human", "random"), ("--human", "random", *run)):
        rows = {row["human"]: row for row in json_lines(cli("run", *order, "--json").stdout)}
        assert (rows["a"]["matches"], rows["a"]["intervals"]) == (1, {"won": [1, 1]})
        [minus] = rows["a"]["minus"] + rows["random"]["minus"]
        assert abs(minus["human_wins"][0]) == pytest.approx(1 - rows["random"]["outcomes"].get("won", 0) / 1000)
        assert opening(*order)[0].startswith("a wins more often than random")


def test_progress_shows_the_score_so_far(monkeypatch):
    monkeypatch.setattr("simulator.cli.progress.LOG_SECONDS", 0)
    run = ("run", "fountain", "--map", "small", "--human", "random", "--human", "explorer", "--matches", 200)
    assert re.search(r"of 400 matches.*; wins so far: explorer [\d.]+%, random [\d.]+%\n", cli(*run).stderr)
