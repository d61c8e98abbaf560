"""Plays many short games that seek out new behaviour. At every turn it tries every command, and follows the rarest."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import count
from pkgutil import resolve_name
from typing import Any

from attrs import evolve, frozen

from simulator.core.chance import match_seed
from simulator.core.errors import InputError, raised
from simulator.core.game import AnyGame
from simulator.core.maptools import Dice
from simulator.regression.cover.behaviours import Coverage, Turn
from simulator.regression.cover.situation import Setting, Situation
from simulator.storage.maps import read_map

# The effort is counted in commands tried and never in seconds, so that every machine finds the same.
TRIALS = 500_000
PATIENCE = 100_000  # since the last discovery
WALK_TURNS = 30
LONG_WALK_TURNS = 1_000  # for one walk in ten, while some ending has not been reached
FOLLOW_UP_TURNS = 10
LEADS = 100  # the latest discoveries, which are the rarest, and likely to lie near others
ROUND_WALKS = 30  # after which the walks seek the common behaviours again, in other company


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
        walker.follow_up()
    return Findings(walker.walks, walker.unreached_endings())


def _starts(game: AnyGame, search_seed: int) -> Iterator[Walk]:
    built_in = [read_map(game, name).map for name in game.maps.built_in]
    for number in count():
        seed = match_seed(search_seed, number)
        dice = Dice(seed)
        has_bot = len(game.seats) > 1 and not (game.bot_is_optional and dice.pick(range(5)) == 0)
        map = _tiny_map(game, dice) if game.tiny_map and dice.pick(range(20)) else None
        setup = game.draw_setup(dice.pick(built_in) if map is None else map, seed, has_bot)
        yield Walk(Setting(game, game.write_setup(setup)), seed, has_bot)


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
        self._valid = sorted(game.vocabulary.commands)
        near_misses = {text for command in self._valid for text in (f"{command} now", command.split()[0], command[:-1])}
        self._invalid = ["xyzzy", *sorted(text for text in near_misses if text and _is_invalid(game, text))]
        self._found = Coverage()
        self._leads: deque[Walk] = deque(maxlen=LEADS)
        self.this_round = Coverage()
        self.trials = self.last_discovery = 0
        self.walks: list[Walk] = []

    def unreached_endings(self) -> list[str]:
        reached = {action.outcome for action in self._found.circumstances}
        return [ending.name for ending in self._game.endings.values() if ending.name not in reached]

    def follow_up(self) -> None:
        """Go on from shortly before one of the latest discoveries."""
        if self._leads:
            lead = self._dice.pick(self._leads)
            turns = lead.turns[: max(len(lead.turns) - self._dice.pick(range(4)), 0)][:WALK_TURNS]
            self.walk(evolve(lead, turns=turns), len(turns) + FOLLOW_UP_TURNS)

    def walk(self, start: Walk, length: int) -> None:
        """Keep the walk, and each side step from it that showed something new."""
        commands = [*self._valid, self._dice.pick(self._invalid)]
        # A walk that always could shoot would never meet a monster with an arrow left. So each leaves out a verb.
        left_out, is_hasty = self._dice.pick(commands).split()[0], self._dice.pick((False, True))
        taken = list(start.turns)
        state = taken[-1].after if taken else self._game.start(start.setting.setup)
        changed = frozenset(key for turn in taken for key in turn.changes)
        recent: deque[tuple[object, list[Turn]]] = deque(maxlen=6)  # many commands change nothing
        self.trials += len(commands)
        while len(taken) < length and not state.outcome:
            self.trials += len(commands)
            options = next((turns for known, turns in recent if known == (state, changed)), None)
            if options is None:
                situation = Situation(start.setting, state, changed)
                options = [_tried(situation, command, start.setting, taken) for command in commands]
                recent.appendleft(((state, changed), options))
            turn = self._choose(options, taken, left_out, is_hasty)
            for option in options:
                if self._found.count_new(option.shows):
                    self._found.add(option.shows)
                    self.last_discovery = self.trials
                    self._leads.append(evolve(start, turns=(*taken, option)))
                    self.walks.append(self._leads[-1])
                elif option.after.outcome and self.this_round.count_new(option.shows):  # a walk seldom takes these
                    self.this_round.add(option.shows)
                    self.walks.append(evolve(start, turns=(*taken, option)))
            self.this_round.add(turn.shows)
            taken.append(turn)
            state, changed = turn.after, changed.union(turn.changes)
        self.walks.append(evolve(start, turns=tuple(taken)))

    def _choose(self, options: Sequence[Turn], taken: Sequence[Turn], left_out: str, is_hasty: bool) -> Turn:
        """A turn that shows something new, unless the walk is hasty. Or else one that leads somewhere new."""
        lasting = [turn for turn in options if not turn.after.outcome] or options
        lasting = [turn for turn in lasting if not turn.command.startswith(left_out)] or lasting
        gains = [0] if is_hasty else [self.this_round.count_new(turn.shows) for turn in lasting]
        if most := max(gains):
            return self._dice.pick([turn for turn, gain in zip(lasting, gains, strict=True) if gain == most])
        moving = [turn for turn in lasting if turn.changes]
        made = [turn.changes for turn in taken[-WALK_TURNS:]]
        return self._dice.pick([turn for turn in moving if turn.changes not in made] or moving or lasting)


def _is_invalid(game: AnyGame, text: str) -> bool:
    return game.vocabulary.spell(text) == text and text not in game.vocabulary.commands


def _tried(situation: Situation, command: str, setting: Setting, taken: Sequence[Turn]) -> Turn:
    try:
        return situation.play(command)
    except Exception as error:  # a fault in the rules is a finding too
        raise InputError(
            f"{setting.game.name} {raised(error)}\n"
            f"  set-up: {json.dumps(setting.recorded)}\n"
            f"  commands: {', '.join([*(turn.command for turn in taken), command])}"
        ) from None
