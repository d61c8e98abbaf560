"""Two games that differ only in what a player has not been told give the same commands."""

import copy

import pytest

from tests.games.arena import DUNGEON, FOUNTAIN, IDLE, play, player

HALL = ["..........", ".##...#...", "....@.....", "..#....##.", ".........."]


def until_told_apart(game, one, other):
    """Both lists of commands, up to and with the first that got different words in reply."""
    for turn, (mine, theirs) in enumerate(zip(one, other, strict=False), 1):
        if game.lines(mine.reply) != game.lines(theirs.reply):
            return [[step.command for step in steps[:turn]] for steps in (one, other)]
    raise AssertionError("the games were never told apart")


@pytest.mark.parametrize("name", ["hunter", "collector", "looter", "dodger"])
@pytest.mark.parametrize("seed", range(5))
def test_a_dungeon_player_knows_neither_the_size_nor_its_place_nor_what_lies_out_of_sight(name, seed):
    hall = [row.replace("@", "B") for row in HALL]
    near = ["win 1", *hall, "#########.", "#########.", "PGE#EG...."]
    shifted = ["#" * 7 + row for row in [*hall, "#########.", "#########.", "....G.....#GE"]]
    far = ["win 1", "PGE", "#", "#", "#", *shifted, "#" * 7 + "E" + "." * 30]
    games = [play(DUNGEON, "\n".join(rows), IDLE, name, seed, max_turns=400)[1::2] for rows in (near, far)]
    one, other = until_told_apart(DUNGEON, *games)
    assert one == other
    assert len(one) > 8


def test_dodger_knows_of_its_rival_only_what_it_has_seen():
    """Both rivals are seen on one tile, and then walk out of sight by different ways."""
    hall = "\n".join(["win 1", "..........", "......B...", "....P.....", *[".........."] * 5, "G........E"])
    rivals = (["MOVE E"] * 3 + [f"MOVE {way}"] * 6 + ["MOVE W"] * 9 for way in "NS")
    one, other = until_told_apart(
        DUNGEON, *(play(DUNGEON, hall, "dodger", rival, max_turns=400)[::2] for rival in rivals)
    )
    assert one == other
    assert len(one) > 8


@pytest.mark.parametrize("name", ["collector", "dodger"])
def test_the_gold_to_win_is_unknown_until_asked_for(name):
    games = [play(DUNGEON, f"win {win}\nPG.E.G", name) for win in (0, 2)]
    one, other = until_told_apart(DUNGEON, *games)
    assert one == other
    assert one[-1] == "HELLO"


def test_explorer_knows_only_what_it_has_sensed():
    caverns = "E.....\n......\n......\n..P...\n.....A\nF....M", "E.....\n......\n......\n......\nM...P.\nA....F"
    one, other = until_told_apart(FOUNTAIN, *(play(FOUNTAIN, cavern, "explorer") for cavern in caverns))
    assert one == other
    assert len(one) > 2


@pytest.mark.parametrize(
    ("game", "name"),
    [*((DUNGEON, name) for name in ("hunter", "collector", "looter", "dodger")), (FOUNTAIN, "explorer")],
)
def test_acting_changes_nothing(game, name):
    bot = player(game, name)
    play(game, "large", bot, seed=3, max_turns=9)
    before = copy.deepcopy(bot)
    bot.act()
    assert bot == before
