"""Where the rival may be, from where it was last seen and where it has not been seen since.

The rival is taken to be like any player that sees only by looking. It wanders, and stops to look now and then. If a
look shows the player, it walks to that tile and looks again.
"""

from attrs import define, field

from simulator.core.buffers import scratch
from simulator.games.dungeon.kit.cells import NOWHERE, are_in_sight, neighbours, position_of, steps_between
from simulator.games.dungeon.kit.guesses import RANGE, Guesses
from simulator.games.dungeon.kit.memory import Memory

TURNS_AHEAD = 3
_LOOKS = 0.25  # the chance that a wandering rival spends a turn on a look
_LOOKS_ON_THE_WAY, _LOOKS_AT_TARGET = 0.1, 0.85
_SURPRISE = 0.02  # that a rival which is seen is doing what no guess foresaw
_HAS_SEEN = 0.3  # that such a rival has seen the player
_NEGLIGIBLE = 0.025  # a guess that is less likely is dropped, which is most of what decides the speed


@define
class RivalBelief:
    """Chances for the moment of the player's next command. What they lack of 1 is that the rival is not nearby."""

    pursues: bool = True  # else the rival is taken to wander, whatever it sees
    guesses: Guesses = field(factory=Guesses)
    heard: Guesses = field(factory=scratch(Guesses), eq=False, repr=False)  # before the rival's turn

    def begin(self) -> None:
        self.guesses.clear()

    def update(self, memory: Memory) -> None:
        """Once a turn, after the memory has heard the reply."""
        if memory.rival != NOWHERE:
            self._keep_those_at(memory.rival, memory.here if self.pursues else NOWHERE)
        elif self.guesses.count:
            self._drop_disproved(memory)
        else:
            return
        self.play_turn(memory, self.heard, self.guesses, RANGE - 1)

    def chance(self, cell: int) -> float:
        return self.guesses.chance(cell)

    def chance_within(self, cell: int, steps: int) -> float:
        """As if there were no walls between."""
        guesses, total = self.guesses, 0.0
        for number in range(1, guesses.count + 1):
            total += guesses.chances[number] * (steps_between(guesses.cells[number], cell) <= steps)
        return total

    def likeliest(self) -> int:
        """A cell, or `NOWHERE`."""
        best = NOWHERE
        for number in range(1, self.guesses.count + 1):
            if self.chance(self.guesses.cells[number]) > self.chance(best):
                best = self.guesses.cells[number]
        return best

    def play_turn(self, memory: Memory, before: Guesses, after: Guesses, within: int) -> None:
        """One turn of the rival, for the guesses within so many steps of the player."""
        after.clear()
        for number in range(1, before.count + 1):
            cell, target, chance = before.cells[number], before.targets[number], before.chances[number]
            if chance >= _NEGLIGIBLE and steps_between(cell, memory.here) <= within:
                looks = _LOOKS if target == NOWHERE else _LOOKS_AT_TARGET if target == cell else _LOOKS_ON_THE_WAY
                takes_up_chase = self.pursues and are_in_sight(cell, memory.here)
                after.add(cell, memory.here if takes_up_chase else NOWHERE, chance * looks)
                _add_steps(memory, after, cell, NOWHERE if target == cell else target, chance * (1 - looks))

    def _keep_those_at(self, cell: int, fresh_target: int) -> None:
        guesses, heard, total = self.guesses, self.heard, self.chance(cell) + _SURPRISE
        heard.clear()
        heard.add(cell, NOWHERE, _SURPRISE * (1 - _HAS_SEEN) / total)
        heard.add(cell, fresh_target, _SURPRISE * _HAS_SEEN / total)
        for number in range(1, guesses.count + 1):
            if guesses.cells[number] == cell:
                heard.add(cell, guesses.targets[number], guesses.chances[number] / total)

    def _drop_disproved(self, memory: Memory) -> None:
        guesses, left = self.guesses, 1.0
        for number in range(1, guesses.count + 1):
            cell = guesses.cells[number]
            if cell == memory.here or (memory.has_just_looked and are_in_sight(cell, memory.here)):
                left -= guesses.chances[number]
                guesses.chances[number] = 0.0
        self.heard.clear()
        for number in range(1, guesses.count + 1):
            self.heard.add(
                guesses.cells[number], guesses.targets[number], guesses.chances[number] / max(left, _SURPRISE)
            )


@define
class RivalForecast:
    """A belief, played on for `TURNS_AHEAD` more turns of the rival, in the cells that the player can reach by then."""

    turns: tuple[Guesses, ...] = field(factory=lambda: tuple(Guesses() for _ in range(TURNS_AHEAD)), repr=False)

    def predict(self, belief: RivalBelief, memory: Memory) -> None:
        before = belief.guesses
        for turn, after in enumerate(self.turns):
            belief.play_turn(memory, before, after, 2 * TURNS_AHEAD - turn)
            before = after

    def chance(self, cell: int, turns: int) -> float:
        """After 1 to `TURNS_AHEAD` turns."""
        return self.turns[turns - 1].chance(cell)


def _add_steps(memory: Memory, guesses: Guesses, cell: int, target: int, chance: float) -> None:
    """Share the chance among the steps toward the target, or among all steps if walls bar those."""
    start, end, sides = position_of(cell), position_of(target), neighbours(cell)
    is_nearer = (end.row < start.row, end.row > start.row, end.column > start.column, end.column < start.column)
    steps = nearer_steps = 0
    for direction in range(len(sides)):
        is_open = not memory.is_wall(sides[direction])
        steps += is_open
        nearer_steps += is_open & is_nearer[direction]
    has_way = target != NOWHERE and nearer_steps > 0
    share = chance / max(nearer_steps if has_way else steps, 1)
    for direction in range(len(sides)):
        if not memory.is_wall(sides[direction]) and (is_nearer[direction] or not has_way):
            guesses.add(sides[direction], target, share)
