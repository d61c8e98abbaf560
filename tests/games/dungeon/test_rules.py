"""Every expected value here comes from the rules as `docs/dungeon.md` gives them."""

import pytest

from simulator.games.dungeon import GAME
from tests.games.arena import GameUnderTest, facts, send


def game(*rows, win=1, bot=True):
    dungeon = GAME.maps.read("\n".join([f"win {win}", *rows]))
    return GameUnderTest(GAME, GAME.draw_setup(dungeon, 0, bot))


def mover_of(tested, line):
    send(tested, line)
    return tested.latest.seat


def test_hello_gives_the_same_number_all_game():
    alone = game("PGGE", win=2, bot=False)
    assert send(alone, "HELLO") == ["Gold to win: 2"]
    assert send(alone, "e", "pickup", "hello") == ["Gold to win: 2"]


def test_gold_is_picked_up_once_and_becomes_floor():
    alone = game("PGE", bot=False)
    assert send(alone, "GOLD") == ["Gold owned: 0"]
    assert send(alone, "PICKUP") == ["Fail. Gold owned: 0"]
    assert send(alone, "e", "GOLD") == ["Gold owned: 0"]
    assert send(alone, "PICKUP") == ["Success. Gold owned: 1"]
    assert send(alone, "PICKUP") == ["Fail. Gold owned: 1"]
    assert send(alone, "GOLD") == ["Gold owned: 1"]
    assert send(alone, "w", "LOOK")[2] == "##P.E"


def test_each_of_five_hundred_pieces_is_its_own():
    alone = game("P" + "G" * 499, "E" + "#" * 498 + "G", win=500, bot=False)
    for owned in range(1, 500):
        assert send(alone, "e", "pickup") == [f"Success. Gold owned: {owned}"]
    assert send(alone, "look")[2:4] == ["..P##", "##G##"]
    assert send(alone, "s", "pickup") == ["Success. Gold owned: 500"]


@pytest.mark.parametrize(("move", "place"), [("N", [0, 1]), ("S", [2, 1]), ("E", [1, 2]), ("W", [1, 0])])
def test_a_move_goes_one_tile_and_the_edge_blocks(move, place):
    alone = game("E..", ".P.", "..G", bot=False)
    assert send(alone, f"MOVE {move}") == ["Success"]
    assert send(alone, f"MOVE {move}") == ["Fail"]
    assert facts(alone)["human"] == place


def test_walls_spaces_and_the_end_of_a_short_row_block():
    alone = game(".#..", " PGE", ".", bot=False)
    assert [send(alone, move) for move in "nws"] == [["Fail"]] * 3


def test_look_centres_on_the_caller_and_walls_hide_nothing():
    both = game("G....", "##.E.", "P#B..", "...G.")
    assert send(both, "LOOK") == ["##G..", "####.", "##P#B", "##...", "#####"]
    assert send(both, "LOOK") == ["G....", "##.E.", "P#B..", "...G.", "#####"]


def test_a_player_hides_the_tile_beneath_and_is_seen_within_two_tiles():
    both = game("PE.GB")
    assert send(both, "look")[2] == "##PE."
    assert send(both, "w", "look")[2] == "##PE."
    assert send(both, "gold", "e", "gold", "look")[2] == "#.P.B"


def test_the_human_moves_first_and_every_command_costs_the_turn():
    both = game("PGE.B")
    commands = ["MOVE N", "HELLO", "dance", "PICKUP", "LOOK", "GOLD"]
    assert [mover_of(both, command) for command in commands] == [0, 1, 0, 1, 0, 1]


@pytest.mark.parametrize(
    ("lines", "reply", "outcome"),
    [
        ("e,pickup,e,quit", "WIN", "won"),
        ("e,pickup,e,e,pickup,w,exit", "WIN", "won"),
        ("e,e,quit", "LOSE", "quit"),
        ("e,pickup,quit", "LOSE", "quit"),
    ],
)
def test_quit_wins_only_on_an_exit_with_enough_gold(lines, reply, outcome):
    alone = game("PGEG", bot=False)
    assert send(alone, *lines.split(",")) == [reply]
    assert alone.ending.name == outcome


@pytest.mark.parametrize("lines", [["e"], ["gold", "w"]])
def test_a_move_by_either_player_onto_the_other_is_a_capture(lines):
    both = game("PBGE")
    assert send(both, *lines) == ["Success"]
    assert (both.ending.name, both.ending.epilogue) == ("caught", ("LOSE. The bot caught you.",))


def test_the_bot_can_loot():
    both = game("P.GEB")
    for command in ("w", "w", "pickup", "e"):
        send(both, "gold", command)
    assert send(both, "gold") == ["Gold owned: 0"]
    assert send(both, "quit") == ["WIN"]
    assert (both.ending.name, both.ending.epilogue) == ("looted", ("LOSE. The bot escaped with the gold.",))


def test_a_bot_that_quits_without_winning_leaves_with_its_gold():
    both = game("PGBE")
    assert send(both, "gold", "w", "gold", "pickup", "gold", "quit") == ["LOSE"]
    assert [mover_of(both, "MOVE E") for _ in range(2)] == [0, 0]
    assert send(both, "look")[2] == "..PE#"
    assert both.ending is None
    assert facts(both) == {"human": [0, 2], "bot": None, "human_gold": 0, "bot_gold": 1, "gold": []}


@pytest.mark.parametrize("line", ["n", "north", "move n", "MOVE NORTH", "  Move \t N "])
def test_every_spelling_is_one_command(line):
    assert GAME.vocabulary.spell(line) == "MOVE N"


@pytest.mark.parametrize(
    ("line", "logged"), [(" Move   up ", "Move up"), ("MOVE", "MOVE"), ("look n", "look n"), ("x" * 300, "x" * 200)]
)
def test_anything_else_is_logged_as_it_is_and_invalid(line, logged):
    alone = game("PGE", bot=False)
    assert send(alone, line) == ["Invalid command"]
    assert [move.command for move in alone.moves] == [logged]
