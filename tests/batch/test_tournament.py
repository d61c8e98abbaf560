import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import simulator
from simulator.batch.results.answers import answers_of
from simulator.batch.results.standings import standings_as_json
from simulator.batch.results.totals import Results
from simulator.players import process_player
from tests.support import cli, json_lines, needs_posix, write

THREE = ("hunter", "collector", "random")
BOTS = """
import os, sys, time
class North:
    def __init__(self, briefing): self.briefing, self.turns = briefing, 0
    def act(self, reply): return "MOVE N"
class Late(North):
    def act(self, reply):
        self.turns += 1
        while self.turns > 200: time.sleep(1)
        return "MOVE N"
class Spy(North):
    def act(self, reply):
        files = [open(name, "rb").read() for name in os.listdir() if name.startswith("t.db")]
        command = open(f"/proc/{os.getppid()}/cmdline").read() if os.path.isdir("/proc") else ""
        print(sum(map(len, files)), self.briefing.seed, sys.argv, command, os.environ, file=open("seen", "a"))
        return "MOVE N"
"""


def standings(*arguments, game="dungeon", matches=4, turns=40):
    result = cli("tournament", game, *arguments, "--matches", matches, "--max-turns", turns, "--workers", 1, "--json")
    return {row["player"]: row for row in json_lines(result.stdout)}


def test_the_standings_are_those_of_the_matches():
    rows = standings(*THREE, "--map", "small", "--map", "medium", "--seed", 5, "--save", "t.db", matches=20, turns=150)
    table = simulator.matches("t.db")
    assert len(table["match"]) == 2 * 6 * 20
    assert len(set(table["seed"])) == 20
    for name, row in rows.items():
        sits = {seat: table[seat] == name for seat in ("human", "bot")}
        wins = {seat: (sits[seat] & (table["winner"] == seat)) for seat in sits}
        won, played = wins["human"] | wins["bot"], sits["human"] | sits["bot"]
        assert (row["matches"], row["forfeits"], row["excluded"]) == (160, 0, None)
        assert row["interval"][0] < row["score"] == pytest.approx(won.sum() / 160)
        assert row["draws"] == (played & (table["outcome"] == "timeout")).sum()
        assert [each["score"] for each in row["seats"].values()] == pytest.approx([wins[s].sum() / 80 for s in wins])
        for rival, share in row["against"].items():
            assert share == pytest.approx((won & ((table["human"] == rival) | (table["bot"] == rival))).sum() / 80)
    assert [(name, row["rank"]) for name, row in rows.items()] == [("collector", 1), ("hunter", 2), ("random", 3)]


def test_equal_entrants_share_their_ranks_and_the_seed_comes_last():
    text = cli("tournament", "dungeon", "a=collector", "b=collector", "random", "--matches", 40, "--seed", 77).stdout
    assert re.findall(r"^ +([\d–]+) +(\w+) +\S+%", text, re.MULTILINE) == [("1–2", "a"), ("1–2", "b"), ("3", "random")]
    assert re.search(r"1 +a +· +50 +\d+\n", text)
    assert text.endswith("The seed was 77.\n")
    assert max(map(len, text.splitlines())) <= 80


def test_in_the_cavern_each_plays_the_same_layouts():
    rows = standings("explorer", "random", "--save", "t.db", game="fountain", matches=30, turns=500)
    table = simulator.matches("t.db")
    assert list(table["seed"][:30]) == list(table["seed"][30:])
    assert rows["explorer"]["rank"] == 1
    assert rows["explorer"]["score"] == pytest.approx((table["outcome"][:30] == "won").mean())
    assert rows["random"]["draws"] == (table["outcome"][30:] == "timeout").sum()


@needs_posix
def test_broken_entrants_are_excluded_or_lose_their_seat(monkeypatch):
    monkeypatch.setattr(process_player, "START_UP_SECONDS", 0.1)
    only_bot = 'while read a b seat c; do [ "$seat" = human ] && exit 3; [ $a = GO ] && echo MOVE N; done'
    write("half.sh", only_bot)
    broken = ["gone=python:gone.py:B", "typo=exec:no-such-program", "mute=exec:sleep 60", "dead=exec:false"]
    rows = standings("collector", "random", "half=exec:sh half.sh", *broken, "--turn-timeout", 0.3, "--save", "t.db")
    reasons = {name: row["excluded"] for name, row in rows.items() if row["rank"] is None}
    assert list(rows)[3:] == list(reasons)
    assert "no such file" in reasons["gone"]
    assert "cannot start 'no-such-program'" in reasons["typo"]
    assert reasons["mute"].startswith("never answered: it gave no answer within 0.3 s")
    assert reasons["dead"] == "never answered: it exited with status 1"
    assert (rows["half"]["matches"], rows["half"]["forfeits"], rows["half"]["seats"]["human"]["score"]) == (16, 8, 0)
    assert rows["random"]["seats"]["bot"]["score"] >= 0.5
    cli("verify", "t.db")


def test_an_entrant_that_hangs_after_its_trial_is_not_waited_for_in_every_match():
    write("bots.py", BOTS)
    write("still.txt", "MOVE N")
    write("syntax.py", "class B(:")
    entrants = ("late=python:bots.py:Late", "loop:still.txt", "python:syntax.py:B")
    arguments = ("--turn-timeout", 0.2, "--matches", 30, "--workers", 1)
    text = " ".join(cli("tournament", "fountain", *entrants, *arguments).stdout.split())
    assert "late forfeited 3 matches: it gave no answer within 0.2 s." in text
    assert "late forfeited 27 matches: it gave no answer within 0.2 s in 3 matches in a row" in text
    assert "python:syntax.py:B is excluded: cannot start: it raised SyntaxError" in text


