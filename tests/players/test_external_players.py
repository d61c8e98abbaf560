"""`python:` and `exec:` players, good and bad."""

import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from simulator.players import child
from simulator.players.pipes import ThreadedPipes
from tests.support import (
    KILL,
    ROOT,
    WALLED_OFF,
    cli,
    entries,
    json_lines,
    needs_posix,
    spawn,
    started,
    typed,
    write,
)

EXAMPLES = ROOT / "docs" / "examples"
PYTHON_BOT = """
import os, subprocess, sys, time
class Bot:
    def __init__(self, briefing):
        self.briefing, self.turns = briefing, 0
    def act(self, reply):
        self.turns += 1
        if self.turns == 2 and {when}:
            {deed}
        return "look"
"""
PROGRAM = """
import os, subprocess, sys, time
for line in sys.stdin:
    if line.startswith("START"):
        seed, turns = int(line.split()[3]), 0
    elif line == "GO\\n":
        turns += 1
        if turns == 2 and {when}:
            {deed}
        print("\\nlook", flush=True)
"""
NOT_FOUND = "no such file" if os.name == "posix" else "file not found"
KILLED = -9 if os.name == "posix" else 1
SHORT = ("dungeon", "--map", "map.txt", "--human", "random", "--max-turns", 8, "--matches", 12)


@pytest.fixture(autouse=True)
def walled_off():
    write("map.txt", WALLED_OFF)


def bot(kind, deed="pass", when="seed % 7 == 0"):
    if kind == "python":
        write("bot.py", PYTHON_BOT.format(deed=deed, when=when.replace("seed", "self.briefing.seed")))
        return "python:bot.py:Bot"
    write("bot.py", PROGRAM.format(deed=deed, when=when))
    return f"exec:{shlex.quote(sys.executable)} bot.py"


def test_the_python_example_plays_either_seat_on_any_number_of_workers():
    seeker = f"python:{EXAMPLES / 'seeker.py'}:Seeker"
    run = ("run", "dungeon", "--human", seeker, "--human", "random", "--bot", seeker, "--matches", 30, "--json")
    run += ("--max-turns", 1500)
    output = cli(*run, "--workers", 1).stdout
    assert output == cli(*run, "--workers", 2).stdout
    for row in json_lines(output):
        assert (row["bot"], row["invalid_commands"]) == ("python:seeker.py:Seeker", {})
        assert row["outcomes"]["caught"] > 20


def test_the_java_example_is_measured_beside_a_built_in_bot(java):
    seeker = f"exec:{shlex.join([java, str(EXAMPLES / 'Seeker.java')])}"
    run = ("run", "dungeon", "--human", "random", "--bot", seeker, "--bot", "hunter", "--matches", 30, "--workers", 1)
    mine, hunter = json_lines(cli(*run, "--turn-timeout", 30, "--json").stdout)
    assert (mine["bot"], mine["outcomes"], mine["invalid_commands"]) == ("exec:java Seeker.java", {"caught": 30}, {})
    assert hunter["minus"][0]["bot"] == mine["bot"]


def test_the_protocol_and_its_trace():
    write(
        "echo.py",
        "import sys\nfor line in sys.stdin:\n"
        "    if line == 'GO\\n': print('hi', file=sys.stderr); print('E\\r', flush=True)",
    )
    write("cave.txt", "EFP")
    options = ("--map", "cave.txt", "--seed", 1, "--human", f"exec:{shlex.quote(sys.executable)} -u echo.py")
    cli("play", "fountain", *options, "--trace", "trace.txt")
    trace = [line.removeprefix("human ") for line in Path("trace.txt").read_text("utf-8").splitlines()]
    assert trace[0].startswith("→ START fountain human ")
    assert trace[0].split()[-1] != "1"
    assert trace[1] == "→ The cavern has 1 rows and 3 columns."
    assert "".join(line[0] for line in trace if line[0] != "!") == "→→→→→→←→→→→←→→→"
    assert "hi" in "".join(line for line in trace if line[0] == "!")
    assert trace[-3:] == ["→ You fall into a pit.", "→ You lose.", "→ END pit loss"]
    assert "the file exists" in cli("play", "fountain", "--trace", "cave.txt", status=2).stderr


def test_a_python_player_gets_its_briefing_and_typed_replies():
    write("helper.py", "WORD = 'says'")
    write(
        "bot.py",
        "from helper import WORD\nclass Bot:\n"
        "    def __init__(self, briefing): self.who = f'{briefing.game} {briefing.seat}'\n"
        "    def act(self, reply): return f'{self.who} {WORD} {reply.room.at.row} {reply.room.light} {reply.lines[0]}'",
    )
    cli("play", "fountain", "--human", "python:bot.py:Bot", "--max-turns", 2, "--record", "g.jsonl")
    assert [event["command"] for event in entries("g.jsonl")[1:3]] == [
        "fountain human says 0 True The cavern has 4 rows and 4 columns.",
        "fountain human says 0 True Invalid command",
    ]


