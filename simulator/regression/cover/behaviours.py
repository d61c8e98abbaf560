"""What a turn shows of the rules. A behaviour is an action in one circumstance, and both are written in words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from simulator.core.game import SEATS, AnyGame, GameState, Json
from simulator.core.grid import DIRECTIONS, Position
from simulator.regression.cover.facts import amount, comparisons, is_position, magnitude, value_facts
from simulator.regression.cover.terrain import Terrain, drawn_tiles, is_on_the_map, offset, tile_name

ALWAYS = ""  # the circumstance of an action by itself
PICTURE = "a picture"
FAR = 2  # steps, beyond which one leap is like another

_STEPS = {
    word: Position(0, 0).toward(direction)
    for direction in DIRECTIONS
    for word in (direction.name.lower(), direction.name.lower()[0])
}


class Action(NamedTuple):
    seat: str
    verb: str  # the command without its direction, or "" for an invalid one
    answer: str  # the reply's first line with N for each number, or "" for any
    outcome: str  # "" while the game goes on

    def __str__(self) -> str:
        answer = self.answer if self.answer == PICTURE else repr(self.answer)
        results = [f"is answered {answer}" * bool(self.answer), f"ends the game as {self.outcome}" * bool(self.outcome)]
        return f"the {self.seat}'s {self.verb or 'invalid command'} {' and '.join(filter(None, results)) or 'is sent'}"


Behaviour = tuple[Action, str]
Behaviours = dict[Action, frozenset[str]]  # the circumstances of each action


class Turn(NamedTuple):
    command: str
    after: GameState
    changes: Json
    shows: Behaviours


class Setting:
    """What all the turns of one game have in common."""

    def __init__(self, game: AnyGame, recorded: Json) -> None:
        self.game = game
        self.recorded = recorded  # the set-up, as a replay holds it
        self.setup = game.read_setup(recorded)
        self.tiles = drawn_tiles(recorded)


class Situation:
    """One state, and what is said of it whichever command follows."""

    def __init__(self, setting: Setting, state: GameState) -> None:
        self._setting, self._state = setting, state
        self._seat = SEATS[state.seat]
        self._values = values = setting.game.describe(setting.setup, state)
        self._terrain: Terrain | None = None
        facts = list(comparisons(values, setting.recorded))
        if setting.tiles and is_position(values.get(self._seat)):
            self._terrain = Terrain(setting.tiles, values, self._seat)
        standing = [f"on {self._terrain.tile(self._terrain.here)}"] if self._terrain else []
        self._combined = frozenset(f"{place} when {fact}" for place in standing for fact in facts)
        for key, value in values.items():
            if not (self._terrain and is_on_the_map(value)):
                facts += value_facts(key, value)
            elif is_position(value):
                facts.append(f"{key} is on the map")
            else:
                facts.append(f"{'some' if value else 'no'} {key} are left")
        self._facts = frozenset([ALWAYS, *standing, *(f"when {fact}" for fact in facts)])

    @cached_property
    def _surroundings(self) -> frozenset[str]:
        return frozenset(self._terrain.surroundings() if self._terrain else ())

    def play(self, command: str) -> Turn:
        game, setup = self._setting.game, self._setting.setup
        after, reply = game.reduce(setup, self._state, game.vocabulary.event(command))
        changes = game.changes(setup, self._state, after)
        verb, step = _parts(command) if command in game.vocabulary.commands else ("", None)
        lines = tuple(game.lines(reply))
        answer, wording, numbers = _read(lines)
        outcome = game.endings[after.outcome].name if after.outcome else ""
        general, particular = set(numbers), set(self._facts | wording)
        general.add(ALWAYS)
        if step:
            particular.add(f"as {command}")
            if terrain := self._terrain:
                row, column = terrain.here
                particular.add(f"toward {terrain.tile((row + step.row, column + step.column))}")
                if not outcome:
                    beyond = terrain.pieces_at((row + 2 * step.row, column + 2 * step.column))
                    particular.update(f"with {piece} two steps ahead" for piece in beyond)
        elif verb:
            particular |= self._combined
        if changes:
            particular.add(f"changing {' and '.join(sorted(changes))}")
            for key, value in changes.items():
                (general if outcome else particular).update(self._change(key, self._values.get(key), value))
        elif len(lines) > 1 and not outcome:
            general |= self._surroundings
        seat = self._seat
        shows = {
            Action(seat, verb, "", ""): frozenset(general),
            Action(seat, verb, answer, outcome): frozenset(particular),
        }
        return Turn(command, after, changes, shows)

    def _change(self, key: str, old: Any, new: Any) -> Iterator[str]:
        terrain = self._terrain
        if type(old) is int and type(new) is int:
            yield f"{'raising' if new > old else 'lowering'} {key} by {amount(abs(new - old))}"
        elif terrain and is_position(old) and is_position(new):
            yield f"moving {key} {_leap(old, new)}"
            yield f"moving {key} to {terrain.tile((new[0], new[1]))}"
        elif terrain and type(old) is list and type(new) is list:
            altered = [index for index, (was, now) in enumerate(zip(old, [*new, None], strict=False)) if was != now]
            if altered:
                yield f"altering item {magnitude(altered[0])} of {key}"
            if len(old) != len(new):
                yield f"{'adding' if len(new) > len(old) else 'removing'} {amount(abs(len(new) - len(old)))} of {key}"
            elif is_on_the_map(old) and is_on_the_map(new):
                for index in altered:
                    yield f"moving one of {key} {_leap(old[index], new[index])}"
                    yield f"moving one of {key} to {terrain.tile((new[index][0], new[index][1]))}"


def _leap(old: Sequence[int], new: Sequence[int]) -> str:
    rows, columns = new[0] - old[0], new[1] - old[1]
    return offset(rows, columns) if max(abs(rows), abs(columns)) <= FAR else f"over {FAR} steps"


@lru_cache(1024)
def _parts(command: str) -> tuple[str, Position | None]:
    """A command's verb, and the step that its last word names, if that is a point of the compass."""
    verb, _, last = command.rpartition(" ")
    return (verb, _STEPS[last.lower()]) if verb and last.lower() in _STEPS else (command, None)


