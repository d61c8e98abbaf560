import json
import subprocess

import pytest

from tests.support import HALL, cli, started, typed, write


@pytest.fixture
def game():
    write("hall.txt", HALL)
    write("bot.txt", "w\nhello")
    options = ("--map", "hall.txt", "--seed", 3, "--bot", "loop:bot.txt", "--record", "g.jsonl")
    cli("play", "dungeon", *options, input=typed("e", "s", "undo", "pickup", "\x1b[2J", "quit"))
    return "g.jsonl"


def test_the_transcript_follows_the_surviving_line_and_keeps_text_as_text(game):
    assert cli("replay", game).stdout == typed(
        "Dungeon of Doom, Hall: keyboard against loop:bot.txt, seed 3",
        *("[1] human> MOVE E", "Success", "[2] bot> MOVE W", "Success"),
        *("[3] human> PICKUP", "Success. Gold owned: 1", "[4] bot> HELLO", "Gold to win: 1"),
        *("[5] human> \\x1b[2J", "Invalid command", "[6] bot> MOVE W", "Success", "[7] human> QUIT", "LOSE"),
        "Outcome: quit (human gave up) after 7 turns, with 1 undo",
    )


def test_a_seat_sees_only_its_own_turns(game):
    assert cli("replay", game, "--as", "BOT", "--turn", 4).stdout == typed(
        "> MOVE W", "Success", "> HELLO", "Gold to win: 1"
    )


def test_seeking_to_the_start_the_end_and_past_it(game):
    def state(*options):
        return json.loads(cli("replay", game, "--json", *options).stdout)

    start = {"human": [1, 1], "bot": [2, 7], "human_gold": 0, "bot_gold": 0, "gold": [[1, 2]]}
    assert state("--turn", 0) == {"game": "dungeon", "turn": 0, "outcome": None, "to_move": "human", **start}
    end = {"human": [1, 2], "bot": [2, 5], "human_gold": 1, "bot_gold": 0, "gold": []}
    assert state() == state("--turn", 7) == {"game": "dungeon", "turn": 7, "outcome": "quit", "to_move": None, **end}
    assert "there is no turn 8; this game has turns 0 to 7" in cli("replay", game, "--turn", 8, status=2).stderr


@pytest.mark.parametrize("form", [(), ("--json",)])
def test_nothing_shown_to_a_seat_changes_with_hidden_facts(form):
    write("a.txt", "name One\nwin 1\nP....#B\nE..G.#.")
    write("b.txt", "name Other\nwin 2\n#########\n##P....G.B\n##E..G")
    write("leave.txt", "gold\nquit")
    shown = []
    for number, (map, bot) in enumerate([("a.txt", "chaser"), ("b.txt", "script:leave.txt"), ("b.txt", "none")]):
        options = ("--map", map, "--bot", bot, "--seed", number, "--record", f"{number}.jsonl")
        live = cli("play", "dungeon", *options, input=typed("look", "s", "look", "gold", "quit")).stdout
        shown.append((live, cli("replay", f"{number}.jsonl", "--as", "human", *form).stdout))
    assert shown[0] == shown[1] == shown[2]
    assert "##P.." in shown[0][1]


def test_replay_into_head_ends_quietly():
    write("look.txt", "look")
    cli("play", "dungeon", "--bot", "none", "--human", "loop:look.txt", "--record", "g.jsonl")
    with started("replay", "g.jsonl", stdout=subprocess.PIPE, stderr=subprocess.PIPE) as replay:
        assert replay.stdout.readline().startswith(b"Dungeon of Doom")
        replay.stdout.close()
        assert (replay.stderr.read(), replay.wait()) == (b"", 0)
