"""The dodger's look ahead: what the best next three turns cost, for each way to begin them."""

from attrs import define, field

from simulator.games.dungeon.kit import (
    DIRECTIONS,
    TURNS_AHEAD,
    DistanceField,
    Floats,
    Navigator,
    Position,
    RivalBelief,
    RivalForecast,
    beside,
    floats,
    neighbours,
    shifted,
)

WAYPOINT_STEPS = 5
FARTHEST = WAYPOINT_STEPS + TURNS_AHEAD + 1
DISCOUNT = 0.65  # of a turn's cost against that of the turn before
UNSEEN_COST = 0.4  # of a step that may meet a wall
NEAR_MISS = 0.3  # what ending beside the rival counts for, against being caught
IMPOSSIBLE = 1e9
SIDE = 2 * TURNS_AHEAD + 1
STAY = Position(0, 0)


@define
class EscapePlan:
    """A turn costs its chance of being caught times the caution, and a third of the steps left to the waypoint."""

    forecast: RivalForecast = field(factory=RivalForecast)
    to_waypoint: DistanceField = field(factory=DistanceField)
    # Of being at an offset from the player after a turn, with the best that can be done from there.
    costs: Floats = field(factory=lambda: floats(TURNS_AHEAD * SIDE * SIDE), repr=False)

    def cost(self, offset: Position, turn: int = 1) -> float:
        return self.costs[_index(offset, turn)]

    def work_out(self, navigator: Navigator, belief: RivalBelief, waypoint: int, caution: float) -> None:
        self.forecast.predict(belief, navigator)
        self.to_waypoint.measure(navigator, waypoint, FARTHEST - 1)
        for turn in range(TURNS_AHEAD, 0, -1):
            for row in range(-turn, turn + 1):
                for column in range(abs(row) - turn, turn - abs(row) + 1):
                    offset = Position(row, column)
                    self.costs[_index(offset, turn)] = self._cost_from(navigator, offset, turn, caution)

    def _cost_from(self, navigator: Navigator, offset: Position, turn: int, caution: float) -> float:
        cell = shifted(navigator.here, offset.row, offset.column)
        if navigator.is_wall(cell):
            return IMPOSSIBLE
        cost = caution * self.forecast.chance(cell, turn) + min(self.to_waypoint.at(cell), FARTHEST) / TURNS_AHEAD
        if not navigator.is_open(cell):
            cost += UNSEEN_COST
        if turn == TURNS_AHEAD:
            for side in neighbours(cell):
                cost += NEAR_MISS * caution * self.forecast.chance(side, turn)
            return cost
        onward = self.cost(offset, turn + 1)
        for direction in DIRECTIONS:
            collision = caution * self.forecast.chance(beside(cell, direction), turn)
            onward = min(onward, collision + self.cost(offset.toward(direction), turn + 1))
        return cost + DISCOUNT * onward


def _index(offset: Position, turn: int) -> int:
    return ((turn - 1) * SIDE + offset.row + TURNS_AHEAD) * SIDE + offset.column + TURNS_AHEAD
