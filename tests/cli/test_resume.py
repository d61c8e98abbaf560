from pathlib import Path

import pytest

from simulator.core.registry import player_entries
from tests.support import WALLED_OFF, cli, entries, typed, write

WALK = ["look", "e", "s", "gold", "w", "n", "oops", "hello"] * 2


def play(record, lines, *options):
    return cli("play", "dungeon", "--map", "large", "--seed", 5, "--record", record, *options, input=typed(*lines))


@pytest.mark.parametrize("bot", [*player_entries("dungeon"), "none", "mine=chaser"])
def test_a_resumed_game_is_the_unbroken_game(bot):
    whole, first = play("whole.jsonl", WALK, "--bot", bot), play("broken.jsonl", WALK[:7], "--bot", bot)
    assert first.stdout + cli("resume", "broken.jsonl", input=typed(*WALK[7:])).stdout == whole.stdout
    assert Path("broken.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()


def test_without_a_file_the_latest_saved_game_is_meant():
    cli("play", "dungeon")
    cli("play", "fountain", input=typed("e"))
    assert cli("resume", input=typed("s")).stdout == "You are at (Row=1, Column=1).\n"
    assert "[2] human> move south" in cli("replay").stdout


def test_a_branch_copies_the_turns_and_names_its_parent():
    play("games/old.jsonl", [*WALK, "quit"])
    before = Path("games/old.jsonl").read_bytes()
    cli("resume", "games/old.jsonl", "--turn", 5, "--record", "new.jsonl", input=typed(*WALK[3:], "quit"))
    old, new = entries("games/old.jsonl"), entries("new.jsonl")
    assert new[0] == old[0] | {"parent": {"file": "old.jsonl", "turn": 5}}
    assert new[1:] == old[1:]
    assert Path("games/old.jsonl").read_bytes() == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ((), "the game is over: quit"),
        (("--turn", 3), "the game ended at turn 3"),
        (("--turn", 4), "there is no turn 4; this game has turns 0 to 3"),
        (("--turn", 2, "--max-turns", 2), "raise --max-turns"),
        (("--turn", 2, "--bot", "none"), "with a bot"),
        (("--turn", 2, "--record", "g.jsonl", "--force"), "choose another name"),
        (("--match", 1), "--match is for a saved run"),
    ],
)
def test_what_cannot_be_resumed_is_left_as_it_is(options, message):
    play("g.jsonl", ["look", "quit"])
    before = Path("g.jsonl").read_bytes()
    assert message in cli("resume", "g.jsonl", *options, status=2).stderr
    assert Path("g.jsonl").read_bytes() == before


@pytest.mark.parametrize("bot", ["loop:bot.txt", "chaser=loop:bot.txt"])
def test_a_replay_brings_back_no_file(bot):
    write("bot.txt", "gold\nhello\nlook")
    play("g.jsonl", ["look"], "--bot", bot)
    assert "name one with --bot" in cli("resume", "g.jsonl", status=2).stderr
    cli("resume", "g.jsonl", "--bot", bot, input=typed("look", "look"))
    assert [each["command"] for each in entries("g.jsonl")[2::2]] == ["GOLD", "HELLO", "LOOK"]


def test_another_script_starts_at_its_first_line():
    write("map.txt", WALLED_OFF)
    write("part.txt", "e\npickup")
    cli("play", "dungeon", "--map", "map.txt", "--human", "script:part.txt", "--record", "g.jsonl")
    write("part.txt", "e\nquit")
    assert cli("resume", "g.jsonl", "--human", "script:part.txt").stdout == typed("Success", "WIN")


def test_a_new_bot_or_limit_is_recorded_and_holds_from_then_on():
    play("g.jsonl", WALK[:2], "--bot", "chaser")
    cli("resume", "g.jsonl", "--bot", "random", "--max-turns", 12, input=typed(*WALK[:2]))
    cli("resume", "g.jsonl", input=typed(*WALK))
    log = entries("g.jsonl")
    assert log[5] == {"resumed": {"max_turns": 12, "players": {"human": "keyboard", "bot": "random"}}}
    assert log[-1] == {"outcome": "timeout", "turns": 12}
    cli("verify", "g.jsonl", "--players")


def test_undo_is_appended_and_the_bot_answers_as_it_did():
    play("g.jsonl", ["undo", "look", "e", "UNDO", "undo", "undo", "look", "e"])
    log = entries("g.jsonl")
    assert log[5:7] == [{"undo": 2}, {"undo": 0}]
    assert log[7:] == log[1:5]


def test_the_latest_game_may_have_been_recorded_anywhere():
    cli("play", "fountain", input=typed("s"))
    cli("play", "fountain", "--record", "g.jsonl", input=typed("e"))
    cli("resume", input=typed("e"))
    assert [entry["command"] for entry in entries("g.jsonl")[1:]] == ["move east", "move east"]
    Path("g.jsonl").unlink()
    assert "move south" in cli("replay").stdout
