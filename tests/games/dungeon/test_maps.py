from collections import Counter

import pytest

from simulator.core.errors import InputError
from simulator.games.dungeon import GAME
from simulator.games.dungeon.maps import Options

read = GAME.maps.read
GRID = "#####\n#.GE#\n#####"


def starts(text, has_bot=True, seeds=3000):
    dungeon = read(text)
    setups = [GAME.maps.setup_to_json(GAME.draw_setup(dungeon, seed, has_bot)) for seed in range(seeds)]
    return [(tuple(setup["human"]), setup["bot"] and tuple(setup["bot"])) for setup in setups]


@pytest.mark.parametrize(
    ("header", "name"),
    [
        ("name Two Rooms\nwin 1\n", "Two Rooms"),
        ("win 1\nname Two Rooms\n", "Two Rooms"),
        ("NAME: Two Rooms \r\nWin: 1\r\n", "Two Rooms"),
        ("\n\nname Two Rooms\n\nwin1\n\n", "Two Rooms"),
        ("Two Rooms\nwin 1\n", "Two Rooms"),
        ("Two Rooms\n1\n", "Two Rooms"),
        ("1\nname Two Rooms\n", "Two Rooms"),
        ("Winter Keep\nwin 1\n", "Winter Keep"),
        ("Win or Die\nwin 1\n", "Win or Die"),
        ("Nameless\nwin 1\n", "Nameless"),
        ("Egg\n1\n", "Egg"),
        ("2048\nwin 1\n", "2048"),
        ("name \nwin 1\n", ""),
        ("win 1\n", ""),
        ("1\n", ""),
    ],
)
@pytest.mark.parametrize("grid", [GRID, GRID.lower() + "\n\n\n", GRID.replace("\n", "  \r\n")])
def test_headers_as_people_write_them(header, name, grid):
    board = read(header + grid).board
    assert (board.name, board.win, board.rows) == (name, 1, ("#####", "#.GE#", "#####"))


def test_a_ragged_map_without_an_outer_wall_keeps_its_shape():
    assert read("win 0\n  .E\n....#\n .").board.rows == ("  .E", "....#", " .")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no win line"),
        ("name Empty\n#x#", "no win line"),
        ("A title\nname Other\nwin 1\n" + GRID, "line 1: no win line"),
        ("win\n" + GRID, "line 1: win is no whole number"),
        ("name A\nwin 1.5", "line 2: win is no whole number: '1.5'"),
        ("win -1\n" + GRID, "win is no whole number"),
        ("win ²\n" + GRID, "win is no whole number"),
        ("win " + "9" * 5000 + "\n" + GRID, "win is over the limit"),
        ("win 1\nwin 2\n" + GRID, "line 2: two win lines"),
        ("win 1\n\n", "no grid"),
        ("win 1\n\nPP.\n.x.", "line 4, column 2: unknown character 'x'"),
        ("win 1\n.\t.E", "line 2, column 2: unknown character '\\t'"),
        ("win 1\nP.\n.P", "line 3, column 2: two P"),
        ("win 1\nB.B", "line 2, column 3: two B"),
        ("win 1\n.GE\n\n...", "line 3: a blank line splits the grid"),
        ("win 5\n.G.", "no exit"),
        ("win 2\nG#.GE", "too little gold within reach of an exit: 1, and it takes 2"),
        ("win 1\nP.#GE", "line 2, column 1: no exit within reach of P"),
        ("win 1\nEP#GE", "line 2, column 2: too little gold"),
        ("win 0\nE", "no free tile"),
        ("win 0\n" + "E" * 501, "the limit is 500 by 500"),
        ("win 0\n" + "E\n" * 600, "limit of 500 rows"),
        ("win 0\nE\n" + "G" * 500 + "\nG", "the limit is 500"),
    ],
)
def test_a_bad_map_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize("header", ["", "win lots\n", "win 9\n"])
def test_win_supplies_or_overrides_the_line(header):
    assert read(header + GRID, Options(win=1)).board.win == 1


def test_starts_are_uniform_and_only_where_the_game_can_be_won():
    counts = Counter(starts("win 1\n.GE#..#E.#G."))
    assert set(counts) == {((0, 0), (0, 1)), ((0, 0), (0, 2)), ((0, 2), (0, 0)), ((0, 2), (0, 1))}
    assert all(abs(count - 750) < 90 for count in counts.values())


def test_the_bot_starts_in_the_humans_region():
    pairs = starts("win 0\nE.#.E.")
    assert {human[1] for human, _ in pairs} == {0, 1, 3, 4, 5}
    assert all(human != bot and (human[1] < 2) == (bot[1] < 2) for human, bot in pairs)


@pytest.mark.parametrize("text", ["win 1\n..GE..", "win 1\n.BGE.."])
def test_the_humans_start_does_not_depend_on_the_bot(text):
    assert [human for human, _ in starts(text, True, 100)] == [human for human, _ in starts(text, False, 100)]


def test_fixed_starts():
    assert set(starts("win 1\nPGE#B", seeds=20)) == {((0, 0), (0, 4))}
    assert set(starts("win 0\nEB", has_bot=False, seeds=20)) == {((0, 0), None)}


def test_the_built_in_maps_have_their_sizes():
    boards = {name: read(text).board for name, text in GAME.maps.built_in.items()}
    sizes = {name: (len(board.rows[0]), len(board.rows)) for name, board in boards.items()}
    assert sizes == {"small": (19, 9), "medium": (25, 13), "large": (50, 30)}
