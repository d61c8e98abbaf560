import asyncio
from pathlib import Path

from attrs import evolve
from msgspec.structs import force_setattr

from simulator.core.game import HUMAN
from simulator.match.following import Follower
from simulator.match.reading import read_replay
from simulator.ui.theme import load_theme
from simulator.ui.viewer import Viewer
from tests.support import WALLED_OFF, entries, write
from tests.ui.helpers import FAR_APART, HOSTILE, WINNING_WALK, drawn, piloted, recorded, session_of, shown


@piloted
async def test_stepping_and_jumping():
    app = Viewer(recorded(*WINNING_WALK), load_theme())
    async with app.run_test(size=(80, 24)) as pilot:
        for keys, turn, row in [
            (["left"], 0, "██P G E ██"),
            (["g", "5", "enter"], 5, "██• P E ██"),
            (["down", "right", "right"], 9, "██• • P ██"),
            (["up", "up", "left"], 4, "██P G E ██"),
            (["end", "right"], 11, "██• • P ██"),
        ]:
            await pilot.press(*keys)
            assert f"Turn {turn:2} of 11" in shown(app, "#status")
            assert drawn(app)[1].startswith(row)
        assert "Outcome: won" in shown(app, "#log")
        await pilot.press("home", "g", "1", "2", "enter")
        assert "There is no turn 12; choose 0 to 11." in shown(app, "#status")
        assert app.turn == 0


@piloted
async def test_playing_pausing_and_speed():
    app = Viewer(recorded(*WINNING_WALK, bot="none"), load_theme())
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("-", "-", "-", "space")
        assert "playing    1/s" in shown(app, "#status")
        await pilot.press("space")
        assert "paused" in shown(app, "#status")
        await pilot.press(*"+" * 5, "space")
        async with asyncio.timeout(60):
            while app.is_playing:
                await pilot.pause()
        assert (app.turn, app.speed) == (6, 100)


@piloted
async def test_switching_views_keeps_the_moment():
    app = Viewer(recorded(*WINNING_WALK), load_theme(), turn=4, seat=HUMAN)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        assert "What the human knew" in shown(app)
        assert "Move 2 of 6" in shown(app)
        assert not any(secret in shown(app) for secret in ("Two Rooms", "bot>", "Turn", "seed"))
        assert len(drawn(app)) == 5
        await pilot.press("v")
        assert "What the bot knew" in shown(app)
        assert "HELLO" not in shown(app)
        await pilot.press("v")
        assert "Turn  4 of 11" in shown(app)


@piloted
async def test_a_seek_folds_only_a_few_turns_however_long_the_game():
    match = recorded(*["e", "w"] * 1500, bot="none")
    app, game, folded = Viewer(match, load_theme()), match.game, []
    async with app.run_test(size=(80, 24)) as pilot:
        counting = evolve(game, reduce=lambda *turn: folded.append(turn) or game.reduce(*turn))
        force_setattr(match.timeline, "game", counting)
        app.seek(2801)
        await pilot.pause()
        assert drawn(app)[1].startswith("██• P E")
        assert 0 < len(folded) < match.timeline.turns // 2


@piloted
async def test_names_and_commands_stay_text():
    app = Viewer(recorded(HOSTILE, map=WALLED_OFF.replace("Two Rooms", "[red]x[/]"), bot="none"), load_theme(), turn=1)
    async with app.run_test(size=(200, 24)) as pilot:
        await pilot.pause()
        assert "[red]x[/]" in shown(app, "#title")
        assert r"[bold]</script><img src=x onerror=alert(1)>[/] \x1b]0;owned\x07" in shown(app, "#log")


@piloted
async def test_a_contradicted_replay_is_shown_up_to_the_fault():
    recorded(*WINNING_WALK)
    reading = read_replay(write("game.jsonl", Path("game.jsonl").read_text("utf-8").replace("owned: 1", "owned: 9")))
    app = Viewer(reading.match, load_theme(), fault=reading.fault)
    async with app.run_test(size=(160, 24)) as pilot:
        await pilot.press("end")
        assert "Turn 6 of 6" in shown(app)
        assert 'turn 7 ("PICKUP") differs' in shown(app, "#log")
        assert "Outcome" not in shown(app)


def test_taking_over_makes_a_branch_that_names_its_parent(terminal):
    recorded(*WINNING_WALK)
    viewer = terminal("replay", "game.jsonl", "--turn", 11)
    viewer.expect("take over")
    viewer.send("t")
    viewer.expect("The game ended here")
    viewer.send("g4\rt")
    viewer.expect("save and leave")
    viewer.send("gq")
    viewer.finish()
    (branch,) = Path("home/saves").iterdir()
    header, *events = entries(branch)
    assert header["parent"] == {"file": "game.jsonl", "turn": 4}
    assert events[:4] == entries("game.jsonl")[1:5]
    assert events[4]["command"] == "GOLD"


def test_taking_over_from_an_outside_bot_says_what_to_type(terminal):
    recorded("look", bot=f"loop:{write('idle.txt', 'HELLO')}")
    viewer = terminal("replay", "game.jsonl")
    viewer.expect("take over")
    viewer.send("t")
    assert "simulator resume game.jsonl --turn 0 --bot PLAYER" in viewer.finish()
    assert not Path("home/saves").exists()


@piloted
async def test_jumps_and_marks_of_which_a_seat_sees_only_the_past():
    match = recorded("e", "e", "w", "undo", "w", "s", "shoot s", "w", "quit", game="fountain", map="E...\n.M.A\nF...")
    app = Viewer(match, load_theme())
    async with app.run_test(size=(80, 24)) as pilot:
        visited = []
        for key in "nnnnpppp":
            await pilot.press(key)
            visited.append((app.turn, app.history.happening(app.frame)))
        assert visited[:4] == [(3, "undo"), (4, "sweep"), (5, "shot"), (7, "end")]
        assert [turn for turn, _ in visited[4:]] == [5, 4, 3, 0]
        assert shown(app, "#status").count("◆") == 4
        await pilot.press("v", "n")
        assert shown(app, "#status").count("◆") == 1


@piloted
async def test_a_large_map_pans_zooms_and_follows_either_seat():
    app = Viewer(recorded("look", map=FAR_APART), load_theme())
    async with app.run_test(size=(80, 24)) as pilot:
        for keys, players in (("p", "P"), ("f", "B"), ("aaa", ""), ("f", "B"), ("z", "PB"), ("zf", "P")):
            await pilot.press(*keys)
            assert "".join(char for char in shown(app, "#map") if char in "PB") == players


@piloted
async def test_following_stays_at_the_end_through_undos_unless_the_watcher_has_stepped_back():
    with session_of(Path("game.jsonl"), bot="none") as session:
        follower = Follower(Path("game.jsonl"))
        app = Viewer(follower.reading.match, load_theme(), follower=follower)
        async with app.run_test(size=(80, 24)) as pilot:

            async def until(text):
                async with asyncio.timeout(60):
                    while text not in shown(app):
                        await pilot.pause()

            session.send("e")
            session.send("e")
            await until("Turn 2 of 2")
            session.undo()
            await until("Undo: took back MOVE E.")
            assert drawn(app)[1].startswith("██• P E")
            await pilot.press("left")
            session.send("quit")
            await until("Turn 0 of 2")
