from pathlib import Path

import numpy as np
import pytest

import simulator
from simulator.batch.results.sequential import ConfidenceSequence
from simulator.batch.results.totals import Results
from simulator.batch.saved.reading import open_run
from tests.batch.simulated import simulate
from tests.support import WALLED_OFF, cli, json_lines, write

FIELD = "fountain --map small --human random --human explorer --human twin=random --until-clear --margin 5 --json"


def verdicts(result):
    return [row.get("verdict") for row in json_lines(result.stdout)]


def stop(differences, margin):
    """The verdict and the matches that it took, looking as often as a run does."""
    gains, losses, matches = np.cumsum(differences > 0), np.cumsum(differences < 0), 32
    while matches <= len(differences):
        verdict = ConfidenceSequence(int(gains[matches - 1]), int(losses[matches - 1]), matches, 0.05).verdict(margin)
        if verdict != "open":
            return verdict, matches
        matches += max(matches // 8, 32)
    return "open", len(differences)


def draws(chance, first, second, matches):
    """Players who share no luck, which is the worst that paired seeds usually give."""
    return (chance.random(matches) < second).astype(int) - (chance.random(matches) < first)


@pytest.mark.parametrize("share", [0.5, 0.05])
def test_equal_players_are_called_different_in_at_most_5_runs_of_100(share):
    chance = np.random.default_rng(1)
    found = [stop(draws(chance, share, share, 20_000), 0.03)[0] for _ in range(300)]
    assert found.count("better") + found.count("worse") <= 15
    assert found.count("same") >= 270


def test_a_lead_of_10_points_usually_takes_under_800_matches():
    chance = np.random.default_rng(2)
    found = [stop(draws(chance, 0.45, 0.55, 5000), 0.01) for _ in range(400)]
    assert {verdict for verdict, _ in found} == {"better"}
    assert sum(matches < 800 for _, matches in found) >= 300


@pytest.mark.parametrize(("gain", "loss"), [(0.25, 0.25), (0.4, 0.1), (0.01, 0.9), (0.02, 0)])
def test_the_interval_holds_however_often_it_is_looked_at(gain, loss):
    """Summed over every sequence of 60 seeds, with a look after each."""
    alive, missed = {(0, 0): 1.0}, 0.0
    for matches in range(1, 61):
        reached = {}
        for (gains, losses), chance in alive.items():
            for step, odds in (
                ((gains + 1, losses), gain),
                ((gains, losses + 1), loss),
                ((gains, losses), 1 - gain - loss),
            ):
                if odds:
                    reached[step] = reached.get(step, 0) + chance * odds
        alive = {}
        for (gains, losses), chance in reached.items():
            above, below = (ConfidenceSequence(*each, matches, 0.05) for each in ((gains, losses), (losses, gains)))
            if above._exceeds(gain - loss) or below._exceeds(loss - gain):
                missed += chance
            elif chance > 1e-9:
                alive[gains, losses] = chance
    assert missed <= 0.05


def test_the_interval_agrees_with_the_verdict():
    for gains, losses, matches in [(32, 0, 32), (0, 32, 32), (60, 30, 400), (30, 60, 400), (40, 38, 300), (0, 0, 900)]:
        sequence = ConfidenceSequence(gains, losses, matches, 0.05)
        found = sequence.estimate()
        assert -1 <= found.low <= found.value <= found.high <= 1
        by_interval = "same" if found.low > -0.01 and found.high < 0.01 else "open"
        assert sequence.verdict(0.01) == ("better" if found.low > 0 else "worse" if found.high < 0 else by_interval)


def test_the_risk_is_shared_among_the_comparisons():
    chance = np.random.default_rng(3)
    runs = [simulate(chance, [0.5] * 8, matches=300, margin=1.0) for _ in range(60)]
    assert {each.sequence_risk for each in runs[0].deciding} == {0.05 / 7}
    assert sum(any(each.verdict != "open" for each in results.deciding) for results in runs) <= 3


def test_each_comparison_stops_by_itself_wherever_the_work_is_done():
    ways = ["--interpret --workers 1", "--compile --workers 7", "--compile --workers 2 --save r.db"]
    first, *others = (cli("run", *FIELD.split(), *way.split()) for way in ways)
    assert [each.stdout for each in others] == [first.stdout] * 2
    assert verdicts(first) == [None, "better", "same"]
    baseline, strong, twin = rows = json_lines(first.stdout)
    assert strong["matches"] == 32 < twin["matches"] == baseline["matches"] < 400
    assert all(row["complete"] and row["passed"] for row in rows)

    assert "interrupted" not in cli("verify", "r.db").stdout
    assert simulator.load("r.db", 1_000_001).seed == simulator.load("r.db", 1).seed
    assert "with gaps" in cli("replay", "r.db", "--match", 999_999, status=2).stderr
    with open_run(Path("r.db")) as saved:
        results = Results(saved.scenarios)
        for _, chunk in saved.chunks():
            results.add(chunk)
    assert results.as_json() == rows


def test_a_run_goes_on_where_the_matches_ran_out_or_the_margin_shrinks():
    run = ("run", *FIELD.split(), "--save", "r.db", "--continue")
    assert verdicts(cli(*run, "--matches", 64, "--interpret")) == [None, "better", "open"]
    for margin in (5, 3):
        grown, at_once = (cli(*each, "--margin", margin) for each in (run, run[:-3]))
        for one, other in zip(json_lines(grown.stdout), json_lines(at_once.stdout), strict=True):
            assert one | {"examples": None} == other | {"examples": None}  # only the matches' numbers differ
    before = Path("r.db").read_bytes()
    assert "Played" not in cli(*run, "--margin", 3).stderr
    assert Path("r.db").read_bytes() == before


def test_players_get_a_verdict_on_each_map_and_maps_only_where_no_player_differs():
    options = {"maps": ["small", "large"], "until_clear": True, "matches": 32, "compile": False}
    rows = simulator.run("fountain", humans=["explorer", "random"], **options)
    assert [row.get("verdict") for row in rows] == [None, "worse", None, "worse"]
    assert [row.get("verdict") for row in simulator.run("fountain", **options)] == [None, "open"]


def test_what_is_not_left_to_chance_is_played_once():
    write("map.txt", WALLED_OFF)
    write("win.txt", "e\npickup\ne\nquit")
    write("lose.txt", "quit")
    humans = ("--human", "script:win.txt", "--human", "script:lose.txt", "--human", "random")
    result = cli(
        "run", "dungeon", "--map", "map.txt", "--bot", "none", *humans, "--max-turns", 9, "--until-clear", "--json"
    )
    assert [row["matches"] for row in json_lines(result.stdout)] == [1, 1, 32]
    assert verdicts(result) == [None, "worse", "worse"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--until-clear", "needs something to compare"),
        ("--margin 2", "--margin needs --until-clear"),
        *((f"--until-clear --margin {bad}", "the margin must be more than 0") for bad in ("0", "-1", "nan", "100")),
    ],
)
def test_bad_usage(options, message):
    assert message in cli("run", "fountain", *options.split(), status=2).stderr


def test_an_absent_bot_is_judged_as_the_others_are():
    result = cli("run", "dungeon", "--bot", "hunter", "--bot", "none", "--until-clear", "--matches", 200, "--json")
    assert verdicts(result) == [None, "worse"]
