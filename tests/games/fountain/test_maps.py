from collections import Counter

import pytest

from simulator.core.errors import InputError
from simulator.games.fountain import GAME

read = GAME.maps.read


def drawn(name, seed):
    return GAME.maps.setup_to_json(GAME.draw_setup(GAME.maps.built_in[name], seed, False))


def has_safe_way(rows):
    reached = [(0, 0)]
    for row, column in reached:
        for room in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if 0 <= min(room) <= max(room) < len(rows) and rows[room[0]][room[1]] in ".F" and room not in reached:
                reached.append(room)
    return any(rows[row][column] == "F" for row, column in reached)


def test_classic():
    cavern = read(GAME.maps.built_in["classic"])
    assert (cavern.rows, cavern.arrows) == (("E.F.", "....", "....", "...."), 0)


@pytest.mark.parametrize(
    ("name", "side", "hazards"), [("small", 4, (1, 1, 1)), ("medium", 6, (2, 1, 2)), ("large", 8, (4, 2, 3))]
)
def test_drawn_layouts(name, side, hazards):
    places = Counter()
    for seed in range(1000):
        setup = drawn(name, seed)
        rows, rooms = setup["rows"], "".join(setup["rows"])
        assert (len(rows), len(rooms), setup["arrows"]) == (side, side * side, 5)
        assert tuple(map(rooms.count, "FPMA")) == (1, *hazards)
        assert (rows[0][:2], rows[1][:2]) == ("E.", "..")
        assert has_safe_way(rows)
        places.update((char, room) for room, char in enumerate(rooms) if char in "FPMA")
    assert len(places) == 4 * (side * side - 4)  # everything turns up everywhere outside the corner


@pytest.mark.parametrize(
    ("text", "name", "arrows"),
    [
        ("E.\nPF", "", 0),
        ("name Deep\r\n\r\n  e.  \r\n  mf\r\n\r\n", "Deep", 5),
        ("E.\nAF", "", 5),
        ("Arrows: 2\nNAME Deep\nE.\n.F", "Deep", 2),
        ("arrows0\nE.\nAF", "", 0),
    ],
)
def test_files_as_people_write_them(text, name, arrows):
    cavern = read(text)
    assert (cavern.name, cavern.arrows, cavern.rows[0]) == (name, arrows, "E.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name Nothing", "no grid"),
        ("Deep\nEF", "line 1, column 1: unknown character 'D'"),
        ("arrows many\nEF", "line 1: arrows is no whole number"),
        ("E..\nF.", "line 2, column 3: a cavern must be a full rectangle"),
        ("E F", "column 2: unknown character ' '"),
        ("EFE", "column 3: two E"),
        ("EF\nF.", "line 2, column 1: two F"),
        ("E.", "no Fountain"),
        (".F", "no entrance"),
        ("EF" + "." * 99, "the limit is 100 by 100"),
        ("EF" + "M" * 61, "limit of 60 maelstroms"),
        ("EF" + "A" * 61, "limit of 60 amaroks"),
    ],
)
def test_a_bad_cavern_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert message in str(refusal.value)


def test_a_cavern_that_cannot_be_won_still_loads():
    assert read("EPF").setup.pit_count == 1
