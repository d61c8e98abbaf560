import pytest
from rich.style import Style

from simulator.core.errors import InputError
from simulator.core.frames import Tone
from simulator.ui.theme import load_theme
from tests.support import ROOT, write


@pytest.fixture(autouse=True)
def colour_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")


def test_a_theme_changes_only_the_tones_that_it_names():
    defaults = load_theme()
    write("home/theme.toml", '\ufeffWater = "#0088ff on white"\r\n')
    assert load_theme() == defaults | {Tone.WATER: Style(color="#0088ff", bgcolor="white")}


def test_every_tone_has_a_default_a_colour_on_the_page_and_a_line_in_the_manual():
    css = (ROOT / "simulator/export/templates/game.css").read_text("utf-8")
    manual = (ROOT / "docs/playing.md").read_text("utf-8")
    assert set(load_theme()) == set(Tone)
    assert [tone for tone in Tone if f".{tone}" not in css] == [Tone.PLAIN]
    assert [tone for tone in Tone if f"`{tone}`" not in manual] == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("water = ", "this is not TOML"),
        ("water = " + "[" * 5000, "this is not TOML"),
        ("water = 4", "water must be a style"),
        ('water = "bleu"', "water must be a style"),
        ('water = "link https://example.org"', "water must be a style"),
        ('[colours]\nwater = "blue"', "unknown tone 'colours'"),
        (b'water = "\xff"', "not UTF-8"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_theme_names_the_file_and_the_cause(content, cause):
    write("home/theme.toml", content)
    with pytest.raises(InputError, match=rf"theme\.toml.*{cause}"):
        load_theme()
