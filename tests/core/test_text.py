from pathlib import Path

import pytest

from simulator.core.errors import quoted
from simulator.core.text import printable
from tests.support import HALL, cli, typed, write

AS_TYPED = [
    "👩\u200d💻",
    "\U0001fa77",
    "می\u200cخواهم",  # noqa: RUF001
    "a\u00a0b",
    "soft\u00adhyphen",
    "\ue000",
    "\U000e0067",
    "\U00040000",
]


@pytest.mark.parametrize("text", AS_TYPED)
def test_text_stays_as_typed(text):
    assert printable(text) == text
    assert quoted([text]) == f"['{text}']"


@pytest.mark.parametrize(
    "escape", [r"\x1b", r"\x00", r"\x7f", r"\x9b", r"\r", r"\t", r"\u2028", r"\u202e", r"\u2066", r"\u200f", r"\udc80"]
)
def test_what_steers_a_terminal_or_reorders_a_line_is_spelt_out(escape):
    text = escape.encode().decode("unicode_escape")
    assert printable(f"a{text}b") == f"a{escape}b"
    assert quoted(text) == f"'{escape}'"


def test_quoting_leaves_a_typed_backslash_alone_and_takes_any_number():
    assert quoted(r"\u200d") == r"'\\u200d'"
    assert quoted([10**5000]) == "a number of thousands of digits"


def test_names_reach_every_output_as_typed():
    name = " ".join(AS_TYPED[:3])
    write("hall.txt", HALL.replace("Hall", name))
    assert name in cli("map", "show", "dungeon", "hall.txt").stdout
    cli("play", "dungeon", "--map", "hall.txt", "--record", "g.jsonl", input=typed(name))
    assert cli("replay", "g.jsonl").stdout.count(name) == 2
    assert name in cli("run", "dungeon", "--bot", f"{name}=random", "--matches", 2, "--save", "r.db").stdout
    for source, output in (("g.jsonl", "g.html"), ("r.db", "r.html"), ("r.db", "r.csv")):
        cli("export", source, "-o", output)
        assert name in Path(output).read_text("utf-8")
