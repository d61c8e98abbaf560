"""An outside bot's results depend on the bot and the scenario, and on nothing else."""

import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import simulator
from simulator.players import clock
from simulator.players.error_text import ErrorOutput
from tests.support import WALLED_OFF, cli, entries, json_lines, needs_posix, started, write

WALKER = """
import os, random, sys, time
def say(text): print(text, flush=True)
for line in sys.stdin:
    if line.startswith("START"):
        chance = random.Random(line)
        {start}
    elif line.startswith("END"):
        {end}
    elif line == "GO\\n":
        say("MOVE " + chance.choice({ways}))
        {go}
    else:
        {reply}
"""
RUN = ("run", "dungeon", "--map", "map.txt", "--human", "random", "--max-turns", 12, "--matches", 10)


@pytest.fixture(autouse=True)
def walled_off():
    write("map.txt", WALLED_OFF)


def walker(name="bot.py", ways="'NSEW'", **deeds):
    write(name, WALKER.format(ways=ways, **dict.fromkeys(["start", "end", "go", "reply"], "pass") | deeds))
    return f"mine=exec:{shlex.quote(sys.executable)} -S {name}"


def played(bot, *options):
    """What `--json` says of the run, and the events of its matches."""
    [row] = json_lines(cli(*RUN, "--bot", bot, "--save", "r.db", "--force", "--json", *options).stdout)
    return row, [simulator.load("r.db", match=number + 1).events for number in range(row["matches"])]


def test_a_set_of_strings_has_one_order_in_every_process(monkeypatch):
    bot = walker(ways="list({'N', 'S', 'E', 'W'})")
    monkeypatch.setenv("PYTHONHASHSEED", "1")
    first = played(bot, "--workers", 1)
    monkeypatch.setenv("PYTHONHASHSEED", "2")
    assert played(bot, "--workers", 1) == first


@pytest.mark.parametrize(
    ("deeds", "first"),
    [
        ({"go": "sum(range(9999)); say('LOOK')"}, "LOOK"),
        ({"start": "say('ready')"}, "ready"),
        ({"reply": "sum(range(9999)); say('heard')"}, "heard"),
        ({"end": "time.sleep(0.01); say('gg')"}, "gg"),
        ({"end": "say('QUIT'); sys.exit()"}, "QUIT"),
        ({"end": "sys.exit()"}, None),
        ({"end": "time.sleep(0.01); sys.exit(3)"}, None),
    ],
)
def test_stray_output_and_leaving_after_end_change_no_match(deeds, first):
    tidy, tidy_matches = played(walker("tidy.py"), "--workers", 1)
    row, matches = played(walker(**deeds), "--workers", 1)
    assert matches == tidy_matches
    assert row.pop("extra_lines", {"bot": {"first": None}})["bot"]["first"] == first
    assert row == tidy


@needs_posix
def test_a_program_may_leave_after_end_though_a_child_of_its_own_stays():
    bot = walker(end="os.system('sleep 99 &'); sys.exit()")
    assert played(bot, "--matches", 2, "--turn-timeout", 0.5)[0]["forfeits"] == []


def test_the_summary_counts_extra_lines_and_times_the_answers():
    summary = " ".join(cli(*RUN, "--bot", walker(end="say('gg')"), "--workers", 1).stdout.split())
    assert "The bot mine wrote 10 extra lines" in summary
    assert "The first: 'gg'" in summary
    assert re.search(r"Answers of mine: mean [\d.]+ m?s, slowest [\d.]+ m?s", summary)


# Its note and its play both tell how many matches its process has seen.
COUNTING = """
class Bot:
    matches = 0
    def __init__(self, briefing): Bot.matches += 1
    def act(self, reply): return f"MOVE {'NSEW'[Bot.matches % 3]} # {Bot.matches}"
"""


def matches_seen(*numbers):
    return [int(simulator.load("r.db", match=number).events[1]["note"]) for number in numbers]


def test_a_bot_with_state_is_restarted_at_the_same_matches_however_the_run_is_done():
    write("bot.py", COUNTING)
    whole = played("python:bot.py:Bot", "--matches", 40, "--workers", 1)
    assert matches_seen(1, 8, 9, 32, 33, 40) == [1, 8, 1, 24, 1, 8]
    assert played("python:bot.py:Bot", "--matches", 40, "--workers", 3) == whole


@pytest.mark.parametrize("sizes", [(13,), (20, 21)])
def test_a_bot_with_state_plays_a_grown_run_as_it_plays_an_unbroken_one(sizes):
    write("bot.py", COUNTING)
    grow = (*RUN, "--bot", "python:bot.py:Bot", "--matches", 40, "--save", "r.db", "--continue", "--workers", 1)
    for size in sizes:
        cli(*grow, "--matches", size)
    cli(*grow)
    assert matches_seen(13, 14, 21, 22, 32, 33) == [5, 6, 13, 14, 24, 1]
    write("bot.py", COUNTING + "# edited")
    assert "playing 40 saved matches again" in cli(*grow).stderr


