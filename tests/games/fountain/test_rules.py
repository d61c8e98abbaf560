"""Every expected value here comes from the rules as `docs/fountain.md` gives them."""

import pytest

from simulator.games.fountain import GAME
from tests.games.arena import GameUnderTest, facts, send

LIGHT = "You see light in this room coming from outside the cavern. This is the entrance."
DRIPPING = "You hear water dripping. The Fountain of Objects is here."
RUSHING = "You hear rushing waters. The Fountain of Objects is flowing."
DRAFT = "You feel a draft: a pit is near."
ROAR = "You hear a low roar: a maelstrom is near."
SMELL = "You smell something foul: an amarok is near."
SWEPT = "A maelstrom sweeps you away."
WIN = ["You step into the daylight, and the Fountain of Objects flows behind you.", "You win!"]


def game(*rows):
    return GameUnderTest(GAME, GAME.maps.read("\n".join(rows)).setup)


def at(row, column):
    return f"You are at (Row={row}, Column={column})."


def test_the_opening_lines():
    assert GAME.lines(game("E.F", "...").opening) == ["The cavern has 2 rows and 3 columns.", at(0, 0), LIGHT]
    assert GAME.lines(game("PMA.", ".E.F", "P..A").opening) == [
        "The cavern has 3 rows and 4 columns.",
        "Somewhere in the dark: pits 2, maelstroms 1, amaroks 2.",
        *(at(1, 1), LIGHT, DRAFT, ROAR, SMELL, "Arrows left: 5"),
    ]


def test_the_fountain_and_the_way_home():
    cavern = game("E.F")
    assert send(cavern, "enable fountain") == ["The Fountain of Objects is not in this room.", at(0, 0), LIGHT]
    assert send(cavern, "e", "disable fountain") == ["The Fountain of Objects is not in this room.", at(0, 1)]
    assert send(cavern, "e") == [at(0, 2), DRIPPING]
    assert send(cavern, "disable fountain") == ["The Fountain is already disabled.", at(0, 2), DRIPPING]
    assert send(cavern, "enable fountain") == ["You enable the Fountain of Objects.", at(0, 2), RUSHING]
    assert send(cavern, "enable fountain") == ["The Fountain is already enabled.", at(0, 2), RUSHING]
    assert send(cavern, "disable fountain") == ["You disable the Fountain of Objects.", at(0, 2), DRIPPING]
    assert send(cavern, "w", "w") == [at(0, 0), LIGHT]
    assert send(cavern, "e", "e", "enable fountain", "w", "w") == WIN
    assert cavern.ending.name == "won"


@pytest.mark.parametrize(("way", "room"), [("north", (0, 1)), ("south", (2, 1)), ("east", (1, 2)), ("west", (1, 0))])
def test_moves_and_walls(way, room):
    cavern = game("F..", ".E.", "...")
    assert send(cavern, f"move {way}") == [at(*room)]
    assert send(cavern, f"move {way}") == ["A wall blocks the way.", at(*room)]


def test_an_invalid_command_is_followed_by_the_room():
    assert send(game("EF"), "jump") == ["Invalid command", at(0, 0), LIGHT]


@pytest.mark.parametrize(
    ("row", "line", "words", "outcome"),
    [
        ("EPF", "e", "You fall into a pit.", "pit"),
        ("EAF", "e", "An amarok is upon you.", "amarok"),
        ("E.F", "exit", "You give up the search.", "quit"),
    ],
)
def test_the_ways_to_lose(row, line, words, outcome):
    cavern = game(row)
    assert send(cavern, line) == [words, "You lose."]
    assert cavern.ending.name == outcome


@pytest.mark.parametrize(("hazard", "sense"), [("P", DRAFT), ("M", ROAR), ("A", SMELL)])
@pytest.mark.parametrize("margin", [0, 7])
def test_a_hazard_is_sensed_from_the_eight_rooms_around_only(hazard, sense, margin):
    for row in range(5):
        for column in range(5):
            rows = [list(each) for each in [".....F", *["......"] * 4]]
            rows[row][column], rows[2][2] = hazard, "E"
            cavern = game(*["." * (6 + margin)] * margin, *("." * margin + "".join(each) for each in rows))
            assert (sense in GAME.lines(cavern.opening)) == (max(abs(row - 2), abs(column - 2)) == 1)


def test_a_maelstrom_moves_one_south_and_two_west_and_the_player_one_north_and_two_east():
    cavern = game("......", "..EM..", "F.....")
    assert send(cavern, "e") == [SWEPT, at(0, 5), "Arrows left: 5"]
    assert facts(cavern)["maelstroms"] == [[2, 1]]