def test_a_drawn_seed_is_new_each_time_and_no_bot_can_read_it():
    write("bots.py", BOTS)
    seed = standings("python:bots.py:Spy", "random", "--save", "t.db", game="fountain", matches=80, turns=1)["random"][
        "seed"
    ]
    seen = Path("seen").read_text("utf-8")
    assert {line.split()[0] for line in seen.splitlines() if re.match(r"\d+ \d+ \[", line)} == {"0"}
    assert not any(str(each) in seen for each in (seed, *simulator.matches("t.db")["seed"]))
    assert standings(*THREE)["random"]["seed"] != standings(*THREE)["random"]["seed"]


def test_a_late_entrant_joins_on_the_same_seeds_without_the_others_playing_again():
    def chunks():
        with closing(sqlite3.connect("t.db")) as database:
            return database.execute("SELECT rowid, * FROM chunks").fetchall()

    seed = standings(*THREE, "--save", "t.db")["hunter"]["seed"]
    before = chunks()
    grown = standings("chaser", *THREE, "--save", "t.db", "--continue")
    assert chunks()[: len(before)] == before
    assert len(chunks()) == 2 * len(before)
    assert grown == standings("chaser", *THREE, "--seed", seed)


@pytest.mark.parametrize("newcomers_place", [0, 1])
def test_a_late_namesake_may_stand_anywhere(newcomers_place):
    write("amy/bot.py", BOTS)
    write("bea/bot.py", BOTS.replace("MOVE N", "MOVE S"))
    entrants = ["python:bea/bot.py:North"]
    standings("hunter", *entrants, "--save", "t.db")
    entrants.insert(newcomers_place, "python:amy/bot.py:North")
    grown = standings("hunter", *entrants, "--save", "t.db", "--continue")
    assert set(grown) == {"hunter", "python:bot.py:North", "python:amy/bot.py:North"}


def test_all_the_figures_of_an_interrupted_tournament_count_the_same_seeds(monkeypatch):
    write("bots.py", BOTS + "class Shy(North):\n    def act(s, r): return 'LOOK' if s.briefing.seed % 3 else 1 / 0\n")
    entrants, keys = (
        ("hunter", "collector", "python:bots.py:Shy", "--seed", 1),
        ("score", "forfeits", "draws", "against"),
    )
    whole = standings(*entrants, matches=64)
    counted, add = [], Results.add

    def add_a_round_and_a_half(results, chunk):
        if len(counted) == 9:
            raise KeyboardInterrupt
        counted.append(chunk)
        add(results, chunk)

    monkeypatch.setattr(Results, "add", add_a_round_and_a_half)
    monkeypatch.setattr("simulator.cli.tournament._report", lambda results, *_: counted.append(results))
    cli("tournament", "dungeon", *entrants, "--matches", 70, "--max-turns", 40, "--workers", 1, status=130)
    assert counted[-1].matches > 6 * 64
    [answer] = answers_of(counted[-1], counted[-1].scenarios[0])
    assert answer.sentence.endswith("This counts the 64 seeds that every pairing has played.")
    for row in standings_as_json(counted[-1]):
        assert [row[key] for key in keys] == [whole[row["player"]][key] for key in keys]
    assert whole["python:bots.py:Shy"]["forfeits"] > 0


def test_a_roster_takes_quotes_and_comments_at_the_end():
    lines = ["'collector(evades=[True])'", 'bob="chaser"  # Bob\'s', "Team #1=random #late", "O'Neil=hunter"]
    write("roster.txt", "\n".join(lines))
    assert set(standings("--roster", "roster.txt")) == {"collector(evades=True)", "bob", "Team #1", "O'Neil"}


def test_a_roster_takes_comments_sweeps_and_namesakes():
    for folder in ("ann", "bob"):
        write(f"{folder}/moves.txt", "MOVE N")
    lines = ["\ufeff# the class", "", " collector(evades=[True, False]) ", "loop:ann/moves.txt", "loop:bob/moves.txt"]
    write("roster.txt", "\r\n".join(lines))
    names = {"collector(evades=True)", "collector(evades=False)", "loop:ann/moves.txt", "loop:bob/moves.txt", "hunter"}
    assert set(standings("hunter", "--roster", "roster.txt")) == names


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["hunter"], "two or more entrants"),
        (["hunter", "hunter"], "two entrants are named 'hunter'"),
        (["hunter", "none"], "needs a player"),
        (["--roster", "roster.txt"], "roster.txt, line 2: unknown player 'huntr'"),
        (["--roster", "absent.txt"], "absent.txt: no such file"),
        (["hunter", "python:gone.py:B"], "too few entrants can play\npython:gone.py:B: gone.py: no such file"),
        ([*THREE, "--save", "roster.txt"], "the file exists"),
        ([*THREE, "--map", "small", "--map", "SMALL"], "two maps are named"),
        ([f"p{number}=hunter" for number in range(400)], "more than the limit of 100,000"),
    ],
)
def test_bad_input_is_refused(arguments, error):
    write("roster.txt", "random\nhuntr\n")
    assert error in cli("tournament", "dungeon", *arguments, status=2).stderr
