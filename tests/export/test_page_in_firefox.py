"""What browsers do differently: layout, scrolling, focus and the canvas. `test_page.py` has the rest."""

from pathlib import Path

import pytest

from tests.support import cli
from tests.ui.helpers import FAR_APART, recorded

marionette = pytest.importorskip("marionette_driver", reason="the driver is installed only on Linux")
Keys, Wait = marionette.keys.Keys, marionette.Wait


def test_the_page_works(firefox):
    recorded("look", *"ew" * 300, "look", map=FAR_APART)
    cli("export", "game.jsonl", "-o", "game.html")
    firefox.set_window_rect(width=667, height=460)
    firefox.navigate(Path("game.html").resolve().as_uri())

    def press(*keys):
        firefox.actions.sequence("key", "keyboard").send_keys("".join(keys)).perform()

    def value(expression):
        return firefox.execute_script(f"const $ = (part) => document.querySelector(part); return {expression}")

    press("g70", Keys.ENTER, "g9", Keys.ESCAPE, "gabc", Keys.ENTER)
    assert value("[$('#turn').value, $('#slider').value]") == ["70", "70"]
    press(Keys.END, "f")
    assert value("[!!$('#map .human'), !!$('#map .bot')]") == [False, True]
    assert value("Math.min($('#window').clientHeight, $('#log').clientHeight)") > 120
    press("z")
    assert value("[...$('#map').children].map((child) => child.className || child.tagName)") == [
        "CANVAS",
        "human",
        "bot",
    ]
    value("$('#log').scrollTop = 0")
    Wait(firefox, timeout=60).until(lambda _: value("$('#log').textContent").startswith("[1] human> LOOK"))
    press("v")
    assert value("document.title") == "Dungeon of Doom"
