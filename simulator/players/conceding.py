"""Takes the place of a tournament's entrant in a seat where it can only fail, and forfeits without a process."""

from typing import Any, Self

from simulator.core.answer_times import AnswerTimes
from simulator.core.result import Result
from simulator.players.external import ExternalPlayer, ExtraOutput, Forfeit


class Conceding(ExternalPlayer):
    def __init__(self, forfeit: Forfeit) -> None:
        self.said, self.notes, self.invalid, self.forfeit = "", [], [], None
        self.times, self.extra = AnswerTimes(), ExtraOutput()
        self._next_forfeit = forfeit

    def begin(self, seed: int, opening: Any) -> None:
        """The details are given once, since a saved run would keep them for every match."""
        self.forfeit, self._next_forfeit = self._next_forfeit, Forfeit(self._next_forfeit.reason)

    def act(self) -> None:
        return None

    def hear(self, event: Any, reply: Any) -> None:
        pass

    def end(self, result: Result) -> None:
        pass

    def retire(self) -> None:
        pass

    def kill(self) -> None:
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        pass
