"""`--continue` grows a run, and never mixes the results of two different players."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

import simulator
from simulator.batch.saved.fingerprint import fingerprints
from simulator.batch.saved.reading import open_run
from simulator.batch.scenarios.planning import Overrides, plan_run
from simulator.core.shell import join_command
from tests.support import HALL, cli, json_lines, write

QUICK = ("dungeon", "--max-turns", 30, "--interpret", "--workers", 1)
BOT = """
import json, random, sys
COMMANDS = json.load(open("weights.json"))
for line in sys.stdin:
    if line.startswith("START"):
        chance = random.Random({seed})
        print(line, end="", file=open(sys.argv[1], "a"))
    if line.strip() == "GO":
        print(chance.choice(COMMANDS), flush=True)
"""
OUTSIDE = (*QUICK, "--bot", "exec:" + join_command([sys.executable, "-S", "bot.py", "starts.log"]))


def run(*arguments, status=0):
    return cli("run", *arguments, "--json", "--save", "r.db", "--continue", status=status)


def figures(result):
    """A grown run numbers its matches in its own way."""
    rows = json_lines(result.stdout)
    return [row | {"examples": {name: each["seed"] for name, each in row["examples"].items()}} for row in rows]


def listing():
    return [line.split() for line in cli("list", "r.db").stdout.splitlines()[1:]]


def version():
    with closing(sqlite3.connect("r.db")) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def write_bot(commands='["n", "s", "e", "w"]', seed="int(line.split()[3])"):
    write("bot.py", BOT.format(seed=seed))
    write("weights.json", commands)


def test_a_grown_run_has_the_results_of_one_played_at_once_and_keeps_its_numbers():
    write("hall.txt", HALL)
    steps = [
        ("--map hall.txt --bot chaser --matches 40", 40),
        ("--map hall.txt --bot chaser --bot random --matches 40", 40),
        ("--map hall.txt --bot chaser --bot random --matches 270", 2 * 230),
        ("--map small --map hall.txt --bot none --bot random --bot chaser --matches 300", 4 * 300 + 2 * 30),
    ]
    earlier = []
    for options, played in steps:
        options = (*QUICK, "--human", "random", *options.split())
        result = run(*options)
        assert f"Played {played:,} matches" in result.stderr
        assert figures(result) == figures(cli("run", *options, "--json"))
        now = listing()
        assert now[: len(earlier)] == earlier
        assert [int(row[0]) for row in now] == list(range(1, len(now) + 1))
        earlier = now
    for number in (40, 41, 81, 310, 311, 541, 1800):
        *_, outcome, turns, seed = earlier[number - 1]
        game = simulator.load("r.db", number)
        assert (game.outcome, game.turn, game.seed) == (outcome, int(turns), int(seed))
    assert "1,800 matches" in cli("verify", "r.db").stdout
    assert run(*options).stdout == result.stdout
    assert version() == 2


def test_a_saved_run_knows_its_expectations_and_the_order_of_its_command():
    write(
        "s.toml",
        'game = "dungeon"\nplayers.bot = "hunter"\n[[expect]]\nbot = "hunter"\nturns = 1\n[[expect]]\nturns = 2',
    )
    run("s.toml", *QUICK[1:], "--matches", 2, "--bot", "random", status=1)
    run("s.toml", *QUICK[1:], "--matches", 2, "--bot", "none", "--bot", "random", status=1)
    with open_run(Path("r.db")) as saved:
        [scenario] = saved.scenarios
    assert [(each.number, each.labels["bot"]) for each in scenario.pairings] == [(2, "none"), (1, "random")]
    assert [each.turns for each in (*scenario.skipped, *scenario.pairings[0].expectations)] == [1, 2]


def test_a_run_that_version_1_can_hold_is_written_in_it():
    run(*QUICK, "--matches", 2, "--bot", "chaser", "--bot", "random")
    assert version() == 1


def test_a_run_of_very_many_pairings_keeps_each_map_once(monkeypatch):
    monkeypatch.setattr("simulator.batch.saved.rows.MOST_WITH_OWN_MAPS", 3)
    options = (*QUICK, "--map", "small", "--map", "medium", "--bot", "chaser", "--bot", "random")
    run(*options, "--matches", 1)
    assert figures(run(*options, "--matches", 2)) == figures(cli("run", *options, "--matches", 2, "--json"))
    with open_run(Path("r.db")) as saved:
        assert [each.details.map_of for each in saved.stored] == [None, 1, None, 3]
    assert "8 matches" in cli("verify", "r.db").stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--bot random", "it has small: collector against chaser in dungeon, which this command leaves out"),
        ("--bot chaser=random", "a player's code has changed"),
        ("--bot chaser --bot exec:no-such-program --matches 9", "cannot start"),
    ],
)
def test_what_does_not_extend_the_run_leaves_the_file_as_it_is(options, message):
    run(*QUICK, "--matches", 3, "--bot", "chaser")
    before = Path("r.db").read_bytes()
    assert message in run(*QUICK, "--matches", 3, *options.split(), status=2).stderr
    assert Path("r.db").read_bytes() == before


@pytest.mark.parametrize("workers", [1, 2])
def test_an_outside_bot_plays_only_a_sample_again(workers):
    write_bot()
    run(*OUTSIDE, "--matches", 100)
    Path("starts.log").unlink()
    result = run(*OUTSIDE, "--matches", 110, "--workers", workers)
    assert 8 <= len(Path("starts.log").read_text().splitlines()) - 10 <= 8 + 10 + 8  # the sample, and the last 8
    assert "Warning" not in result.stderr


@pytest.mark.parametrize("matches", [10, 20])
def test_a_bot_whose_data_has_changed_is_refused_even_if_nothing_is_left_to_play(matches):
    write_bot()
    run(*OUTSIDE, "--matches", 10)
    before = Path("r.db").read_bytes()
    write("weights.json", '["n", "s", "w", "e"]')
    assert "now goes differently" in run(*OUTSIDE, "--matches", matches, status=2).stderr
    assert Path("r.db").read_bytes() == before


def test_edited_code_must_give_every_saved_match_again():
    write_bot()
    run(*OUTSIDE, "--matches", 40)
    last_seed = Path("starts.log").read_text().split()[-1]
    write_bot(seed=f"int(line.split()[3]) + ('{last_seed}' in line)")
    assert "match 40 (" in run(*OUTSIDE, "--matches", 41, status=2).stderr
    write_bot(seed="int(line.split()[3])  + 0")
    assert "playing 40 saved matches again" in run(*OUTSIDE, "--matches", 41).stderr
    assert "saved matches again" not in run(*OUTSIDE, "--matches", 41).stderr


def test_a_bot_that_does_not_repeat_itself_goes_on_only_while_its_code_is_the_same():
    write_bot(seed="None")
    run(*OUTSIDE, "--matches", 8)
    assert "does not repeat itself" in run(*OUTSIDE, "--matches", 9).stderr
    write_bot(seed="None or None")
    assert "now goes differently" in run(*OUTSIDE, "--matches", 10, status=2).stderr


def test_a_bot_that_does_not_repeat_itself_is_refused_once_its_data_has_changed():
    write_bot(seed="None")
    run(*OUTSIDE, "--matches", 8)
    write("weights.json", '["n", "s", "w", "e"]')
    assert "now goes differently" in run(*OUTSIDE, "--matches", 9, status=2).stderr


def test_built_in_players_are_asked_after_an_upgrade(monkeypatch):
    options = (*QUICK, "--bot", "chaser")
    run(*options, "--matches", 5)
    monkeypatch.setattr("simulator.batch.saved.fingerprint.play_digest", lambda game, player: "another release")
    assert "playing 5 saved matches again" in run(*options, "--matches", 6).stderr
    monkeypatch.setattr("simulator.batch.saved.fingerprint.play_digest", lambda game, player: "other seeds")
    monkeypatch.setattr("simulator.core.chance._STEP", 12345)
    assert "match 1 (" in run(*options, "--matches", 7, status=2).stderr


@pytest.mark.parametrize(
    ("command", "changed"),
    [
        ("sh run.sh", "bots/mine.py"),
        ("sh run.sh", "bots/helper.py"),
        ("python -m bots.mine", "bots/helper.py"),
        ("python bots/mine.py", "bots/package/brain.py"),
        (f"java -cp lib{os.pathsep}out bots.Bot", "out/util/Paths.class"),
        ("java -jar lib/bot.jar", "lib/bot.jar"),
        ("java src/Bot.java", "src/Helper.java"),
    ],
)
def test_a_programs_fingerprint_follows_the_code_that_it_names(command, changed):
    def current():
        return fingerprints(plan_run(["dungeon"], Overrides(bots=[f"exec:{command}"]))[0].pairings)

    write("run.sh", "exec python bots/mine.py 2>> log.txt")
    write("bots/mine.py", "import helper\nfrom package import brain")
    write("out/bots/Bot.class", b"\xca\xfe\x00\x0autil/Paths\x01")
    write("src/Bot.java", "new Helper();")
    write(changed, "old")
    before = current()
    write("log.txt", "a line")
    write("bots/rival.py", "another entrant")
    assert current() == before
    write(changed, "new")
    assert current() != before


def test_the_api_grows_a_run():
    simulator.run("fountain", matches=3, save="r.db")
    assert simulator.run("fountain", matches=5, save="r.db", continue_=True) == simulator.run("fountain", matches=5)
