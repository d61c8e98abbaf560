import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import simulator
from simulator.storage.files import replacing
from simulator.storage.locks import locked_beside
from simulator.storage.replay_file import ReplayWriter
from simulator.storage.run_file import RunFile, without_host
from tests.support import HALL, cli, needs_posix, typed, write

RUN = "run fountain --matches 3 --interpret --workers 1"
WRITERS = [
    "play fountain --record {}",
    "play fountain --trace {}",
    "resume game.jsonl --record {}",
    "resume game.jsonl --trace {}",
    "export game.jsonl -o {}",
    "map show dungeon small -o {}",
    "map solve fountain classic -o {}",
    "map generate dungeon --size 9x9 -o {}",
    RUN + " --save {}",
]
NOTES = "bot ideas:\n1. remember walls\n"


@pytest.fixture(autouse=True)
def game():
    cli("play", "fountain", "--record", "game.jsonl", input=typed("e"))


@pytest.mark.parametrize("writer", WRITERS)
def test_only_force_replaces_a_file(writer):
    notes, command = write("notes.txt", NOTES), writer.format("notes.txt").split()
    assert "--force" in cli(*command, status=2).stderr
    assert notes.read_bytes() == NOTES.encode()
    cli(*command, "--force")
    assert b"remember" not in notes.read_bytes()


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("hold", [ReplayWriter, lambda path: locked_beside(path, "")], ids=["game", "run"])
def test_nothing_replaces_a_file_that_is_being_written(writer, hold):
    with hold(busy := write("busy.txt", NOTES)):
        assert "another process" in cli(*writer.format(busy).split(), "--force", status=2).stderr
        with pytest.raises(simulator.InputError, match="another process"):
            simulator.start("fountain").save(busy, force=True)
    assert busy.read_bytes() == NOTES.encode()


@pytest.mark.parametrize("ending", ["-wal", "-shm", "-lock"])
def test_nothing_replaces_a_part_of_a_run_under_way(ending):
    with locked_beside(Path("r.db"), ""):
        assert "another process" in cli("play", "fountain", "--record", f"r.db{ending}", "--force", status=2).stderr


@needs_posix
@pytest.mark.parametrize("writer", WRITERS)
def test_a_loop_of_links_gets_a_message(writer):
    Path("loop.txt").symlink_to("loop.txt")
    assert "loop.txt: too many levels" in cli(*writer.format("loop.txt").split(), "--force", status=2).stderr


@pytest.mark.parametrize(
    "command",
    [
        "play dungeon --map hall.txt --record hall.txt",
        "play dungeon --bot script:moves.txt --trace ./moves.txt",
        "play dungeon --record new.txt --trace new.txt",
        "resume game.jsonl --trace game.jsonl",
        "map show dungeon hall.txt -o hall.txt",
        "map solve dungeon hall.txt -o hall.txt",
        "shrink game.jsonl --bot loop:moves.txt -o moves.txt",
        "play dungeon --bot python:bot.py:Bot --record helper.py",
        "run dungeon --bot python:bot.py:Bot --save helper.py",
        "run hall.toml --save hall.toml",
        "run hall.toml --save hall.txt",
        "run hall.toml --save moves.txt",
        "tournament dungeon hunter --roster roster.txt --save roster.txt",
        "run dungeon --map hall.txt --save hall.txt",
        "run dungeon --bot mine=loop:moves.txt --save moves.txt",
    ],
)
def test_a_command_never_writes_over_a_file_that_it_needs(command):
    files = [write("hall.txt", HALL), write("moves.txt", "look"), Path("game.jsonl"), write("roster.txt", "random")]
    files += [write("hall.toml", 'game = "dungeon"\nmap = "hall.txt"\nplayers.bot = "loop:moves.txt"')]
    files += [write("bot.py", "import helper\nclass Bot: pass"), write("helper.py", "")]
    before = [file.read_bytes() for file in files]
    assert "choose another name" in cli(*command.split(), "--force", status=2).stderr
    assert [file.read_bytes() for file in files] == before


def test_an_older_trace_is_kept_as_any_other_file_is():
    text = "bot → START dungeon bot 5\nbot → GO\nbot ← look\n"
    trace = write("trace.txt", text)
    assert "give --force" in cli("play", "dungeon", "--trace", trace, status=2).stderr
    assert trace.read_text("utf-8") == text


def test_a_file_that_appears_during_the_work_is_kept():
    with pytest.raises(simulator.InputError, match="the file exists"), replacing(Path("out.txt")) as draft:
        draft.write_text("ours")
        write("out.txt", NOTES)
    assert Path("out.txt").read_bytes() == NOTES.encode()


