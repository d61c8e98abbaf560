"""Every reader of users' text, with samples to mutate. Any input must give a value, or an `InputError`."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from simulator.batch.scenarios.planning import Overrides, plan_run
from simulator.core.errors import InputError
from simulator.core.game import HUMAN
from simulator.core.registry import find_game
from simulator.match.reading import read_replay
from simulator.match.recording import replay_bytes
from simulator.players.parsing import read_player
from simulator.storage.maps import read_map
from simulator.storage.replay_format import encode_line
from tests.support import HALL, ROOT, WALLED_OFF

CAVERN = b"name Cave\narrows 2\nE..M\n.A..\n.F.P\n"
GAMES = [find_game("dungeon"), find_game("fountain")]


def _map(game, path):
    """A map that loads can be set up, and its set-up comes back from a header."""
    setup = game.draw_setup(read_map(game, str(path)).map, 1, False)
    try:
        again = game.read_setup(game.maps.setup_to_json(setup))
    except InputError as error:
        raise AssertionError("the map loads, but its replay would not") from error
    assert game.describe(again, game.start(again)) == game.describe(setup, game.start(setup))


def _command(path):
    """What the log holds takes one line, and stays as it is when it is typed again."""
    for game in GAMES:
        spelt = game.vocabulary.spell(path.read_bytes().decode(errors="replace"))
        assert game.vocabulary.spell(spelt) == spelt
        assert encode_line({"command": spelt}).count(b"\n") == 1


def _script(path):
    for game in GAMES:
        with suppress(InputError):
            read_player(game, HUMAN, f"loop:{path}")


def _replay(path):
    for most_differences in (1, None):
        reading = read_replay(path, most_differences=most_differences)
        str(reading.fault), str(reading.tear), list(replay_bytes(reading.match))


def _files(pattern):
    return [data for path in sorted(ROOT.glob(pattern)) if len(data := path.read_bytes()) < 4000]


READERS = {
    "dungeon": (partial(_map, GAMES[0]), [HALL.encode(), WALLED_OFF.encode()]),
    "cavern": (partial(_map, GAMES[1]), [CAVERN]),
    "command": (_command, [b"move n", b" Shoot  EAST ", b"enable fountain"]),
    "script": (_script, [b"MOVE N # up\n!jump\n\npickup\n", b"move east\r\nenable fountain\r\n"]),
    "scenario": (lambda path: plan_run([path], Overrides()), _files("scenarios/**/*.toml")),
    "replay": (_replay, _files("replays/*/*.jsonl")),
}


def read(name, data):
    """In the working folder."""
    path = Path("input")
    path.write_bytes(data)
    with suppress(InputError):
        READERS[name][0](path)