@pytest.mark.parametrize("kind", ["python", "exec"])
def test_an_outside_player_starts_afresh_after_an_undo_or_a_resume(kind):
    player = bot(kind, "return 'gold'" if kind == "python" else "print('gold', flush=True); continue", "True")
    cli(
        "play",
        "dungeon",
        "--map",
        "map.txt",
        "--bot",
        player,
        "--record",
        "g.jsonl",
        input=typed("n", "n", "undo", "n", "n"),
    )
    cli("resume", "g.jsonl", "--bot", player, input=typed("n"))
    assert [each["command"] for each in entries("g.jsonl") if each.get("by") == "bot"] == [
        "LOOK",
        "GOLD",
        "LOOK",
        "GOLD",
        "LOOK",
    ]


@pytest.mark.parametrize(
    ("kind", "deed", "reason", "details"),
    [
        ("python", "1 / 0", "raised ZeroDivisionError", 'bot.py", line 9, in act'),
        ("python", "sys.exit(3)", "exited", "SystemExit: 3"),
        ("python", "os._exit(3)", "exited with status 3", ""),
        pytest.param("python", "os.kill(os.getpid(), 9)", "was killed by signal 9", "", marks=needs_posix),
        ("python", "while True: pass", "gave no answer within 1 s", "line 9 in act"),
        ("python", "return 7", "answered with int, which is no text", "act returned 7"),
        ("python", "return '\\ud800'", "raised UnicodeEncodeError", ""),
        ("python", "input()", "raised EOFError", ""),
        ("exec", "sys.exit('no \\x1b[2J more')", "exited with status 1", "no \\x1b[2J more"),
        ("exec", "time.sleep(99)", "gave no answer within 1 s", "flush"),
        ("exec", "print('look', end='', flush=True); continue", "did not end its line within 1 s", "flush"),
        ("exec", "os.write(1, b'\\xff\\n')", "answered with bytes that are not UTF-8 text", ""),
        ("exec", "while True: print('x' * 9999, end='')", "wrote a line of more than 1 MiB", ""),
    ],
)
def test_a_bad_bot_costs_one_match(kind, deed, reason, details):
    output = cli(
        "run", *SHORT, "--bot", bot(kind, deed), "--turn-timeout", 1, "--workers", 1, "--save", "r.db", status=1
    ).stdout
    [number] = [line.split()[0] for line in cli("list", "r.db", "--outcome", "forfeit").stdout.splitlines()[1:]]
    assert f"forfeited 1 match: it {reason}. The first was match {number}." in " ".join(output.split())
    assert details in output or (os.name != "posix" and "line 9 in" in details)  # no signal asks for the stack
    assert "python_host" not in output or "signal" in reason
    cli("export", "r.db", "--match", number, "-o", "g.jsonl")
    assert entries("g.jsonl")[-1] == {"outcome": "forfeit", "turns": 3, "by": "bot", "reason": reason}
    cli("verify", "r.db", "g.jsonl", "--players")


@pytest.mark.parametrize(
    ("deed", "reason"),
    [
        ("print('x' * 10_000_000, file=sys.stderr); sys.exit(3)", "exited with status 3"),
        ("time.sleep(99)", "gave no answer within 1 s"),
        ("while True: print('x' * 9999, end='')", "wrote a line of more than 1 MiB"),
    ],
)
def test_the_pipes_for_windows_cost_one_match_too(deed, reason, monkeypatch):
    monkeypatch.setattr(child, "NativePipes", ThreadedPipes)
    run = ("run", *SHORT, "--bot", bot("exec", deed), "--turn-timeout", 1, "--workers", 1, "--json")
    [row] = json_lines(cli(*run, status=1).stdout)
    assert (row["matches"], row["forfeits"]) == (12, [{"by": "bot", "reason": reason, "matches": 1}])


def test_only_paths_are_cut_from_a_programs_name():
    [row] = json_lines(cli("run", *SHORT, "--bot", f"{bot('exec')} --rate=1/2", "--json").stdout)
    assert row["bot"] == f"exec:{Path(sys.executable).name} bot.py --rate=1/2"


def test_a_forfeit_in_play_is_recorded_and_explained():
    result = cli(
        "play", "dungeon", "--map", "map.txt", "--human", bot("python", "1 / 0", "True"), "--record", "g.jsonl"
    )
    assert entries("g.jsonl")[-1] == {
        "outcome": "forfeit",
        "turns": 2,
        "by": "human",
        "reason": "raised ZeroDivisionError",
    }
    assert "1 / 0" in result.stderr


def test_an_expectation_can_allow_forfeits():
    write("s.toml", 'game = "dungeon"\n[[expect]]\noutcome = "forfeit"\nat_most = 0.1')
    cli("run", "s.toml", *SHORT[1:], "--bot", bot("python", "1 / 0"), "--workers", 1)


