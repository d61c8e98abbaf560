"""What a turn shows of the rules. A behaviour is an action in one circumstance, and both are written in words."""

from collections.abc import Iterable
from typing import NamedTuple

from simulator.core.game import GameState, Json

ALWAYS = ""  # the circumstance of an action by itself
PICTURE, NOTHING = "with a picture", "with no line"  # the answers that have no first line to quote


class Action(NamedTuple):
    seat: str
    verb: str  # the command without its direction, or "" for an invalid one
    answer: str  # the reply's first line with N for each number, or "" for any
    outcome: str  # "" while the game goes on

    def __str__(self) -> str:
        answer = self.answer if self.answer in (PICTURE, NOTHING) else f'"{self.answer}"'
        results = [f"is answered {answer}" * bool(self.answer), f"ends the game as {self.outcome}" * bool(self.outcome)]
        return f"the {self.seat}'s {self.verb or 'invalid command'} {' and '.join(filter(None, results)) or 'is sent'}"


Behaviour = tuple[Action, str]
Behaviours = dict[Action, frozenset[str]]  # the circumstances of each action


class Turn(NamedTuple):
    command: str
    after: GameState
    changes: Json
    shows: Behaviours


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
