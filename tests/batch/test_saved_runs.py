import shlex
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from simulator.batch.saved.reading import open_run
from simulator.batch.work.kernels import kernel_of
from simulator.core.errors import InputError
from simulator.storage.run_file import _checksum
from tests.support import HALL, KILL, cli, entries, json_lines, needs_posix, spawn, started, typed, write

RUN = ("run", "dungeon", "--map", "hall.txt", "--map", "small", "--human", "loop:walk.txt", "--bot", "chaser")
RUN += ("--matches", 300, "--max-turns", 40, "--save", "r.db")


def sql(statement, *values, file="r.db"):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(statement, values).fetchall()


@pytest.fixture
def saved():
    write("hall.txt", HALL)
    write("walk.txt", "e\n!one\nlook\n!two\nw")
    return json_lines(cli(*RUN, "--json").stdout)


def test_any_match_opens_without_its_map_or_players_and_is_what_play_gives(saved):
    listing = [line.split() for line in cli("list", "r.db").stdout.splitlines()[1:]]
    assert [int(row[0]) for row in listing] == list(range(1, 601))
    numbers = (1, 256, 257, 300, 301, 600)
    for number in numbers:
        _, map, human, bot, _, _, seed = listing[number - 1]
        options = ("--map", map, "--human", human, "--bot", bot, "--seed", seed, "--max-turns", 40)
        cli("play", "dungeon", *options, "--record", f"played/{number}.jsonl")
    Path("hall.txt").unlink()
    Path("walk.txt").unlink()
    for number in numbers:
        cli("export", "r.db", "--match", number, "-o", f"{number}.jsonl")
        assert Path(f"{number}.jsonl").read_bytes() == Path(f"played/{number}.jsonl").read_bytes()
    assert cli("replay", "r.db", "--match", 301).stdout == cli("replay", "301.jsonl").stdout
    assert "has matches 1 to 600" in cli("replay", "r.db", "--match", 601, status=2).stderr
    assert "--match K" in cli("replay", "r.db", status=2).stderr


def test_a_match_can_be_branched(saved):
    cli("resume", "r.db", "--match", 2, "--turn", 2, "--record", "b.jsonl", input=typed("quit"))
    log = entries("b.jsonl")
    assert (log[0]["parent"], log[-1]) == ({"file": "r.db", "turn": 2, "match": 2}, {"outcome": "quit", "turns": 3})


def test_list_and_sql_agree_with_the_summary(saved):
    lines = cli("list", "r.db", "--map", "SMALL", "--outcome", "caught").stdout.splitlines()[1:]
    assert len(lines) == saved[1]["outcomes"]["caught"]
    assert all(line.split()[1::3] == ["small", "caught"] for line in lines)
    assert dict(sql("SELECT outcome, matches FROM totals WHERE pairing = 2")) == saved[1]["outcomes"]
    assert "did you mean 'chaser'?" in cli("list", "r.db", "--bot", "chasr", status=2).stderr
    assert sorted(path.name for path in Path().glob("r.db*")) == ["r.db"]


@pytest.mark.parametrize("column", ["seeds", "outcomes", "lengths", "deals", "columns", "events"])
def test_verify_catches_a_changed_byte(saved, column):
    assert "600 matches" in cli("verify", "r.db", "--players").stdout
    [(blob,)] = sql(f"SELECT {column} FROM chunks WHERE rowid = 2")
    sql(f"UPDATE chunks SET {column} = ? WHERE rowid = 2", blob[:9] + bytes([blob[9] ^ 1]) + blob[10:])
    assert "the chunk of pairing 2 at index 0 is damaged" in cli("verify", "r.db", status=1).stdout
    assert "damaged" in cli("replay", "r.db", "--match", 301, status=2).stderr


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("DELETE FROM chunks WHERE rowid = 1", "the chunk with match 1 is missing"),
        ("DELETE FROM chunks WHERE rowid = 4", "the chunk with match 557 is missing"),
        ("DELETE FROM pairings WHERE pairing = 2", "a row of the table pairings is missing"),
        ("UPDATE pairings SET seed = 1", "a row of pairings is damaged"),
        ("DROP TABLE chunks", "the table chunks is missing"),
        ("PRAGMA user_version = 3", "format version 3, and this simulator reads up to version 2"),
    ],
)
def test_verify_catches_other_damage(saved, statement, message):
    sql(statement)
    assert message in cli("verify", "r.db", status=1).stdout


