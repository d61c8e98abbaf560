"""The exported page, in a real browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from simulator.match.views import views_of
from simulator.ui.frame_history import histories_of
from tests.support import WALLED_OFF, cli, write
from tests.ui.helpers import FAR_APART, HOSTILE, WINNING_WALK, plain, recorded, whole


def open_export(page, name="game"):
    cli("export", f"{name}.jsonl", "-o", f"{name}.html")
    page.goto(Path(f"{name}.html").resolve().as_uri())


def rows_of(page, part):
    return [
        row.rstrip()
        for row in page.locator(
            {"map": "#map > div", "log": "#log .line", "legend": "#legend > div"}[part]
        ).all_text_contents()
    ]


def test_every_frame_of_every_view_is_what_the_terminal_shows(page):
    games = {
        "dungeon": recorded(*WINNING_WALK, name="dungeon.jsonl"),
        "cavern": recorded("e", "s", "shoot s", "w", game="fountain", map="E...\n.M.A\nF...", name="cavern.jsonl"),
    }
    for name, match in games.items():
        open_export(page, name)
        for history in histories_of(views_of(match)):
            page.keyboard.press("Home")
            for number in range(history.numbers[-1] + 1):
                frame = history.frame_numbered(number)
                closing = history.view.closing() if frame == history.last else []
                assert rows_of(page, "map") == plain(whole(history, frame))
                assert rows_of(page, "legend") == plain(history.legend(frame))
                assert rows_of(page, "log") == plain(history.log(frame, 99, is_numbered=True) + closing)
                page.keyboard.press("ArrowRight")
            page.keyboard.press("v")


def test_the_controls_by_mouse_and_by_keyboard(page):
    recorded(*WINNING_WALK)
    page.clock.install(time=0)
    open_export(page)
    page.clock.pause_at(3600)
    turn = page.locator("#turn")
    for button, value in [("Step", 1), ("Step", 2), ("Back", 1), ("End", 11), ("Step", 11), ("Start", 0), ("Back", 0)]:
        page.get_by_role("button", name=button).click()
        expect(turn).to_have_value(str(value))

    page.select_option("#speed", "2")
    page.click("#play")
    page.clock.run_for(1100)
    expect(turn).to_have_value("2")
    page.keyboard.press("+")
    page.clock.run_for(1100)
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    expect(turn).to_have_value("7")
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    expect(turn).to_have_value("11")
    expect(page.locator("#play")).to_have_text("Play")

    page.keyboard.type("g4\n")
    expect(page.locator("#slider")).to_have_value("4")
    page.get_by_role("button", name="What the human knew").click()
    expect(turn).to_have_value("2")
    expect(page.locator("h1")).to_have_text("Dungeon of Doom")
    page.locator("#slider").fill("4")
    expect(page.locator("#facts")).to_have_text("Gold: 1 of 1")


def test_users_text_stays_text_and_a_large_map_scrolls(page):
    name = "</title></script><img src=x>{{7*7}}"
    map = WALLED_OFF.replace("Two Rooms", name).replace("#PGE#..E#", "#PG" + "." * 400 + "E").replace("B", ".")
    recorded(*"e" * 200, HOSTILE, map=map, bot="none")
    open_export(page)
    page.keyboard.press("End")
    assert name in page.title()
    assert name in page.inner_text("h1")
    assert "[bold]</script><img src=x onerror=alert(1)>" in page.inner_text("#log")
    assert page.locator("img").count() == 0
    expect(page.locator("#map .human")).to_be_in_viewport()
    assert page.locator("#map .exit").count() == 0


def position(page):
    return int(page.input_value("#slider"))


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_a_seats_view_tells_nothing_of_the_map_or_of_later_moves(page):
    seen = []
    for name, map, later in (("a", WALLED_OFF, WINNING_WALK[1:]), ("b", FAR_APART, "eeeee")):
        recorded("hello", *later, map=map, name=f"{name}.jsonl")
        open_export(page, name)
        press(page, "v ArrowRight")
        seen.append((page.title(), *(page.inner_html(part) for part in ("header", "main", "footer"))))
    assert seen[0] == seen[1]


def test_the_bots_last_move_is_none_of_the_humans(page):
    recorded("gold", "gold", map="win 0\nP.BE", bot=f"loop:{write('west.txt', 'w')}")
    open_export(page)
    press(page, "v End")
    assert (page.input_value("#turn"), page.inner_text("#last")) == ("2", "2")
    assert rows_of(page, "log")[-3:] == ["[2] > GOLD", "Gold owned: 0", "LOSE. The bot caught you."]


def test_jumps_and_marks(page):
    recorded("e", "pickup", "s", "undo", "gold", "gold", "e", "quit", bot="none")
    open_export(page)
    titles = [mark.get_attribute("title") for mark in page.locator("#marks span").all()]
    assert titles == ["Turn 2: pick-up", "Turn 3: undo", "Turn 6: escape, end"]
    visited = []
    for key in "nnnnpppp":
        press(page, key)
        visited.append(position(page))
    assert visited == [2, 3, 6, 6, 3, 2, 0, 0]
    page.locator("#marks span").nth(1).click()
    assert rows_of(page, "log")[-3:-1] == ["Undo: took back MOVE S.", "[3] human> GOLD"]


def test_a_large_map_pans_zooms_and_follows_either_seat(page):
    recorded("look", map=FAR_APART)
    open_export(page)

    def players():
        return page.locator("#map :is(.human, .bot)").all_text_contents()

    for keys, shown in (
        ("", ["P "]),
        ("f", ["B "]),
        ("a a a", []),
        ("f", ["B "]),
        ("z", ["P ", "B "]),
        ("z f", ["P "]),
    ):
        press(page, keys)
        assert players() == shown
    page.mouse.move(600, 300)
    page.mouse.down()
    page.mouse.move(300, 300)
    page.mouse.up()
    assert players() == []
    page.get_by_role("button", name="Whole map").click()
    box = page.locator("#map canvas").bounding_box()
    page.mouse.click(box["x"] + box["width"] * 0.95, box["y"] + box["height"] * 0.9)
    assert players() == ["B "]


@pytest.mark.parametrize(("width", "height"), [(375, 553), (667, 375)])
def test_a_phone_shows_the_map_and_the_whole_reply(page, width, height):
    recorded("look", "look", map=FAR_APART.replace("Far Apart", "A very long name " * 11))
    page.set_viewport_size({"width": width, "height": height})
    open_export(page)
    press(page, "ArrowRight ArrowRight ArrowRight")
    assert len(rows_of(page, "map")) >= 12
    for part in (*page.locator("#log .line").all()[-6:], *page.locator("nav, #controls, #map").all()):
        expect(part).to_be_in_viewport(ratio=0.9)


def test_the_whole_log_scrolls_and_a_focused_control_keeps_its_keys(page):
    recorded(*"ew" * 500, bot="none")
    open_export(page)
    page.keyboard.type("g5\n")
    for keys in ("g 7 0 Escape", "g Backspace Enter", "g a b c Enter", "g - 3 Enter"):
        press(page, keys)
        assert (position(page), page.input_value("#turn")) == (5, "5")
    page.focus("#step")
    press(page, "Space")
    page.focus("#speed")
    press(page, "ArrowDown")
    assert (position(page), page.input_value("#speed"), page.inner_text("#play")) == (6, "10", "Play")
    page.click("#end")
    page.focus("#log")
    press(page, "ArrowUp Home")
    expect(page.get_by_text("[1] human> MOVE E")).to_be_in_viewport()
    assert position(page) == 1000


def test_a_part_keeps_its_turn_numbers_and_all_that_was_drawn_before(page):
    match = recorded(*WINNING_WALK)
    cli("export", "game.jsonl", "-o", "part.html", "--turns", "7-9")
    page.goto(Path("part.html").resolve().as_uri())
    for history, last in zip(histories_of(views_of(match)), (9, 5, 4), strict=True):
        press(page, "End")
        assert position(page) == last
        assert rows_of(page, "map") == plain(whole(history, history.frame_at(9)))
        press(page, "v")
    assert rows_of(page, "log")[:2] == ["The earlier turns are left out.", "[7] human> PICKUP"]