@pytest.mark.parametrize(
    ("player", "source", "message"),
    [
        ("exec:no-such-program", "", f"cannot start 'no-such-program': {NOT_FOUND}"),
        ("exec:'unclosed", "", "no closing quotation"),
        pytest.param(
            "exec:false", "", "forfeited each of its first 8 matches: it exited with status 1", marks=needs_posix
        ),
        ("python:missing.py:Bot", "", "missing.py: no such file"),
        ("python:bot.py", "", "python:FILE:CLASS"),
        ("python:bot.py:Bot", "class Bot(", "SyntaxError"),
        ("python:bot.py:Bt", "class Bot: pass", "did you mean 'Bot'?"),
        ("python:bot.py:Bot", "class Bot: pass", "has no method act"),
        ("python:bot.py:Bot", "class Bot:\n    def act(self, reply): pass", "first 8 matches: it raised TypeError"),
    ],
)
def test_a_hopeless_bot_stops_the_run_with_the_cause(player, source, message):
    write("bot.py", source)
    assert message in cli("run", *SHORT, "--matches", 10**6, "--bot", player, status=2).stderr


def test_a_bot_that_never_flushes_is_told_so(monkeypatch):
    monkeypatch.setattr("simulator.players.process_player.START_UP_SECONDS", 0)
    write("mute.py", "import sys\nfor line in sys.stdin: print('look')")
    player = f"exec:{shlex.quote(sys.executable)} mute.py"
    error = cli("run", *SHORT, "--bot", player, "--turn-timeout", 0.2, "--workers", 1, status=2).stderr
    assert "first 2 matches" in error
    assert "flush" in error


@pytest.mark.parametrize(("kind", "stream"), [("python", "stdout"), ("exec", "stderr")])
def test_ten_megabytes_of_chatter_block_nothing_and_show_nowhere(kind, stream):
    player = bot(kind, f"print('chatter ' * 1_250_000, file=sys.{stream})")
    output = spawn("run", *SHORT, "--bot", player, "--turn-timeout", 30, "--json").stdout
    assert [row["outcomes"] for row in json_lines(output)] == [{"timeout": 12}]


def test_a_debugging_line_is_counted_quoted_and_kept_in_a_real_replay(empty_folder):
    output = cli("run", *SHORT, "--bot", bot("exec", "print('at 3,4')", "True"), "--workers", 1).stdout
    assert "sent 12 invalid commands. The first, in match 1: 'at 3,4'" in " ".join(output.split())
    [example] = (empty_folder / "home" / "examples").iterdir()
    assert example.name in output
    assert entries(example)[4]["command"] == "at 3,4"


@pytest.mark.parametrize("broken", ["exec:no-such-program", "python:bot.py:Typo"])
def test_a_later_bot_that_cannot_start_replaces_and_leaves_nothing(broken):
    run = ("run", *SHORT, "--bot", "chaser", "--bot", bot("python"), "--workers", 1)
    cli(*run, "--save", "old.db")
    before = Path("old.db").read_bytes()
    cli(*run, "--bot", broken, "--save", "old.db", "--force", status=2)
    cli(*run, "--bot", broken, "--save", "new.db", status=2)
    assert Path("old.db").read_bytes() == before
    assert not Path("new.db").exists()


SPAWN_AND_HANG = (
    "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)']); "
    "open('pids', 'a').write(f'{os.getpid()} {child.pid} '); time.sleep(99)"
)


@pytest.mark.parametrize("kind", ["python", "exec"])
@pytest.mark.parametrize(
    ("command", "stop"),
    [
        pytest.param("run --workers 2", signal.SIGINT, marks=needs_posix),
        pytest.param("run --workers 1", signal.SIGTERM, marks=needs_posix),
        ("run --workers 2", KILL),
        ("run --workers 1", KILL),
        ("play", KILL),
        pytest.param("play", signal.SIGINT, marks=needs_posix),
    ],
)
def test_no_child_outlives_the_command(kind, command, stop):
    options = ["dungeon", "--map", "map.txt", "--human", bot(kind, SPAWN_AND_HANG, "True"), "--turn-timeout", "90"]
    with started(*command.split(), *options, stdout=subprocess.DEVNULL) as process:
        while not (Path("pids").exists() and Path("pids").read_text()):
            assert process.poll() is None
            time.sleep(0.02)
        process_group = psutil.Process(process.pid).children(recursive=True)
        process.kill() if stop == KILL else process.send_signal(stop)
        assert process.wait(60) == (KILLED if stop == KILL else -stop)
    assert {each.pid for each in process_group} & set(map(int, Path("pids").read_text().split()))
    deadline = time.monotonic() + 30
    while living := [each for each in process_group if is_alive(each)]:
        assert time.monotonic() < deadline, living
        time.sleep(0.02)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_bad_turn_timeout_is_refused_before_an_older_trace_is_replaced():
    trace = write("trace.txt", "bot → GO\n")
    for command in (("play", "--trace", trace), ("run",)):
        assert "turn timeout must be" in cli(*command, "dungeon", "--turn-timeout", 0, status=2).stderr
    assert trace.read_text("utf-8") == "bot → GO\n"
