import pytest
from attrs import evolve

from simulator.core.errors import InputError
from simulator.core.maptools import map_tools
from tests.games.arena import DUNGEON, FOUNTAIN
from tests.support import HALL, WALLED_OFF, cli, write


def test_check_gives_the_figures():
    assert cli("map", "check", "dungeon", "small").stdout == "ok small: 19x9, 3 gold, 2 to win, 2 exits; can be won\n"


def test_check_names_pockets_and_a_walled_off_bot():
    assert cli("map", "check", "dungeon", write("two.txt", WALLED_OFF)).stdout.splitlines()[1:] == [
        "  sealed pocket at (1, 5): 6 tiles, 1 gold, 1 exit",
        "  the bot at (2, 6) is walled off from the human",
    ]


def test_check_sums_up_many_pockets_and_separate_starts():
    said = cli("map", "check", "dungeon", write("m.txt", "win 0\nE.#EB" + "#." * 12)).stdout
    assert "and 2 more sealed pockets" in said
    assert "any of 2 separate regions" in said
    assert "walled off from some of the human's starts" in said


def test_check_goes_on_past_a_map_that_fails():
    lines = cli("map", "check", "dungeon", write("poor.txt", "win 2\nG.E"), "small", status=1).stdout.splitlines()
    assert lines[0].startswith("FAILED poor.txt: too little gold")
    assert lines[1].startswith("ok small")
    assert lines[2] == "2 maps: 1 ok, 1 failed"


def test_win_goes_wherever_a_map_does():
    assert "too little gold" in cli("map", "check", "dungeon", "small", "--win", 4, status=1).stdout
    assert "\nwin 3\n" in cli("map", "show", "dungeon", "small", "--win", 3).stdout
    assert cli("map", "solve", "dungeon", "small", "--win", 3).stdout.count("PICKUP") == 3


@pytest.mark.parametrize("cavern", ["E.P.F", "arrows 1\nEAAF", "arrows 0\nEMPF"])
def test_a_cavern_that_cannot_be_won_fails(cavern):
    assert "cannot be won" in cli("map", "check", "fountain", write("c.txt", cavern), status=1).stdout
    result = cli("map", "solve", "fountain", "c.txt", status=1)
    assert (result.stdout, result.stderr) == ("", "c.txt cannot be won.\n")


def test_check_counts_rooms_that_pits_seal_off():
    assert "2 rooms sealed off by pits" in cli("map", "check", "fountain", write("c.txt", "EFP..")).stdout


def test_show_gives_a_tidy_file_with_its_fixed_starts():
    assert cli("map", "show", "dungeon", write("hall.txt", HALL.replace("win 1", "WIN: 1"))).stdout == HALL


def test_show_keeps_a_name_from_steering_the_terminal():
    assert "\x1b" not in cli("map", "show", "dungeon", write("m.txt", "name \x1b[2J\nwin 0\nE.")).stdout


@pytest.mark.parametrize(
    ("game", "name"), [(game, name) for game in (DUNGEON, FOUNTAIN) for name in game.maps.built_in]
)
def test_a_solution_wins_the_built_in_map_and_the_file_that_show_prints(game, name):
    write("copy.txt", cli("map", "show", game.name, name, "--seed", 5).stdout)
    write("script.txt", cli("map", "solve", game.name, name, "--seed", 5).stdout)
    players = ("--human", "script:script.txt", "--bot", "none", "--seed", 5)
    built_in, copy = (cli("play", game.name, "--map", map, *players).stdout for map in (name, "copy.txt"))
    assert built_in == copy
    assert built_in.endswith(("WIN\n", "You win!\n"))


@pytest.mark.parametrize("game", ["dungeon", "fountain"])
@pytest.mark.parametrize("size", ["5x5", "5x23", "13x7", "12x12"])
def test_generated_maps_are_connected_and_can_be_won(game, size):
    maps = [cli("map", "generate", game, "--size", size, "--seed", seed).stdout for seed in (0, 1, 2, 3, 0)]
    assert maps[0] == maps[-1]
    assert len({map.split("\n", 1)[1] for map in maps}) > 2
    for map in maps[:-1]:
        (line,) = cli("map", "check", game, write("new.txt", map)).stdout.splitlines()
        assert line.startswith(f"ok new.txt: {size}, ")


@pytest.mark.parametrize("seed", range(30))
def test_a_generated_dungeon_is_one_region_without_a_dead_end(seed):
    text = map_tools(DUNGEON).generate(20 + seed, 40 - seed, seed)
    assert map_tools(DUNGEON).check(DUNGEON.maps.read(text)).remarks == ()
    rows = text.splitlines()[2:]
    floor = {complex(row, at) for row, chars in enumerate(rows) for at, char in enumerate(chars) if char != "#"}
    assert min(sum(tile + step in floor for step in (1, -1, 1j, -1j)) for tile in floor) >= 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("check dungeon smal", "did you mean 'small'"),
        ("check dungen small", "did you mean 'dungeon'"),
        ("check fountain classic --win 1", "win does not apply"),
        ("show dungeon missing.txt", "no such file"),
        ("generate dungeon --size 19", "such as 12x9"),
        ("generate dungeon --size 501x9", "from 5 to 500"),
        ("generate fountain --size 2x2", "from 3 to 100"),
    ],
)
def test_bad_usage_gets_one_message(arguments, message):
    result = cli("map", *arguments.split(), status=2)
    assert message in result.stderr
    assert result.stdout == ""


def test_a_game_may_have_no_tools():
    with pytest.raises(InputError, match="dungeon has no map tools"):
        map_tools(evolve(DUNGEON, map_tools=None))
