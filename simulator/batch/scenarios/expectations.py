"""An `[[expect]]` table of a scenario file."""

import json
import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction

from attrs import frozen

from simulator.core import limits
from simulator.core.errors import InputError, quoted
from simulator.core.game import Json
from simulator.core.text import counted


def name_key(name: str) -> str:
    """Names are the same in any letter case."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


@frozen(kw_only=True)
class Expectation:
    """A match meets it if all that it gives of `outcome`, `turns` and `reply` holds."""

    map: str | None = None
    human: str | None = None
    bot: str | None = None

    outcome: str | None = None
    turns: int | None = None
    turn: int | None = None
    reply: tuple[str, ...] | None = None

    at_least: float | None = None
    at_most: float | None = None

    def __attrs_post_init__(self) -> None:
        if (self.turn is None) != (self.reply is None):
            raise InputError("turn and reply go together")
        if self.outcome is None and self.turns is None and self.reply is None:
            raise InputError("it expects nothing; give outcome, turns, or turn with reply")
        for key, count, least in (("turns", self.turns, 0), ("turn", self.turn, 1)):
            if count is not None:
                limits.check_range(key, count, least, limits.TURNS)
        for key, share in (("at_least", self.at_least), ("at_most", self.at_most)):
            if share is not None and not 0 <= share <= 1:
                raise InputError(f"{key} is a share from 0 to 1, such as 0.95, not {quoted(share)}")
        if self.at_most is not None and (self.at_least or 0) > self.at_most:
            raise InputError("at_least is more than at_most")

    @property
    def narrowing(self) -> dict[str, str]:
        given = {"map": self.map, "human": self.human, "bot": self.bot}
        return {key: name for key, name in given.items() if name is not None}

    def covers(self, labels: Mapping[str, str]) -> bool:
        return all(is_named(labels[key], name) for key, name in self.narrowing.items())

    def holds(self, hits: int, matches: int) -> bool:
        if self.at_least is None and self.at_most is None:
            return hits == matches
        least, most = self.at_least or 0, 1 if self.at_most is None else self.at_most
        return Fraction(str(least)) * matches <= hits <= Fraction(str(most)) * matches

    def as_skipped(self) -> Json:
        """What was wanted, and of which map or players."""
        return {"wanted": str(self), **self.narrowing}

    def __str__(self) -> str:
        conditions = [
            self.outcome,
            None if self.turns is None else f"a length of {counted(self.turns, 'turn')}",
            None
            if self.reply is None
            else f"the reply {json.dumps(self.reply, ensure_ascii=False)} at turn {self.turn}",
        ]
        bounds = (("at least", self.at_least), ("at most", self.at_most))
        shares = " and ".join(f"{words} {share * 100:.10g}%" for words, share in bounds if share is not None)
        return f"{' and '.join(filter(None, conditions))} in {f'{shares} of the matches' if shares else 'every match'}"


def is_named(label: str, name: str) -> bool:
    """`name` may still have the folders that a label leaves out."""
    return name_key(label) in (name_key(name), name_key(re.sub(r"[^:]*/", "", name)))
