"""What holds for every registered game. `simulator.testing` gives a plug-in's author the same tests."""

import pytest
from hypothesis import given

from simulator.core.registry import find_game, game_names
from simulator.testing.inherited import TESTS, histories


@pytest.mark.parametrize("test", TESTS, ids=lambda test: test.__name__)
@pytest.mark.parametrize("name", game_names())
def test_inherited(name, test):
    test(find_game(name))


@given(histories(find_game("dungeon")))
def test_dungeon_gold_is_conserved_and_nobody_stands_in_a_wall(history):
    setup = history[0].timeline.setup
    for match in history:
        facts = match.game.describe(setup, match.timeline.state)
        assert facts["human_gold"] + facts["bot_gold"] + len(facts["gold"]) == "".join(setup.board.rows).count("G")
        assert all(
            setup.board.rows[row][column] in ".GE" for row, column in filter(None, [facts["human"], facts["bot"]])
        )
