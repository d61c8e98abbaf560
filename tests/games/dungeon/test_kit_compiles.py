"""The parts of the kit that no built-in player calls, and that no other kernel holds."""

from attrs import define, field

from simulator.compiler.kernel import Kernel
from simulator.games.dungeon.kit import START, DistanceField, Navigator, RivalBelief, Tile, shifted
from tests.games.dungeon.test_kit import Human


@define
class Questions:
    navigator: Navigator
    belief: RivalBelief
    distances: DistanceField = field(factory=DistanceField)
    cells: list[int] = field(factory=list)
    answers: tuple[int, int, int, int] = (0, 0, 0, 0)


def ask(questions):
    navigator = questions.navigator
    navigator.list_known(Tile.GOLD, questions.cells)
    questions.distances.measure_from_all(navigator, questions.cells)
    wall, gold = navigator.tile(shifted(START, -1, 2)), navigator.tile(questions.cells[0])
    questions.answers = wall, gold, questions.distances.at(START), questions.belief.likeliest()


def test_they_give_the_same_answers_compiled():
    human, kernel = Human("EG#..\nP.B..\n.....", "LOOK"), Kernel(ask, Questions, {}, "kit test")
    placed = kernel.place(Questions(human.navigator, human.belief), {})
    kernel.run(placed)
    assert placed.read("answers") == (Tile.WALL, Tile.GOLD, 2, shifted(START, 0, 1))
