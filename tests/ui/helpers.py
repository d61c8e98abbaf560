"""Games to look at, and ways to read what a display shows."""

import asyncio
import re
from functools import wraps
from pathlib import Path

from simulator.core.registry import find_game
from simulator.match.reading import read_whole
from simulator.match.starting import PlayOptions, new_game
from simulator.storage.maps import read_map
from tests.support import WALLED_OFF, cli, typed, write

WINNING_WALK = ("hello", "look", "e", "pickup", "e", "quit")  # in WALLED_OFF
CLASSIC_WIN = ("e", "e", "enable fountain", "w", "w")
FAR_APART = "name Far Apart\nwin 1\nP" + "." * 189 + "\n" + ("." * 190 + "\n") * 38 + "GE" + "." * 187 + "B"
HOSTILE = "[bold]</script><img src=x onerror=alert(1)>[/] \x1b]0;owned\x07"


def recorded(*commands, game="dungeon", map=WALLED_OFF, bot="random", name="game.jsonl"):
    """Play through a pipe, and give the match. `map` is a built-in name or a file's text."""
    map = write(f"{name}.txt", map) if "\n" in map else map
    options = ("--bot", bot) if game == "dungeon" else ()
    cli("play", game, "--map", map, "--seed", 1, *options, "--record", name, input=typed(*commands))
    return read_whole(Path(name)).match


def session_of(record, game="dungeon", map=WALLED_OFF, **choices):
    rules = find_game(game)
    chosen = read_map(rules, str(write("map.txt", map)) if "\n" in map else map).map
    return new_game(rules, chosen, 1, PlayOptions(record=record, **choices))


def plain(lines):
    return ["".join(span.text for span in line).rstrip() for line in lines]


def whole(history, frame):
    return history.drawing(frame, history.extent(frame))


def without_codes(text):
    return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", text).replace("\r", "")


def shown(app, part="Screen"):
    """The text on a running app's terminal, within one widget."""
    region = app.query_one(part).content_region if part != "Screen" else app.screen.region
    strips = app.screen._compositor.render_strips()[region.y : region.bottom]
    return "\n".join(strip.crop(region.x, region.right).text.rstrip() for strip in strips)


def drawn(app):
    """The map's rows, without the margins."""
    return [row.strip() for row in shown(app, "#map").split("\n") if row]


def piloted(test):
    @wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run
