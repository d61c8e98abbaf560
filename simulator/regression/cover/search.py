"""Plays many short games that seek out new behaviour. At every turn it tries every command, and follows the rarest."""

import json
import traceback
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from attrs import evolve, frozen

from simulator.core.chance import match_seed
from simulator.core.errors import InputError
from simulator.core.game import AnyGame, GameState
from simulator.core.maptools import Dice
from simulator.regression.cover.behaviours import Coverage, Setting, Situation, Turn
from simulator.storage.maps import read_map
from simulator.storage.replay_format import encode_line

# The effort is counted in commands tried and never in seconds, so that every machine finds the same.
TRIALS = 400_000
PATIENCE = 100_000  # since the last discovery
WALK_TURNS = 30
LONG_WALK_TURNS = 1_000  # for one walk in ten, while some ending has not been reached
ROUND_WALKS = 30  # after which the walks seek the common behaviours again, in other company
INVALID_COMMAND = "xyzzy"


@frozen
class Walk:
    """A game that could become a replay."""

    setting: Setting
    seed: int
    has_bot: bool
    turns: tuple[Turn, ...] = ()


@frozen
class Findings:
    walks: list[Walk]
    unreached_endings: list[str]


def search(game: AnyGame, seed: int) -> Findings:
    walker = _Walker(game, seed)
    for number, start in enumerate(_starts(game, seed)):
        if walker.trials >= min(TRIALS, walker.last_discovery + PATIENCE):
            break
        if number % ROUND_WALKS == 0:
            walker.this_round = Coverage()
        walker.walk(start, LONG_WALK_TURNS if number % 10 == 9 and walker.unreached_endings() else WALK_TURNS)
    return Findings(walker.walks, walker.unreached_endings())


def _starts(game: AnyGame, search_seed: int) -> Iterator[Walk]:
    built_in = [read_map(game, name).map for name in game.maps.built_in]
    for number in count():
        seed = match_seed(search_seed, number)
        dice = Dice(seed)
        has_bot = len(game.seats) > 1 and not (game.bot_is_optional and dice.pick(range(5)) == 0)
        map = _tiny_map(game, dice) if game.tiny_map and dice.pick(range(20)) else None
        setup = game.draw_setup(dice.pick(built_in) if map is None else map, seed, has_bot)
        yield Walk(Setting(game, json.loads(encode_line(game.maps.setup_to_json(setup)))), seed, has_bot)


def _tiny_map(game: AnyGame, dice: Dice) -> Any:
    """One that loads, or None if a few tries give none."""
    for _ in range(10):
        map = resolve_name(str(game.tiny_map))(dice.pick(range(1_000_000)))
        try:
            return game.maps.read(map) if isinstance(map, str) and game.maps.read else map
        except InputError:
            continue
    return None


class _Walker:
    def __init__(self, game: AnyGame, seed: int) -> None:
        self._game, self._dice = game, Dice(seed)
        self._commands = [*sorted(game.vocabulary.commands), INVALID_COMMAND]
        self._found = Coverage()
        self.this_round = Coverage()
        self.trials = self.last_discovery = 0
        self.walks: list[Walk] = []

    def unreached_endings(self) -> list[str]:
        reached = {action.outcome for action in self._found.circumstances}
        return [ending.name for ending in self._game.endings.values() if ending.name not in reached]

    def walk(self, start: Walk, length: int) -> None:
        """Keep the walk, and each side step from it that showed something new."""
        state = self._game.start(start.setting.setup)
        taken: list[Turn] = []
        recent: deque[tuple[GameState, list[Turn]]] = deque(maxlen=6)  # many commands change nothing
        self.trials += len(self._commands)
        while len(taken) < length and not state.outcome:
            self.trials += len(self._commands)
            options = next((turns for known, turns in recent if known == state), None)
            if options is None:
                options = self._try_every_command(start.setting, state, taken)
                recent.appendleft((state, options))
            turn = self._choose(options, taken)
            for option in options:
                if self._is_worth_keeping(option) and option is not turn:
                    self.walks.append(evolve(start, turns=(*taken, option)))
            self.this_round.add(turn.shows)
            taken.append(turn)
            state = turn.after
        self.walks.append(evolve(start, turns=tuple(taken)))

    def _try_every_command(self, setting: Setting, state: GameState, taken: Sequence[Turn]) -> list[Turn]:
        turns: list[Turn] = []
        try:
            situation = Situation(setting, state)
            for command in self._commands:
                turns.append(situation.play(command))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            commands = [*(turn.command for turn in taken), self._commands[len(turns)]]
            raise InputError(
                f"{self._game.name} raised {error!r} in {Path(place.filename).name}, line {place.lineno}\n"
                f"  set-up: {json.dumps(setting.recorded)}\n  commands: {', '.join(commands)}"
            ) from None
        return turns

    def _is_worth_keeping(self, turn: Turn) -> bool:
        if self._found.count_new(turn.shows):
            self._found.add(turn.shows)
            self.last_discovery = self.trials
            return True
        if turn.after.outcome and self.this_round.count_new(turn.shows):  # a walk seldom takes a turn that ends it
            self.this_round.add(turn.shows)
            return True
        return False

    def _choose(self, options: Sequence[Turn], taken: Sequence[Turn]) -> Turn:
        """A turn that shows something new, or else one that leads somewhere new."""
        lasting = [turn for turn in options if not turn.after.outcome] or options
        gains = [self.this_round.count_new(turn.shows) for turn in lasting]
        if most := max(gains):
            return self._dice.pick([turn for turn, gain in zip(lasting, gains, strict=True) if gain == most])
        moving = [turn for turn in lasting if turn.changes]
        made = [turn.changes for turn in taken[-WALK_TURNS:]]
        return self._dice.pick([turn for turn in moving if turn.changes not in made] or moving or lasting)