def test_another_name_of_a_replaced_file_keeps_its_content():
    os.link(write("notes.txt", NOTES), "twin.txt")
    cli("play", "fountain", "--record", "twin.txt", "--force")
    assert Path("notes.txt").read_bytes() == NOTES.encode()


@pytest.mark.parametrize(("name", "status"), [("r-journal", 2), ("r-wal", 2), ("r-lock", 0)])
def test_a_file_that_is_only_named_like_a_part_of_a_run_is_kept(name, status):
    write(name, NOTES)
    cli(*RUN.split(), "--save", "r", status=status)
    assert Path(name).read_bytes() == NOTES.encode()


def test_map_tools_write_what_they_would_print():
    write("é.txt", HALL.replace("Hall", "Salle d'été"))
    for command in ("show dungeon é.txt", "solve dungeon é.txt", "generate fountain --size 5x5"):
        assert cli("map", *command.split(), "-o", "out.txt", "--force").stdout == ""
        assert Path("out.txt").read_bytes().decode() == cli("map", *command.split()).stdout


@pytest.fixture
def reader(monkeypatch):
    """Opens r.db as the run is about to finish, and stays in the midst of a query."""
    finish, opened = RunFile.set_pairings, []

    def finish_while_read(self, *rows, is_finished):
        if not opened:
            opened.append(sqlite3.connect("r.db", isolation_level=None))
            opened[0].execute("BEGIN")
            opened[0].execute("SELECT * FROM run").fetchall()
        finish(self, *rows, is_finished=is_finished)

    monkeypatch.setattr(RunFile, "set_pairings", finish_while_read)
    yield opened
    opened[0].close()


def is_one_whole_file():
    with RunFile(write("elsewhere/copy.db", Path("r.db").read_bytes())) as copy:
        return copy.is_finished and Path("r.db").read_bytes()[18] == 1 and not list(Path().glob("r.db-*"))


@needs_posix
def test_a_finished_run_is_one_whole_file_though_a_reader_has_it_open(reader):
    cli(*RUN.split(), "--save", "r.db")
    assert is_one_whole_file()
    assert reader[0].execute("SELECT sum(matches) FROM chunks").fetchall() == [(3,)]
    reader[0].close()
    assert "3 matches" in cli("verify", "r.db").stdout


def test_a_run_that_cannot_be_made_whole_says_so_and_continue_mends_it(reader, monkeypatch):
    def replace_as_windows_does(self, target):
        if reader:
            raise PermissionError(13, "Access is denied")
        return replace(self, target)

    replace = Path.replace
    monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    assert "a part is still in r.db-wal" in cli(*RUN.split(), "--save", "r.db", status=2).stderr
    reader[0].close()
    cli(*RUN.split(), "--save", "r.db", "--continue")
    assert is_one_whole_file()


def test_a_run_that_asks_for_a_log_is_read_from_a_read_only_folder_without_one(monkeypatch):
    cli(*RUN.split(), "--save", "r.db")
    with closing(sqlite3.connect("r.db")) as database:
        database.execute("PRAGMA journal_mode = WAL")
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # permissions do not bind root
    with RunFile(Path("r.db")) as file:
        assert len(file.cuts()) == 1
        assert not list(Path().glob("r.db-*"))


def test_the_address_of_a_file_on_a_windows_share_names_no_host():
    assert without_host("file://nas/runs/a%20b.db") == "file:////nas/runs/a%20b.db"
    assert without_host("file:///C:/runs/a.db") == "file:///C:/runs/a.db"


@needs_posix
def test_no_exclusive_lock_is_asked_of_a_file_that_is_open_only_for_reading(monkeypatch):
    """NFS refuses one."""
    import fcntl

    modes = []
    monkeypatch.setattr(fcntl, "flock", lambda file, how: modes.append((how, fcntl.fcntl(file, fcntl.F_GETFL))))
    for writer in WRITERS:
        cli(*writer.format(write("old.txt", "")).split(), "--force")
    assert {flags & os.O_ACCMODE for how, flags in modes if how & fcntl.LOCK_EX} == {os.O_WRONLY, os.O_RDWR}


def test_a_file_may_be_named_like_a_built_in_game_map_or_player():
    for _ in range(2):
        cli(*RUN.split(), "--save", "fountain", "--force")
        cli("play", "dungeon", "--map", "small", "--bot", "chaser", "--record", "small", "--trace", "chaser", "--force")
