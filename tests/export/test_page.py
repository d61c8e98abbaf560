"""The exported page, in a real browser."""

from pathlib import Path

from playwright.sync_api import expect

from simulator.match.views import views_of
from simulator.ui.frame_history import histories_of
from tests.support import WALLED_OFF, cli
from tests.ui.helpers import HOSTILE, WINNING_WALK, plain, recorded, whole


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
