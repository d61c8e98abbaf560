"""What a bot says of its commands is for onlookers and for its own seat."""

import shlex
import sys
from pathlib import Path

import pytest

from simulator.batch.scenarios.planning import Overrides, plan_run
from simulator.batch.work import engines
from simulator.batch.work.linking import linked_spec
from simulator.core.game import BOT, HUMAN
from simulator.match.reading import read_whole
from simulator.match.views import views_of
from tests.support import WALLED_OFF, cli, entries, typed, write

NOTE = "wall at #3 \x1b[2J<b>"
SHOWN = "LOOK  # wall at #3 \\x1b[2J<b>"
SOURCES = {
    "text": f"class Bot:\n def __init__(s, b): pass\n def act(s, reply): return 'look #  ' + {NOTE!r}",
    "typed": "from simulator.games.dungeon.kit import LOOK\n"
    "class Bot:\n def begin(s, seed, opening): pass\n def hear(s, event, reply): pass\n"
    f" def act(s): return LOOK\n def note(s): return {NOTE!r}",
    "exec": f"import sys\nfor line in sys.stdin:\n if line == 'GO\\n': print('LOOK # ' + {NOTE!r}, flush=True)",
}


@pytest.fixture(params=SOURCES)
def bot(request):
    write("map.txt", WALLED_OFF)
    write("bot.py", SOURCES[request.param])
    return f"exec:{shlex.quote(sys.executable)} bot.py" if request.param == "exec" else "python:bot.py:Bot"


def test_a_note_is_recorded_and_shown_but_not_to_the_other_seat(bot):
    played = cli("play", "dungeon", "--map", "map.txt", "--bot", bot, "--record", "g.jsonl", input=typed("gold"))
    human, its = entries("g.jsonl")[1:3]
    assert ("note" in human, its["command"], its["note"]) == (False, "LOOK", NOTE)
    assert f"[2] bot> {SHOWN}" in cli("replay", "g.jsonl").stdout
    assert f"> {SHOWN}" in cli("replay", "g.jsonl", "--as", "bot").stdout
    assert "wall at" not in played.output + cli("replay", "g.jsonl", "--as", "human").output
    write("g.jsonl", Path("g.jsonl").read_text("utf-8").replace("wall at", "gold at"))
    cli("verify", "g.jsonl")


def test_a_saved_run_keeps_the_notes(bot):
    cli("run", "dungeon", "--map", "map.txt", "--bot", bot, "--matches", 3, "--max-turns", 4, "--save", "r.db")
    assert cli("replay", "r.db", "--match", 3).stdout.count(SHOWN) == 2
    cli("export", "r.db", "--match", 3, "-o", "g.jsonl")
    assert [each.get("note") for each in entries("g.jsonl")[1:5]] == [None, NOTE, None, NOTE]
    cli("verify", "r.db", "g.jsonl")


def test_a_typed_bot_is_compiled_at_the_cost_of_its_saved_notes_only_in_a_large_run(monkeypatch):
    linked = []
    monkeypatch.setattr(engines, "is_worth_compiling", lambda game, seconds: True)
    monkeypatch.setattr(engines, "load_kernel", lambda *arguments: True)
    monkeypatch.setattr(linked_spec, "link", lambda game, specs, *rest: linked.extend(specs) or {})
    write("bot.py", SOURCES["typed"])
    for matches, is_saved, is_compiled in [(1000, True, False), (1000, False, True), (100_000, True, True)]:
        [scenario] = plan_run(["dungeon"], Overrides(bots=["python:bot.py:Bot"], matches=matches))
        linked.clear()
        engines.choose_engines(scenario.pairings, None, print, print, is_saved)
        assert bool(linked) == is_compiled


def test_the_views_behind_the_viewer_and_the_page_show_a_note(bot):
    cli("play", "dungeon", "--map", "map.txt", "--bot", bot, "--record", "g.jsonl", input=typed("gold"))
    match = read_whole(Path("g.jsonl")).match
    step = match.timeline.latest
    texts = {view.seat: "".join(span.text for line in view.exchange(step) for span in line) for view in views_of(match)}
    assert (SHOWN in texts[None], SHOWN in texts[BOT], texts[HUMAN]) == (True, True, "")
