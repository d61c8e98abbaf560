"""How long an outside player takes to answer. It differs from run to run, so no file holds it."""

from attrs import define


@define
class AnswerTimes:
    """In seconds. The first answer of a process is left out, since it includes the start."""

    count: int = 0
    total: float = 0.0
    slowest: float = 0.0

    def __add__(self, other: AnswerTimes) -> AnswerTimes:
        return AnswerTimes(self.count + other.count, self.total + other.total, max(self.slowest, other.slowest))