def test_fresh_gives_each_match_a_process_of_its_own():
    write("bot.py", COUNTING)
    played("python:bot.py:Bot", "--fresh", "--matches", 4, "--workers", 1)
    assert matches_seen(1, 2, 3, 4) == [1, 1, 1, 1]


def test_a_bot_is_stopped_before_its_worker_starts_another():
    log = "open('log', 'a').write"
    write("bot.py", f"import atexit\n{log}('(')\natexit.register(lambda: {log}(')'))\n{COUNTING}")
    cli(*RUN, *(f"--bot={name}=python:bot.py:Bot" for name in "abc"), "--matches", 2, "--workers", 1, "--interpret")
    assert Path("log").read_text() == "()()()"


def test_in_play_a_second_command_answers_no_later_go():
    play = ("play", "dungeon", "--map", "map.txt", "--human", "random", "--max-turns", 12, "--record", "g.jsonl")
    cli(*play, "--bot", walker(go="time.sleep(0.002); say('LOOK')"), "--trace", "trace.txt")
    assert [each["command"][:4] for each in entries("g.jsonl") if each.get("by") == "bot"] == ["MOVE"] * 6
    assert Path("trace.txt").read_text("utf-8").count("bot ? LOOK") == 6


class FakeMachine:
    """Stands in for the time of day and for what Linux tells of a bot that gets `share` of a core."""

    def __init__(self, monkeypatch, share):
        self.now = self.used = 0.0
        self.share = share
        monkeypatch.setattr(clock, "monotonic", lambda: self.now)
        monkeypatch.setattr(clock, "_threads", lambda pid: ({"main": self.used}, share > 0))

    def wait(self, seconds):
        self.now += seconds + 1e-9
        self.used += seconds * self.share


@pytest.mark.parametrize(("share", "seconds"), [(0, 2), (1, 2), (0.1, 20)])
def test_a_bot_is_charged_for_sleep_and_work_but_not_for_waiting_for_a_core(monkeypatch, share, seconds):
    machine = FakeMachine(monkeypatch, share)
    for pause in clock.waits(0, 2):
        machine.wait(pause)
    assert machine.now == pytest.approx(seconds, rel=0.05)


@needs_posix
def test_a_suspension_longer_than_the_timeout_forfeits_nothing():
    stall = "if chance.turns == 2: open('pid', 'w').write(f'{os.getpid()}'); os.kill(os.getpid(), signal.SIGSTOP)"
    bot = walker(start="import signal; chance.turns = 0", reply=f"chance.turns += 1\n        {stall}")
    run = [*RUN, "--bot", bot, "--matches", "1", "--workers", "1", "--turn-timeout", "1"]
    with started(*run, stdout=subprocess.DEVNULL) as process:
        while not (Path("pid").exists() and Path("pid").read_text()):
            assert process.poll() is None
            time.sleep(0.005)
        process.send_signal(signal.SIGSTOP)
        time.sleep(1.1)
        process.send_signal(signal.SIGCONT)
        time.sleep(0.05)
        os.kill(int(Path("pid").read_text()), signal.SIGCONT)
        assert process.wait(60) == 0


@pytest.mark.parametrize("frames", [30, 1024, 50_000])
def test_an_error_keeps_its_head_and_its_tail(frames):
    errors = ErrorOutput()
    errors.add(b"thinking\n" * 999, turn=1)
    stack = b"".join(b"\tat Bot.search(Bot.java:%d)\n" % line for line in range(frames))
    errors.add(b"still thinking\n" * 99 + b"java.lang.IllegalStateException: no way\n", turn=2)
    errors.add(stack + b"\tat Bot.main(Bot.java:7)\n", turn=2)
    lines = str(errors).splitlines()
    assert "java.lang.IllegalStateException: no way" in lines
    assert lines[-1] == "\tat Bot.main(Bot.java:7)"
    assert len(lines) <= 31
    errors.add(b"Caused by: java.io.IOException\n" + stack, turn=2)
    assert "java.lang.IllegalStateException: no way" in str(errors).splitlines()


@pytest.mark.parametrize(
    ("message", "shown"), [("'caf\\udce9'", "ValueError: caf\\udce9"), ("'line\\n' * 9999", "ValueError: line")]
)
def test_any_message_of_a_python_bot_is_shown_and_saved(message, shown):
    write("bot.py", f"class Bot:\n def __init__(s, b): pass\n def act(s, reply): raise ValueError({message})")
    assert shown in cli(*RUN, "--matches", 2, "--bot", "python:bot.py:Bot", "--save", "r.db", status=1).stdout
