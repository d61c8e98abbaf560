"""A file as people really save it gives the same result as a clean one."""

import unicodedata
from pathlib import Path

import pytest

from tests.support import HALL, cli, typed, write

FOLDER = Path("mes données")
FILES = {
    "salle été.txt": HALL.replace("Hall", "Hall d'été"),
    "la ruée.txt": "# go\nMOVE E\nPICKUP\n",
    "duel à deux.toml": 'game = "dungeon"\n'
    'map = ["salle été.txt", { name = "inline", text = """\nwin 1\nPG.E\n...B\n""" }]\n'
    'matches = 5\nplayers = { human = "loop:la ruée.txt", bot = "chaser" }\n'
    '[[expect]]\nmap = "salle été.txt"\nturn = 3\nreply = ["Success. Gold owned: 1"]\n',
}
HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "byte order mark": lambda text: "\ufeff" + text,
    "trailing spaces": lambda text: text.replace("\n", " \t \n"),
    "blank lines": lambda text: "\n" + text + "\n \n",
    "no final newline": lambda text: text.rstrip("\n"),
    "all at once": lambda text: "\ufeff\r\n" + text.replace("\n", " \r\n") + "\r\n",
}


def results():
    play = (
        "play",
        "dungeon",
        "--map",
        FOLDER / "salle été.txt",
        "--human",
        f"script:{FOLDER / 'la ruée.txt'}",
        "--seed",
        1,
    )
    cli(*play, "--record", "g.jsonl", "--force")
    return Path("g.jsonl").read_bytes(), cli("run", FOLDER, "--json").stdout


def save(habit=str):
    for name, text in FILES.items():
        write(FOLDER / name, habit(text))


@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
def test_maps_scripts_scenarios_and_typed_input(habit):
    save()
    clean = results()
    save(habit)
    assert results() == clean
    assert (
        cli("play", "fountain", input=habit(typed("e", "quit"))).stdout
        == cli("play", "fountain", input="e\nquit").stdout
    )


@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
def test_replays(habit):
    cli("play", "fountain", "--record", "clean.jsonl", input=typed("e", "ü"))
    write("saved.JSONL", habit(Path("clean.jsonl").read_text("utf-8")))
    for name in ("clean.jsonl", "saved.JSONL"):
        assert "torn" not in cli("resume", name, input=typed("quit")).stderr
    assert cli("replay", "saved.JSONL").stdout == cli("replay", "clean.jsonl").stdout
    assert "2 ok" in cli("verify", ".").stdout


def test_names_in_any_letter_case_or_normal_form_and_from_any_folder(monkeypatch):
    save()
    clean = results()[1]
    scenario = FOLDER / "duel à deux.toml"
    text = (
        scenario.read_text("utf-8")
        .replace('"dungeon"', '"Dungeon"')
        .replace("chaser", "CHASER")
        .replace("loop:", "Loop:")
    )
    write(scenario, text.replace('map = "salle été.txt"', unicodedata.normalize("NFD", 'map = "SALLE ÉTÉ.TXT"')))
    monkeypatch.chdir(FOLDER)
    assert cli("run", scenario.name, "--json").stdout == clean


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
@pytest.mark.parametrize("name", FILES)
def test_text_that_is_not_utf_8_gets_a_message_that_says_so(name, encoding):
    save()
    write(FOLDER / name, f"# é\n{FILES[name]}".encode(encoding))
    assert f"{name}, line 1: this is not UTF-8 text" in cli("run", FOLDER, status=2).stderr


def test_replays_and_piped_commands_must_be_utf_8_too():
    assert (
        "standard input, line 2: this is not UTF-8"
        in cli("play", "fountain", "--record", "g.jsonl", input=b"e\n\xe9\n", status=2).stderr
    )
    write("g.jsonl", Path("g.jsonl").read_text().encode("utf-16"))
    assert "this is not UTF-8" in cli("replay", "g.jsonl", status=2).stderr
