"""A match is a fold: `apply` changes nothing, and every entry survives its codec."""

from functools import reduce
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.core.errors import InputError
from simulator.core.game import BOT, HUMAN, NO_SEAT
from simulator.core.persistent import PAGE, PersistentList
from simulator.core.registry import find_game
from simulator.match.codec import entry_from_json, entry_to_json
from simulator.match.header import MatchConfig
from simulator.match.match import Closed, Match, Played, Resumed, Undone, apply, forfeiting, played, undoing
from simulator.match.recording import replay_of
from tests.support import WALLED_OFF, cli, typed, write


def config(bot="random", max_turns=None):
    return MatchConfig(max_turns, {"human": "keyboard", "bot": bot})


def begun(name="dungeon", text=WALLED_OFF, **options):
    game, chosen = find_game(name), config(**options)
    return Match.begin(game, game.draw_setup(game.maps.read(text), 0, chosen.has_bot), 0, chosen)


def after(match, *commands):
    return reduce(apply, map(played, commands), match)


@given(choices=st.lists(st.sampled_from(["MOVE E", "MOVE W", "PICKUP", "hm", "undo", "resume"]), max_size=300))
def test_a_match_is_the_fold_of_its_log_and_no_earlier_match_changes(choices):
    matches = [begun()]
    for choice in choices:
        entry = {"undo": undoing(matches[-1]), "resume": Resumed(config("chaser"))}.get(choice, played(choice))
        matches += [apply(matches[-1], entry)] if entry else []
    log, replay = list(matches[-1].log), list(replay_of(matches[-1]))
    assert reduce(apply, log, begun()).timeline.state == matches[-1].timeline.state
    for length in {0, len(log) // 2, len(log)}:
        assert list(replay_of(matches[length])) == replay[: length + 1]


@pytest.mark.parametrize(
    ("entry", "line"),
    [
        (
            Played(1, "bot", "GOLD", ("x",), {}),
            {"turn": 1, "by": "bot", "command": "GOLD", "reply": ["x"], "changes": {}},
        ),
        (Undone(0), {"undo": 0}),
        (Resumed(config()), {"resumed": {"max_turns": None, "players": {"human": "keyboard", "bot": "random"}}}),
        (Closed("won", 9), {"outcome": "won", "turns": 9}),
        (
            Closed("forfeit", 1, "bot", "hung", "/a/path"),
            {"outcome": "forfeit", "turns": 1, "by": "bot", "reason": "hung"},
        ),
    ],
)
def test_each_entry_and_its_line(entry, line):
    assert (list(entry_to_json(entry).items()), entry_from_json(line)) == (list(line.items()), entry)


def test_who_won_and_who_lost():
    def ended(match):
        return match.ending.name, match.result.winner, match.result.loser

    waiting = after(begun(), "GOLD")
    assert ended(waiting) == ("unfinished", NO_SEAT, NO_SEAT)
    assert ended(apply(waiting, forfeiting(waiting, "hung"))) == ("forfeit", HUMAN, BOT)
    assert ended(after(begun(max_turns=1), "GOLD")) == ("timeout", NO_SEAT, NO_SEAT)
    assert ended(after(begun(max_turns=1), "QUIT")) == ("quit", BOT, HUMAN)
    assert ended(after(begun(bot="none"), "QUIT")) == ("quit", NO_SEAT, HUMAN)
    assert ended(after(begun("fountain", "EPF", bot="none"), "move east")) == ("pit", NO_SEAT, HUMAN)
    with pytest.raises(InputError, match="the game is over: quit at turn 1"):
        apply(after(begun(), "QUIT"), Undone(0))


@pytest.mark.parametrize("length", [0, PAGE - 1, PAGE, 2 * PAGE + 1])
def test_a_persistent_list_keeps_every_version(length):
    whole = reduce(PersistentList.appended, range(3 * PAGE), PersistentList())
    other = whole.cut(length).appended("new")
    assert (list(whole), list(other), other[length]) == (list(range(3 * PAGE)), [*range(length), "new"], "new")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"flowing": true', '"flowing": 1'),
        ("[0, 1]", "[false, true]"),
        ("[0, 1]", "[0, 1.0]"),
        ('"turns": 5', '"turns": 5.0'),
    ],
)
def test_verify_tells_numbers_from_truth_values(old, new):
    cli("play", "fountain", "--record", "game.jsonl", input=typed("e", "e", "enable fountain", "w", "w"))
    text = Path("game.jsonl").read_text()
    cli("verify", write("edited.jsonl", text.replace(old, new, 1)), status=1)


def test_an_unfinished_piped_game_does_not_tell_whether_the_bot_has_left():
    def closing_line(command):
        options = ("--map", write("map.txt", WALLED_OFF), "--bot", f"loop:{write('bot.txt', command)}")
        return cli("play", "dungeon", *options, "--record", "g.jsonl", "--force", input=typed("e", "s", "w")).stderr

    assert closing_line("hello") == closing_line("quit")
    assert "unfinished after 3 moves" in closing_line("quit")
