import os
import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path

import pytest

from simulator.match.reading import read_replay
from tests.support import WALLED_OFF, cli, entries, needs_posix, spawn, started, typed, write

PLAY = ("play", "dungeon", "--map", "map.txt", "--bot", "random", "--seed", 1, "--record", "g.jsonl")


@pytest.fixture(autouse=True)
def walled_off():
    write("map.txt", WALLED_OFF)


@pytest.fixture
def lines():
    cli(*PLAY, input=typed("e", "héllo", "undo", "pickup", "quit"))
    return Path("g.jsonl").read_bytes().splitlines(keepends=True)


@needs_posix
def test_kill_9_never_loses_a_command_whose_reply_was_shown():
    write("commands.txt", "e\nw\ngold\n" * 100_000)
    counts = subprocess.check_output([sys.executable, Path(__file__).with_name("killer.py"), "200"], text=True).split()
    assert len(counts) == 200
    assert len(set(counts)) > 5
    for number, shown in enumerate(map(int, counts)):
        assert cli("resume", f"{number}.jsonl", input=typed("quit")).stdout == "LOSE\n"
        commands = [entry["command"] for entry in entries(f"{number}.jsonl") if entry.get("by") == "human"]
        assert len(commands) - 1 >= shown
        assert commands == [*islice(cycle(["MOVE E", "MOVE W", "GOLD"]), len(commands) - 1), "QUIT"]


def test_a_replay_cut_at_every_byte(lines):
    whole = b"".join(lines)
    ends = [len(b"".join(lines[: count + 1])) - 1 for count in range(len(lines))]  # where each line's JSON is complete
    turns_after = [0, 1, 2, 3, 4, 2, 3, 4, 5, 5]
    for size in range(len(whole)):
        path, count = write("cut.jsonl", whole[:size]), sum(end <= size for end in ends)
        if count == 0:
            cli("replay", path, status=2)
            cli("verify", path, status=1)
            continue
        is_torn = size - ends[count - 1] > 1 or count == len(lines) - 1
        assert read_replay(path).match.timeline.turns == turns_after[count - 1]
        assert ("the tail was torn" in cli("replay", path).stderr) == is_torn
        cli("verify", path, status=int(is_torn))
        if count < len(lines):
            assert ("the tail was torn" in cli("resume", path).stderr) == is_torn
            assert path.read_bytes().startswith(b"".join(lines[: count + (count == len(lines) - 1)]))
            cli("verify", path)


@pytest.mark.parametrize(
    ("damage", "line"),
    [
        (lambda lines: [*lines[:2], bytes(len(lines[2]) - 1) + b"\n", *lines[3:]], 3),
        (lambda lines: [*lines[:2], bytes(len(lines[2])), *lines[3:]], 3),
        (lambda lines: lines[:2] + lines[3:], 3),
        (lambda lines: lines[:5] + lines[6:], 6),
        (lambda lines: lines[:-2] + lines[-1:], 9),
        (lambda lines: lines[:3] + lines[2:], 4),
        (lambda lines: lines[:6] + lines[5:], 7),
        (lambda lines: lines + lines[-1:], 11),
        (lambda lines: [lines[0], lines[2], lines[1], *lines[3:]], 2),
        (lambda lines: [lines[0], lines[1].replace(b"MOVE E", b"MOVE S"), *lines[2:]], 2),
        (lambda lines: [lines[0], lines[1].replace(b'"MOVE E"', b"7"), *lines[2:]], 2),
        (lambda lines: [lines[0], lines[1].replace(b'"by"', b'"who"'), *lines[2:]], 2),
        (lambda lines: [lines[0], b"[]\n", *lines[1:]], 2),
        (lambda lines: [line.decode().encode("latin-1") for line in lines], 4),
    ],
)
def test_a_damaged_line_is_named_and_nothing_is_guessed(lines, damage, line):
    path = write("bad.jsonl", b"".join(damage(lines)))
    before, where = path.read_bytes(), f"bad.jsonl, line {line}: "
    assert where in cli("verify", path, status=1).stdout
    for command in (["replay"], ["replay", "--json"], ["resume"], ["export", "-o", "out.txt"]):
        assert where in cli(*command, path, status=2).stderr
    assert path.read_bytes() == before


def test_a_second_process_cannot_have_a_game_that_is_being_played():
    cli(*PLAY)
    with started("resume", "g.jsonl", stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as first:
        print("gold", file=first.stdin, flush=True)
        assert first.stdout.readline() == "Gold owned: 0\n"
        assert "another process" in cli("resume", "g.jsonl", input=typed("quit"), status=2).stderr
        assert "another process" in cli(*PLAY, "--force", status=2).stderr
        cli("play", "fountain", "--record", "other.jsonl")
        assert "another process" in cli("export", "other.jsonl", "-o", "g.jsonl", "--force", status=2).stderr
    assert [entry.get("turn") for entry in entries("g.jsonl")] == [None, 1, 2]


def disk_with_room_for(size):
    resource = pytest.importorskip("resource")
    return {
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        "env": os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    }


def test_a_full_disk_leaves_the_earlier_events_intact():
    result = spawn(*PLAY, input=typed("gold") * 100, status=2, **disk_with_room_for(2000))
    assert "g.jsonl: file too large; the turns before this one are saved" in result.stderr
    assert result.stdout.count("\n") == sum(entry.get("by") == "human" for entry in entries("g.jsonl")) > 3
    cli("verify", "g.jsonl")


def test_a_full_disk_leaves_a_saved_run_that_can_go_on():
    run = ("run", "fountain", "--matches", 3000, "--interpret", "--json", "--save", "r.db")
    assert "r.db: the saved run cannot be used" in spawn(*run, status=2, **disk_with_room_for(40_000)).stderr
    assert cli(*run, "--continue").stdout == cli(*run[:-2]).stdout


@pytest.mark.parametrize(
    ("command", "target", "status"),
    [("verify g.jsonl --update", "g.jsonl", 1), ("export good.jsonl -o out.html --force", "out.html", 2)],
)
def test_a_file_is_replaced_whole_or_not_at_all(lines, command, target, status):
    write("good.jsonl", b"".join(lines))
    write("g.jsonl", b"".join(lines).replace(b"Invalid command", b"Unknown command"))
    write("out.html", "an older page")
    before, names = Path(target).read_bytes(), sorted(Path().iterdir())
    result = spawn(*command.split(), status=status, **disk_with_room_for(600))
    assert f"{target}: file too large" in result.stdout + result.stderr
    assert (Path(target).read_bytes(), sorted(Path().iterdir())) == (before, names)


@needs_posix
@pytest.mark.parametrize(
    "command", ["play fountain --record {}/g.jsonl", "play fountain", "run fountain --matches 1 --save {}/r.db"]
)
def test_a_folder_that_cannot_be_written_gets_a_clear_error(command, monkeypatch):
    folder = Path("/proc") if os.geteuid() == 0 else Path("locked")  # permissions do not bind root
    folder.mkdir(0o555, exist_ok=True)
    monkeypatch.setenv("SIMULATOR_HOME", str(folder))
    result = cli(*command.format(folder).split(), status=2)
    assert result.stderr.startswith(f"Error: {folder}/")
    assert result.stdout == ""
