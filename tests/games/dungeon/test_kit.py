import ast
import inspect
import runpy
from pathlib import Path

import pytest

from simulator.core.registry import player_class
from simulator.games.dungeon import kit
from simulator.games.dungeon.kit import START, Navigator, Position, Tile, position_of, shifted
from tests.games.arena import AWKWARD, DUNGEON, IDLE, GameUnderTest, outcomes, read, rubble, send

EXAMPLE = Path(__file__).parents[3] / "docs" / "examples" / "gatherer.py"
HALL = "G.#..\n..#.E\n..P..\n.###G\n....."


class Human:
    """Sends commands, and lets the kit hear the replies. The bot, if there is one, only sends `HELLO`."""

    def __init__(self, rows, *commands, pursues=True):
        self.game = GameUnderTest(DUNGEON, DUNGEON.draw_setup(read(DUNGEON, f"win 1\n{rows}"), 0, "B" in rows))
        self.navigator, self.belief = Navigator(), kit.RivalBelief(pursues)
        self.navigator.begin(0)
        self.send(*commands)

    def send(self, *commands):
        for command in commands:
            send(self.game, command)
            self.navigator.hear(kit.as_event(command), self.game.latest.reply)
            self.belief.update(self.navigator)
            if self.game.state.seat:
                send(self.game, *IDLE)

    def walk(self):
        commands = []
        while self.navigator.route.length:
            commands.append(kit.as_text(self.navigator.next_step()))
            self.send(commands[-1])
        return "".join(command[-1] for command in commands)


def at(row, column):
    return shifted(START, row, column)


def test_it_remembers_what_was_seen_and_nothing_else():
    navigator = Human(HALL, "LOOK", "w", "s", "n").navigator
    rows = ["".join(".#GE?"[navigator.tile(at(row, column))] for column in range(-3, 3)) for row in range(-2, 4)]
    assert rows == ["?G.#..", "?..#.E", "?.....", "?.###G", "?.....", "??????"]
    assert position_of(navigator.here) == Position(-1, -1)


def test_it_learns_a_wall_by_walking_into_it():
    navigator = Human(HALL, "n").navigator
    assert (navigator.here, navigator.tile(at(-1, 0)), navigator.is_wall(at(1, 0))) == (START, Tile.WALL, False)


def test_it_gathers_and_knows_when_it_can_leave():
    human, cells = Human(HALL, "LOOK"), [1, 2, 3]
    navigator = human.navigator
    navigator.list_known(Tile.GOLD, cells)
    assert cells == [at(-2, -2), at(1, 2)]
    assert navigator.head_for_nearest(Tile.GOLD)
    assert (human.walk(), navigator.is_on_gold) == ("EES", True)
    human.send("PICKUP")
    assert (navigator.gold, navigator.gold_known, navigator.tile(navigator.here)) == (1, 1, Tile.FLOOR)
    assert not navigator.head_for_nearest(Tile.EXIT, 1)
    assert navigator.head_for_nearest(Tile.EXIT)
    assert (human.walk(), navigator.can_leave) == ("NN", False)
    human.send("HELLO")
    assert navigator.can_leave


def test_a_route_keeps_out_of_the_zone_to_avoid():
    human = Human("#####\n#..G#\n#P#.#\n#..E#\n#####", "LOOK")
    human.navigator.avoid = kit.AvoidZone(at(-1, 1))
    assert human.navigator.head_for_cell(at(-1, 2))
    assert human.walk() == "SEENN"


@pytest.mark.parametrize("cell", [kit.NOWHERE, at(-1, 0), at(400, 400)])
def test_there_is_no_route_to_a_wall_or_far_into_the_unknown(cell):
    assert not Human(HALL, "LOOK").navigator.head_for_cell(cell)


def test_a_route_without_steps_says_so():
    with pytest.raises(IndexError, match="the route has no such step"):
        Navigator().route.step(0)


def test_a_route_may_be_long():
    human = Human("P" + "." * 70 + "GE", *["LOOK", "e"] * 70)
    assert human.navigator.head_for_cell(START)
    assert human.walk() == "W" * 70


def test_distances_go_round_walls_from_the_nearest_origin():
    navigator, field = Human(HALL, "LOOK").navigator, kit.DistanceField()
    field.measure(navigator, START)
    assert [field.at(cell) for cell in (START, at(2, 0), at(-1, 0), at(3, 0))] == [0, 6, kit.FAR, kit.FAR]
    field.measure_from_all(navigator, [at(-2, -2), at(1, 2), at(1, 2)], 3)
    assert [field.at(cell) for cell in (START, at(0, -1), at(2, 0), at(2, -1))] == [3, 3, 3, kit.FAR]
    field.measure(navigator, navigator.last_rival)
    assert field.at(START) == field.at(kit.NOWHERE) == kit.FAR


def test_it_remembers_the_rival():
    human = Human("GE...\nP.B..", "LOOK")
    assert (human.navigator.rival, human.navigator.turns_since_rival) == (at(0, 2), 0)
    human.send("n", "HELLO")
    navigator = human.navigator
    assert (navigator.rival, navigator.last_rival, navigator.turns_since_rival) == (kit.NOWHERE, at(0, 2), 2)


def test_a_seen_rival_is_within_one_step_and_in_no_wall():
    belief = Human("GE#..\nP.B..\n.....", "LOOK").belief
    chances = [belief.chance(cell) for cell in (at(0, 2), *kit.neighbours(at(0, 2)))]
    assert sum(chances) == pytest.approx(1) == belief.chance_within(at(0, 2), 1)
    assert [chance > 0 for chance in chances] == [True, False, True, True, True]
    assert belief.likeliest() == at(0, 1)
    assert belief.chance(at(16, 1)) == 0


def test_a_rival_that_does_not_pursue_goes_any_way():
    belief = Human("GE...\nP.B..\n.....", "LOOK", pursues=False).belief
    assert len({belief.chance(cell) for cell in kit.neighbours(at(0, 2))}) == 1


def test_an_empty_look_moves_the_belief_out_of_sight():
    human = Human("GE......\n...P.B..", "LOOK", "w", "LOOK")
    assert human.belief.chance_within(human.navigator.here, 1) == 0
    assert human.belief.chance_within(human.navigator.here, 7) == pytest.approx(1, abs=0.05)


def test_a_forecast_lets_the_rival_take_a_step_a_turn():
    human, forecast = Human("GE...\nP....\n.....\n..B..", "LOOK"), kit.RivalForecast()
    forecast.predict(human.belief, human.navigator)
    assert [forecast.chance(START, turns) > 0 for turns in (1, 2, 3)] == [False, False, True]


@pytest.mark.parametrize("rows", ["small", AWKWARD["gold and an exit behind glass"], AWKWARD["win 0"], rubble(3)])
def test_the_example_wins_alone(rows):
    gatherer = runpy.run_path(str(EXAMPLE))["Gatherer"]()
    assert outcomes(DUNGEON, rows, gatherer, matches=10, compiled=False) == {"won": 10}


def test_the_built_in_players_use_only_what_the_kit_exports():
    folder = Path(inspect.getfile(player_class("dungeon", "dodger"))).parent
    for node in (node for file in folder.glob("*.py") for node in ast.parse(file.read_text("utf-8")).body):
        if isinstance(node, ast.ImportFrom) and not node.module.startswith(("attrs", "simulator.games.dungeon.bots")):
            assert node.module == kit.__name__
            assert {alias.name for alias in node.names} <= set(kit.__all__)