@lru_cache(1 << 14)
def _read(lines: tuple[str, ...]) -> tuple[str, frozenset[str], frozenset[str]]:
    """A reply's first line, and what is said of its other lines and of its numbers."""
    if len(lines) > 1 and len({len(line) for line in lines}) == 1 and not any(" " in line for line in lines):
        cells = (
            f"showing {tile_name(char)} in row {row}, column {column}"
            for row, line in enumerate(lines)
            for column, char in enumerate(line)
        )
        return PICTURE, frozenset(cells), frozenset()
    shapes = [re.sub("[0-9]+", "N", line) for line in lines]
    runs = [(shape, len(list(same))) for shape, same in groupby(shapes)]
    wording = [f"saying {shape!r}" + f" {amount(count)} times" * (count > 1) for shape, count in runs]
    numbers = [f"saying {second!r} right after {first!r}" for first, second in pairwise(shapes)]
    for shape, line in zip(shapes, lines, strict=True):
        for place, number in enumerate(re.findall("[0-9]+", line), 1):
            numbers.append(f"with {magnitude(int(number[:18]))} as number {place} of {shape!r}")
    return shapes[0] if shapes else "nothing", frozenset(wording), frozenset(numbers)


class Coverage:
    """A set of behaviours."""

    def __init__(self) -> None:
        self.circumstances: dict[Action, set[str]] = {}

    def add(self, shown: Behaviours) -> None:
        for action, circumstances in shown.items():
            self.circumstances.setdefault(action, set()).update(circumstances)

    def count_new(self, shown: Behaviours) -> int:
        known = self.circumstances
        return sum([len(each - known[action]) if action in known else len(each) for action, each in shown.items()])


def shown_by(turns: Iterable[Turn]) -> set[Behaviour]:
    coverage = Coverage()
    for turn in turns:
        coverage.add(turn.shows)
    return {(action, each) for action, circumstances in coverage.circumstances.items() for each in circumstances}