def test_each_stops_at_the_edge_on_each_axis():
    cavern = game("EM.", "..F")
    assert send(cavern, "e")[:2] == [SWEPT, at(0, 2)]
    assert facts(cavern)["maelstroms"] == [[1, 0]]


def test_blown_into_a_pit():
    assert send(game("E..P", ".M..", "F..A"), "e", "s") == [SWEPT, "You fall into a pit.", "You lose."]


def test_a_chain_of_maelstroms():
    cavern = game(".....F", "...M..", "EM....")
    assert send(cavern, "e")[:4] == [SWEPT, SWEPT, at(0, 5), DRIPPING]
    assert facts(cavern)["maelstroms"] == [[2, 1], [2, 0]]


def test_a_maelstrom_acts_once_a_turn_and_is_not_heard_from_its_own_room():
    cavern = game("M", "E", "F")
    assert send(cavern, "n")[:2] == [SWEPT, at(0, 0)]
    assert send(cavern, "s")[:2] == [SWEPT, at(0, 0)]
    assert send(cavern, "s", "s")[:2] == [SWEPT, at(1, 0)]
    corner = game("F.", "..", ".E", "M.")
    assert send(corner, "s", "w")[:2] == [SWEPT, at(2, 1)]
    narrow = game("EFM")
    assert send(narrow, "e", "e") == [SWEPT, at(0, 2), "Arrows left: 5"]


def test_a_maelstrom_can_sweep_the_player_home():
    assert send(game("..E", "M.F"), "s", "enable fountain", "w", "w") == [SWEPT, *WIN]


def test_a_maelstrom_on_the_entrance_comes_before_the_win():
    cavern = game("..M.F", "E....")
    send(cavern, "n", "e", "e", "enable fountain", "s", "w", "w", "w")
    assert send(cavern, "w")[:2] == [SWEPT, at(0, 2)]


@pytest.mark.parametrize(("hazard", "words"), [("P", "You fall into a pit."), ("A", "An amarok is upon you.")])
def test_a_pit_or_an_amarok_comes_before_a_maelstrom_in_its_room(hazard, words):
    cavern = game(".EM.F", f"{hazard}....")
    assert send(cavern, "e", "s", "w", "w", "w", "w") == [words, "You lose."]


def test_of_two_maelstroms_in_a_room_the_first_drawn_acts():
    cavern = game("..M.F..", "M..E...", ".......")
    send(cavern, "n", "w")
    assert facts(cavern)["maelstroms"] == [[1, 0], [1, 0]]
    send(cavern, "s", "w", "w", "w", "w")
    assert facts(cavern)["maelstroms"] == [[2, 0], [1, 0]]


def test_arrows():
    cavern = game("arrows 4", ".M.", "AEP", ".F.", ".A.")
    assert send(cavern, "shoot north") == [
        "Your arrow kills a maelstrom.",
        at(1, 1),
        LIGHT,
        DRAFT,
        SMELL,
        "Arrows left: 3",
    ]
    assert send(cavern, "shoot w") == ["Your arrow kills an amarok.", at(1, 1), LIGHT, DRAFT, "Arrows left: 2"]
    assert send(cavern, "shoot south")[0] == "Your arrow hits nothing."
    assert send(cavern, "w", "shoot west") == ["Your arrow hits nothing.", at(1, 0), "Arrows left: 0"]
    assert send(cavern, "e", "s", "shoot s") == [
        "You have no arrows.",
        at(2, 1),
        DRIPPING,
        DRAFT,
        SMELL,
        "Arrows left: 0",
    ]


def test_an_arrow_kills_all_in_the_room():
    mixed = game(".EM.F", "A....")
    assert send(mixed, "e", "s", "w", "w", "w", "shoot w")[:2] == [
        "Your arrow kills a maelstrom.",
        "Your arrow kills an amarok.",
    ]
    native_copies = game(".EM.F", "M....")
    assert send(native_copies, "e", "s", "w", "w", "w", "shoot w")[:2] == ["Your arrow kills a maelstrom.", at(1, 1)]
    assert facts(native_copies)["maelstroms"] == []


def test_a_game_that_began_without_arrows_does_not_count_them():
    assert send(game("EF"), "shoot east") == ["You have no arrows.", at(0, 0), LIGHT]


def test_sixty_monsters_of_each_kind_keep_their_own_rooms():
    cavern = game("arrows 200", "M" * 60 + ".", "E" + "." * 59 + "F", "A" * 60 + ".")
    for column in range(60):
        assert send(cavern, "shoot n")[0] == "Your arrow kills a maelstrom."
        assert send(cavern, "shoot s")[0] == "Your arrow kills an amarok."
        assert facts(cavern)["amaroks"] == [[2, left] for left in range(column + 1, 60)]
        send(cavern, "e")
