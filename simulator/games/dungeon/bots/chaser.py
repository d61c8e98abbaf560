"""A bot without a map."""

from attrs import define, field

from simulator.games.dungeon.kit import LOOK, Answer, Direction, Event, Kind, Position, Reply, draw

MOVES_PER_LOOK = 3


@define
class Chaser:
    """Keeps no map: looks at least every fourth turn, closes in on a rival that it saw, else wanders."""

    seed: int = field(init=False, default=0)
    turns: int = field(init=False, default=0)
    moves_left: int = field(init=False, default=0)  # until the next LOOK
    heading: Direction = field(init=False, default=Direction.NORTH)
    # The way to where the rival was seen. Both are 0 when there is nobody to chase.
    rows_to_go: int = field(init=False, default=0)
    columns_to_go: int = field(init=False, default=0)

    def begin(self, seed: int, opening: Reply) -> None:
        self.seed, self.turns, self.moves_left = seed, 0, 0
        self.rows_to_go = self.columns_to_go = 0

    def act(self) -> Event:
        return Event(Kind.MOVE, self.heading) if self.moves_left > 0 else LOOK

    def hear(self, event: Event, reply: Reply) -> None:
        self.turns += 1
        self.moves_left -= 1
        if reply.sight is not None:
            rival = reply.sight.rival
            self.rows_to_go = 0 if rival is None else rival.row
            self.columns_to_go = 0 if rival is None else rival.column
            self.moves_left = MOVES_PER_LOOK
            self._choose_heading()
        elif reply.answer == Answer.FAIL:
            self.rows_to_go = self.columns_to_go = 0  # a wall is in the way, so try somewhere else
            self._choose_heading()
        elif event.kind == Kind.MOVE and self._is_chasing():
            step = Position(0, 0).toward(event.direction)
            self.rows_to_go -= step.row
            self.columns_to_go -= step.column
            if self._is_chasing():
                self._choose_heading()
            else:
                self.moves_left = 0  # the rival has moved on

    def _is_chasing(self) -> bool:
        return self.rows_to_go != 0 or self.columns_to_go != 0

    def _choose_heading(self) -> None:
        if not self._is_chasing():
            self.heading = Direction(draw(self.seed, self.turns, 4))
        elif abs(self.rows_to_go) >= abs(self.columns_to_go):
            self.heading = Direction.SOUTH if self.rows_to_go > 0 else Direction.NORTH
        else:
            self.heading = Direction.EAST if self.columns_to_go > 0 else Direction.WEST
