"""Plays a turn, and tells which behaviours it shows."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

from simulator.core.game import SEATS, AnyGame, GameState, Json, as_read_back
from simulator.core.grid import DIRECTIONS, Position
from simulator.regression.cover.behaviours import ALWAYS, Action, Turn
from simulator.regression.cover.facts import amount, comparisons, is_position, magnitude, setup_facts, value_facts
from simulator.regression.cover.replies import wording_of
from simulator.regression.cover.terrain import Terrain, drawn_tiles, is_on_the_map, leap

_STEPS = {
    word: Position(0, 0).toward(direction)
    for direction in DIRECTIONS
    for word in (direction.name.lower(), direction.name.lower()[0])
}


class Setting:
    """What all the turns of one game have in common."""

    def __init__(self, game: AnyGame, recorded: Json) -> None:
        self.game = game
        self.recorded = recorded  # the set-up, as a replay holds it
        self.setup = game.read_setup(recorded)
        self.tiles = drawn_tiles(recorded)
        self.facts = [] if self.tiles else list(setup_facts(recorded))


class Situation:
    """One state, and what is said of it whichever command follows. `changed` are the keys that have ever changed."""

    def __init__(self, setting: Setting, state: GameState, changed: frozenset[str]) -> None:
        self._setting, self._state, self._seat = setting, state, SEATS[state.seat]
        self._values = values = as_read_back(setting.game.describe(setting.setup, state))
        is_placed = setting.tiles and is_position(values.get(self._seat))
        self._terrain = terrain = Terrain(setting.tiles, values, self._seat) if is_placed else None
        compared = list(comparisons(values, setting.recorded))
        facts, self._flags = [*compared, *setting.facts], []
        for key, value in values.items():
            if value is None or type(value) is bool:
                self._flags += [f"{fact}{' by now' * (key in changed)}" for fact in value_facts(key, value)]
            elif not (terrain and is_on_the_map(value)):
                facts += value_facts(key, value)
            elif not is_position(value):
                facts.append(f"{'some' if value else 'no'} {key} left")
        standing = [f"on {terrain.tile(terrain.here)}"] if terrain else []
        self._facts = frozenset([ALWAYS, *standing, *(f"when {fact}" for fact in (*facts, *self._flags))])
        self._chief_facts = frozenset([ALWAYS, *(f"when {fact}" for fact in (*compared, *self._flags))])
        self._facts_here = frozenset(f"{place} when {fact}" for place in standing for fact in compared)

    def play(self, command: str) -> Turn:
        """Some circumstances go with each answer to a verb. Those that have many forms go with the verb alone."""
        game, setup = self._setting.game, self._setting.setup
        after, reply = game.reduce(setup, self._state, game.vocabulary.event(command))
        lines, changes = tuple(game.lines(reply)), game.changes(setup, self._state, after)
        wording, outcome = wording_of(lines), game.endings[after.outcome].name if after.outcome else ""
        verb, step = _parts(command) if command in game.vocabulary.commands else ("", None)
        of_verb, of_answer = [ALWAYS, *wording.details], [*wording.content]
        if step:
            of_answer += [f"as {command}", *self._ahead(step, bool(outcome))]
        elif verb and (changes or outcome or len(lines) == 1):
            of_answer += self._facts_here
        if changes:
            changes = as_read_back(changes)
            of_answer.append(f"changing {' and '.join(sorted(changes))}")
            for key, value in changes.items():
                (of_verb if outcome else of_answer).extend(self._change(key, self._values.get(key), value))
        elif verb and len(lines) > 1 and not outcome:  # it may tell of the surroundings
            of_verb += self._surroundings
        facts = self._chief_facts if step and outcome else self._facts  # each ending takes a replay of its own
        shows = {
            Action(self._seat, verb, "", ""): frozenset(of_verb),
            Action(self._seat, verb, wording.answer, outcome): facts.union(of_answer),
        }
        return Turn(command, after, changes, shows)

    @cached_property
    def _surroundings(self) -> list[str]:
        return list(self._terrain.surroundings()) if self._terrain else []

    def _ahead(self, step: Position, ends_the_game: bool) -> Iterator[str]:
        if terrain := self._terrain:
            row, column = terrain.here
            yield (toward := f"toward {terrain.tile((row + step.row, column + step.column))}")
            yield from (f"{toward} when {flag}" for flag in self._flags if not ends_the_game)
            beyond = terrain.pieces_at((row + 2 * step.row, column + 2 * step.column))
            yield from (f"with {piece} two steps ahead" for piece in beyond if not ends_the_game)

    def _change(self, key: str, old: Any, new: Any) -> Iterator[str]:
        terrain = self._terrain
        if type(old) is int and type(new) is int:
            yield f"{'raising' if new > old else 'lowering'} {key} by {amount(abs(new - old))}"
        elif terrain and is_position(old) and is_position(new):
            yield from (f"moving {key} {leap(old, new)}", f"moving {key} to {terrain.tile((new[0], new[1]))}")
        elif terrain and type(old) is list and type(new) is list:
            altered = [index for index, (was, now) in enumerate(zip(old, [*new, None], strict=False)) if was != now]
            yield from (f"altering item {magnitude(index)} of {key}" for index in altered[:1])
            if len(old) != len(new):
                yield f"{'adding' if len(new) > len(old) else 'removing'} {amount(abs(len(new) - len(old)))} of {key}"
            elif all(map(is_position, old + new)):
                for index in altered:
                    yield f"moving one of {key} {leap(old[index], new[index])}"
                    yield f"moving one of {key} to {terrain.tile((new[index][0], new[index][1]))}"


@lru_cache(1024)
def _parts(command: str) -> tuple[str, Position | None]:
    """A command's verb, and the step that its last word names, if that is a point of the compass."""
    verb, _, last = command.rpartition(" ")
    return (verb, _STEPS[last.lower()]) if verb and last.lower() in _STEPS else (command, None)