def test_no_changed_byte_of_the_file_is_ever_misread(saved):
    def contents(path):
        with open_run(path) as run:
            run.file.check_structure()
            return run.file.pairings, [run.file.chunk_with(chunk.pairing, chunk.first) for _, chunk in run.chunks()]

    original, truth = Path("r.db").read_bytes(), contents(Path("r.db"))
    for offset in [*range(100), *range(100, len(original), 97)]:
        changed = write(f"{offset}.db", original[:offset] + bytes([original[offset] ^ 0x40]) + original[offset + 1 :])
        with suppress(InputError):
            assert contents(changed) == truth  # the byte lay in space that SQLite does not use


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize(
    ("index", "forge", "message"),
    [
        (10, lambda events: bytes([20]) + events[1:], "match 1 differs"),
        (10, lambda events: bytes([99]) + events[1:], "is damaged"),
        (7, lambda deals: bytes([120]) * len(deals), "does not fit its map"),
    ],
)
def test_verify_folds_the_events_and_does_not_just_add_them_up(saved, monkeypatch, compiled, index, forge, message):
    monkeypatch.setattr("simulator.batch.saved.audit.is_worth_compiling", lambda game, seconds: compiled)
    *row, _ = sql("SELECT * FROM chunks WHERE rowid = 1")[0]
    row[index] = forge(row[index])
    sql("UPDATE chunks SET deals = ?, events = ?, checksum = ? WHERE rowid = 1", row[7], row[10], _checksum(row))
    assert message in cli("verify", "r.db", status=1).stdout


@pytest.mark.parametrize(
    ("options", "edit", "message"),
    [
        ((), None, "give --continue"),
        (("--continue", "--seed", 1), None, "its seed is 0, not 1"),
        (
            ("--continue", "--matches", 299),
            None,
            "it has 300 matches of hall.txt: loop:walk.txt against chaser, not 299",
        ),
        (("--continue", "--max-turns", 41), None, "its max_turns is 40, not 41"),
        (("--continue",), ("hall.txt", HALL.replace("win 1", "win 0")), "the map has changed"),
        (("--continue",), ("walk.txt", "e"), "a player's code"),
        (("--continue",), ("r.db", "not a database"), "this is no saved run"),
        (("--force", "--bot", "exec:no-such-program", "--workers", 1), None, "cannot start"),
    ],
)
def test_another_run_is_refused_and_the_file_left_as_it_is(saved, options, edit, message):
    options = (*(("run", "dungeon", "--save", "r.db") if "--force" in options else RUN), *options)
    if edit:
        write(*edit)
    before = Path("r.db").read_bytes()
    assert message in cli(*options, status=2).stderr
    assert Path("r.db").read_bytes() == before


def test_continuing_a_finished_run_plays_nothing(saved):
    result = cli(*RUN, "--continue", "--json")
    assert json_lines(result.stdout) == saved
    assert "Played" not in result.stderr


def test_the_file_has_the_same_bytes_however_the_work_is_done(saved):
    before = Path("r.db").read_bytes()
    cli(*RUN, "--force", "--compile", "--workers", 3)
    assert Path("r.db").read_bytes() == before


def wait_for_a_chunk(process):
    while process.poll() is None:
        with suppress(sqlite3.Error):
            if Path("r.db-wal").exists() and sql("SELECT count(*) FROM chunks")[0][0] > 1:
                return
        time.sleep(0.005)
    raise AssertionError("the run ended before it could be interrupted")


@needs_posix
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, -2), (KILL, -9)])
def test_an_interrupted_run_goes_on_to_the_same_results(stop, status):
    arguments = shlex.split("run fountain --map medium --map large --matches 100000 --workers 1 --json")
    unbroken = cli(*arguments, "--save", "whole.db").stdout
    with started(*arguments, "--save", "r.db", stdout=subprocess.PIPE, text=True) as process:
        wait_for_a_chunk(process)
        process.send_signal(signal.SIGSTOP)
        assert "another process" in spawn(*arguments, "--save", "r.db", "--force", status=2).stderr
        process.send_signal(stop)
        process.send_signal(signal.SIGCONT)
        so_far = json_lines(process.stdout.read())
    assert process.returncode == status
    [(kept,)] = sql("SELECT sum(matches) FROM chunks")
    assert sum(row["matches"] for row in so_far) == (kept if stop == signal.SIGINT else 0)
    assert "the run was interrupted" in cli("verify", "r.db").stdout
    assert "was interrupted" in cli("export", "r.db", "-o", "r.csv").stderr
    result = cli(*arguments, "--save", "r.db", "--continue")
    assert result.stdout == unbroken
    assert f"Played {200_000 - kept:,} matches" in result.stderr
    assert sql("SELECT * FROM chunks") == sql("SELECT * FROM chunks", file="whole.db")


@needs_posix
@pytest.mark.parametrize("engine", ["--compile", "--interpret"])
def test_ctrl_c_ends_matches_that_would_take_hours(engine):
    kernel_of("dungeon").load()
    options = f"--human random --bot none --max-turns 10000000 --matches 100000000 --workers 2 {engine}".split()
    with started("run", "dungeon", *options, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        assert "of 100,000,000 matches" in run.stderr.readline()  # the first line of progress
        run.send_signal(signal.SIGINT)
        assert "Interrupted after" in run.communicate(timeout=60)[0]
    assert run.returncode == -signal.SIGINT
