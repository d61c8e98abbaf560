import csv
import shlex
from pathlib import Path

import attrs
import numpy as np
import pytest

import simulator
from simulator.batch.saved.reading import open_run
from simulator.batch.scenarios import plan
from simulator.batch.table.rows import arrays
from simulator.core.game import SEATS
from simulator.core.registry import find_game
from tests.support import HALL, cli, typed, write


@pytest.fixture
def rows():
    """The CSV of a run with catches by both seats, a bot that leaves, a game without a turn, and a second game."""
    write("hall.txt", HALL)
    write("leave.txt", "look\nquit")
    write("nothing.txt", "")
    players = 'players.human = ["random", "collector", "script:../nothing.txt"]'
    bots = 'players.bot = ["chaser", "leaver=script:../leave.txt", "none"]'
    write("all/a.toml", f'game = "dungeon"\nmap = "../hall.txt"\nmax_turns = 40\n{players}\n{bots}')
    write("all/b.toml", 'game = "fountain"')
    cli("run", "all", "--matches", 12, "--interpret", "--save", "my run.db")
    cli("export", "my run.db", "-o", "r.csv")
    with Path("r.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def listed(*conditions):
    lines = cli("list", "my run.db", *(word for each in conditions for word in ("--where", each))).stdout.splitlines()
    return lines[1:]


@pytest.mark.parametrize("is_promised", [True, False])
def test_the_last_mover_is_the_seat_of_the_last_event(rows, is_promised, monkeypatch):
    events = [simulator.load("my run.db", int(row["match"])).events for row in rows]
    wanted = [each[-1]["by"] if each else "" for each in events]
    assert [row["last_mover"] for row in rows] == wanted
    assert {row["last_mover"] for row in rows if row["outcome"] == "caught"} == set(SEATS)
    assert any(row["bot"] == "leaver" and int(row["turns"]) in range(6, 41, 2) for row in rows)
    if not is_promised:
        monkeypatch.setattr(plan, "find_game", lambda name: attrs.evolve(find_game(name), alternation=None))
    with open_run(Path("my run.db")) as run:
        assert arrays(run)["last_mover"].tolist() == wanted


def test_where_agrees_with_the_csv(rows):
    def number(row, key):
        return float(row[key] or "nan")

    for conditions, holds in {
        ("human_gold >= 1", "last_mover = human"): lambda row: (
            number(row, "human_gold") >= 1 and row["last_mover"] == "human"
        ),
        ("turns<10", "Outcome != WON"): lambda row: int(row["turns"]) < 10 and row["outcome"] != "won",
        ("bot_start_row <= 2",): lambda row: number(row, "bot_start_row") <= 2,
        ("bot_start_row != 2",): lambda row: row["bot_start_row"] != "2",
        ('winner = ""',): lambda row: not row["winner"],
        ("last_mover != nobody",): lambda row: row["last_mover"],
        ("bot == 'leaver'", "turns > 6.5"): lambda row: row["bot"] == "leaver" and int(row["turns"]) > 6,
        (f"seed = {rows[3]['seed']}", "match < 1,000"): lambda row: row["seed"] == rows[3]["seed"],
    }.items():
        wanted = [row["match"] for row in rows if holds(row)]
        assert 0 < len(wanted) < len(rows)
        assert [line.split()[0] for line in listed(*conditions)] == wanted


def test_each_line_has_the_columns_asked_about_and_a_command_that_shows_the_match(rows):
    cells, _, command = listed("outcome = caught", "last_mover = human")[0].partition(" simulator ")
    assert cells.split()[-1] == "human"
    transcript = cli(*shlex.split(command)).stdout
    assert f"[{cells.split()[5]}] human> MOVE" in transcript
    assert f"after {cells.split()[5]} turns" in transcript


def test_a_bad_condition_says_what_is_wrong(rows):
    for text, message in {
        "gold_human > 1": "unknown column 'gold_human'",
        "turns": "KEY OP VALUE",
        "turns => 3": "KEY OP VALUE",
        "turns >": "the value is missing",
        "turns > many": "turns is a number, which 'many' is not",
        "turns > nan": "turns is a number",
        "outcome < won": "takes only = and !=",
        "last_mover = humen": "did you mean 'human'?",
    }.items():
        result = cli("list", "my run.db", "--where", text, status=2)
        assert (message in result.stderr, result.stdout) == (True, "")
    assert "needs one" in cli("list", "--where", "turns > 1", status=2).stderr


def test_matches_gives_the_columns_of_the_csv(rows):
    table = simulator.matches("my run.db")
    assert list(table) == list(rows[0])
    assert (table["seed"].dtype, table["human_gold"].dtype) == (np.int64, np.float64)
    for name, values in table.items():
        cells = [each if isinstance(each, str) else "" if np.isnan(each) else str(int(each)) for each in values]
        assert cells == [row[name] for row in rows]


def test_the_summary_says_who_made_the_catching_move():
    command = ("run", "dungeon", "--map", write("hall.txt", HALL), "--human", "random", "--bot", "random")
    command += ("--matches", 60, "--max-turns", 200, "--interpret")
    summary = cli(*command).stdout
    cli(*command, "--save", "r.db")
    caught = simulator.matches("r.db")["outcome"] == "caught"
    seats = [simulator.load("r.db", number).events[-1]["by"] for number in np.flatnonzero(caught) + 1]
    assert (
        f"The bot made the catching move in {seats.count('bot')} matches, and the human in {seats.count('human')}."
        in summary
    )


def test_small_chunks_are_joined_without_moving_a_forfeit():
    write(
        "bot.py",
        typed(
            "class Flaky:",
            "    def __init__(self, briefing): self.seed = briefing.seed",
            "    def act(self, reply): return 'look' if self.seed % 3 else 1 / 0",
        ),
    )
    options = ("--bot", "python:bot.py:Flaky", "--matches", 20, "--max-turns", 4, "--workers", 1, "--save", "r.db")
    cli("run", "dungeon", *options, status=1)
    table = simulator.matches("r.db")
    outcomes = [simulator.load("r.db", number).outcome for number in range(1, 21)]
    assert "forfeit" in outcomes[8:]
    assert table["winner"].tolist() == ["human" if each == "forfeit" else "" for each in outcomes]
    assert table["match"].tolist() == list(range(1, 21))
