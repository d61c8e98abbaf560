"""Every engine gives a seat the same opening: its own, as the game stands at its first turn."""

from pathlib import Path

import pytest

from tests.plug_ins import install
from tests.support import entries, json_lines, spawn, typed

SOURCE = Path(__file__).with_name("secret_card.py").read_text()
SEED = 2


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    points = {"simulator.games": {"secret": "secret:GAME"}, "simulator.players": {"secret.tell": "secret:Telltale"}}
    install(monkeypatch, "secret", SOURCE, points)


def test_live_play_undo_resume_and_the_seats_view():
    played = spawn("play", "secret", "--seed", SEED, "--record", "g.jsonl", input=typed("say 1", "undo", "say 2"))
    spawn("resume", "g.jsonl", input=typed("say 0"))
    header, *lines = entries("g.jsonl")
    human, bot = header["setup"]["human"], header["setup"]["bot"]
    assert human != bot
    assert played.stdout.splitlines()[0] == f"Card {human}, after 0"
    told = [line["command"] for line in lines if line.get("by") == "bot"]
    assert told == [f"say {bot + 4 * 1}", f"say {bot + 4 * 2}", f"say {bot + 4 * 2}"]
    assert spawn("replay", "g.jsonl", "--as", "bot").stdout.splitlines()[0] == f"Card {bot}, after 2"
    assert json_lines(spawn("replay", "g.jsonl", "--as", "bot", "--json").stdout)[0]["opening"] == [
        f"Card {bot}, after 2"
    ]


@pytest.mark.parametrize("engine", ["interpret", "compile"])
def test_batches(engine):
    run = spawn("run", "secret", "--matches", 30, "--workers", 1, f"--{engine}", "--save", "run.db")
    assert {"interpret": "interpreted.", "compile": " compiled."}[engine] in run.stderr
    spawn("verify", "run.db", "--players")
    spawn("export", "run.db", "--match", 3, "-o", "g.jsonl")
    header, first, second, *_ = entries("g.jsonl")
    human, bot = header["setup"]["human"], header["setup"]["bot"]
    assert 0 != human != bot
    assert (first["command"], second["command"]) == (f"say {human}", f"say {bot + 4 * human}")
