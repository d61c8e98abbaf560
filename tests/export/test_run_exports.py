import csv
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import simulator
from simulator.batch.results.lengths import LengthCounts
from simulator.export.report.histogram import histogram
from tests.support import cli, json_lines, write

NASTY = "<img src=x onerror=alert(1)>"


@pytest.fixture
def summary():
    write(
        "all/=dungeon.toml",
        f'game = "dungeon"\nmap = {{ name = "{NASTY}", file = "small" }}\nplayers.bot = ["@me=chaser", "none"]',
    )
    write("all/cavern.toml", 'game = "fountain"\nmap = "small"\nplayers.human = "-1+1=random"')
    return json_lines(cli("run", "all", "--matches", 300, "--save", "r.db", "--json").stdout)


def test_csv_has_a_row_a_match_and_keeps_names_as_text(summary):
    cli("export", "r.db", "-o", "r.csv")
    with Path("r.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert list(rows[0])[:8] == ["match", "scenario", "map", "human", "bot", "seed", "outcome", "turns"]
    assert [int(row["match"]) for row in rows] == list(range(1, 901))
    assert (rows[0]["scenario"], rows[0]["bot"], rows[-1]["human"]) == ("'=dungeon", "'@me", "'-1+1")
    assert Counter(row["outcome"] for row in rows[600:]) == summary[2]["outcomes"]
    game, row = simulator.load("r.db", 301), rows[300]
    start, end = game.describe(0), game.describe()
    assert [
        int(row[key]) for key in ("seed", "turns", "start_row", "start_column", "end_row", "end_column", "human_gold")
    ] == ([game.seed, game.turn, *start["human"], *end["human"], end["human_gold"]])
    assert (row["winner"], row["bot_start_row"], row["arrows"]) == ("human", "", "")


def test_bars_are_evenly_wide_and_end_at_the_longest_match():
    lengths = LengthCounts()
    lengths.add(np.array([1, 3, 150, 150]))
    chart = histogram(lengths)
    assert [chart.bars[0].hint, chart.bars[-1].hint] == ["0 to 3 turns: 2 matches", "148 to 150 turns: 2 matches"]
    assert [tick.label for tick in chart.turns] == ["0", "50", "100", "150"]
    assert chart.turns[2].position == 100 / 152
    assert [(tick.label, tick.position) for tick in chart.matches] == [("0", 0), ("1", 0.5), ("2", 1)]


def test_a_report_has_the_same_bytes_each_time_and_a_wrong_ending_is_refused(summary):
    cli("export", "r.db", "-o", "a.html")
    cli("export", "r.db", "-o", "b.HTML")
    assert Path("a.html").read_bytes() == Path("b.HTML").read_bytes()
    assert "--match K" in cli("export", "r.db", "-o", "a.txt", status=2).stderr
