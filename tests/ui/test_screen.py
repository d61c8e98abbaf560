import asyncio
import shlex
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from textual.events import Key

from simulator.core.errors import InputError
from simulator.ui.screen import GameScreen
from simulator.ui.theme import load_theme
from tests.support import entries, write
from tests.ui.helpers import HOSTILE, drawn, piloted, recorded, session_of, shown

RECORD = Path("screen.jsonl")


@asynccontextmanager
async def screen(earlier=(), **choices):
    """Gives the app, and a function that presses keys and waits until they have been played."""
    with session_of(RECORD, **choices) as session:
        for line in earlier:
            session.send(line)
        app = GameScreen(session, load_theme())
        async with app.run_test(size=(80, 24)) as pilot:

            async def press(*keys):
                await pilot.press(*keys)
                await asyncio.wait_for(app.waiting.join(), 60)
                await pilot.pause()

            yield app, press


@piloted
async def test_keys_record_the_same_game_as_typed_commands():
    async with screen(bot="random") as (app, press):
        await press("h", "down", "u", ":", *"lok", "enter")
        assert "did you mean LOOK?" in shown(app)
        await press("right", "p", "g", "right", "x", "y", "left")
        assert "Outcome: won" in shown(app)
    recorded("hello", "s", "undo", "e", "pickup", "gold", "e", "quit")
    assert RECORD.read_bytes() == Path("game.jsonl").read_bytes()


@piloted
async def test_the_map_fills_in_forgets_what_is_undone_and_is_revealed_at_the_end():
    async with screen(bot="random") as (app, press):
        await press("up")
        assert drawn(app) == ["██", "P"]
        await press("l")
        assert drawn(app)[2:4] == ["████P G E", "████· · ·"]
        assert "Two Rooms" not in shown(app)
        await press("u")
        assert drawn(app) == ["██", "P"]
        await press("x", "y")
        assert drawn(app)[0] == "██" * 9
        assert "Two Rooms" in shown(app)


@piloted
async def test_help_and_a_shot_which_takes_two_keys():
    async with screen(game="fountain", map="EA\nF.") as (app, press):
        await press("?")
        assert "Kill a monster in the next room." in shown(app, "#help")
        await press("escape", "s")
        assert "Which way?" in shown(app)
        await press("right", "s", "escape", "right")
        assert drawn(app)[1] == "│ E │ @ │"
        assert "Arrows: 4" in shown(app, "#facts")
    assert [entry["command"] for entry in entries(RECORD)[1:]] == ["shoot east", "move east"]


@piloted
async def test_a_typed_command_stays_text():
    async with screen(bot="none", earlier=[HOSTILE]) as (app, press):
        await press()
        assert "[bold]</script>" in shown(app, "#log")
        await press("u")
        assert "Took back [bold]</script>" in shown(app, "#status")
        assert "\x1b" not in shown(app)


@piloted
async def test_a_named_player_plays_by_itself():
    async with screen(bot="none", human=f"script:{write('walk.txt', 'QUIT')}") as (app, press):
        await app.workers.wait_for_complete()
        await press()
        assert "Outcome: quit" in shown(app)


def test_a_full_disk_ends_the_screen_with_the_error(monkeypatch):
    def refuse(entry):
        raise InputError("no space left on device")

    with session_of(RECORD, bot="none") as session:
        monkeypatch.setattr(session.log, "append", refuse)
        app = GameScreen(session, load_theme())
        app.waiting.put_nowait(Key("l", "l"))
        with pytest.raises(InputError, match="no space left"):
            app.run_or_raise()


def test_ctrl_c_neither_waits_for_a_slow_bot_nor_makes_it_forfeit(terminal):
    bot = "exec:" + shlex.join([sys.executable, "-c", "import time; time.sleep(600)"])
    game = terminal("play", "dungeon", "--screen", "--bot", bot, "--turn-timeout", 600, "--record", RECORD)
    game.expect("save and leave")
    game.send("h")
    game.expect("Gold to win")
    game.sendcontrol("c")
    assert f"simulator resume {RECORD} --bot" in game.finish(130)
    assert entries(RECORD)[-1]["command"] == "HELLO"


def test_a_signal_gives_the_terminal_back(terminal):
    game = terminal("play", "fountain", "--screen", "--record", RECORD)
    game.expect("save and leave")
    game.kill(signal.SIGTERM)
    assert "The game is saved." in game.finish(143).partition("\x1b[?1049l")[2]


@piloted
async def test_x_asks_first_and_the_log_scrolls():
    async with screen(bot="none", earlier=["hello", *["gold"] * 15]) as (app, press):
        await press("x", "up")
        assert len(entries(RECORD)) == 17
        assert "HELLO" not in shown(app, "#log")
        await press("pageup", "pageup")
        assert "HELLO" in shown(app, "#log")
        assert "bot" not in shown(app)
        await press("l")
        assert "LOOK" in shown(app, "#log")
