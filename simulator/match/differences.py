"""Sorts the differences of many replays into the few kinds that one change to the rules makes."""

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
lazy from difflib import get_close_matches

from attrs import define

from simulator.core.text import counted
from simulator.match.reading import Difference
from simulator.storage.replay_format import canonical

MOST_KINDS_SHOWN = 10


@define
class _Kind:
    paths: set[Path]
    length: tuple[int, int]  # of the example: the turns up to the difference, and the bytes of its file
    example: str


class DifferenceSummary:
    def __init__(self) -> None:
        self.paths: set[Path] = set()
        self._kinds: dict[Hashable, _Kind] = {}

    def add(self, path: Path, differences: Sequence[Difference]) -> None:
        """Once the game has taken another course, all that differs later only follows from that."""
        seen: set[Hashable] = set()
        for difference in differences:
            for kind in _kinds_of(difference):
                if kind not in seen:
                    seen.add(kind)
                    self.add_one(kind, path, difference.turn, f"line {difference.line}: {difference}")
            if difference.keys != ["reply"]:
                break

    def add_one(self, kind: Hashable, path: Path, turn: int, text: str) -> None:
        length, example = (turn, path.stat().st_size), f"{path}, {text}"
        found = self._kinds.setdefault(kind, _Kind(set(), length, example))
        found.paths.add(path)
        self.paths.add(path)
        if length < found.length:
            found.length, found.example = length, example

    def lines(self) -> Iterator[str]:
        """The commonest first. Kinds that always come together on one line count as one."""
        distinct = {(kind.example, frozenset(kind.paths)): kind for kind in self._kinds.values()}
        kinds = sorted(distinct.values(), key=lambda kind: (-len(kind.paths), kind.length))
        yield f"{counted(len(kinds), 'distinct difference')} in {counted(len(self.paths), 'replay')}:"
        for number, kind in enumerate(kinds[:MOST_KINDS_SHOWN], 1):
            yield f"{number}. In {counted(len(kind.paths), 'replay')}. The shortest:"
            yield from (f"   {line}" for line in kind.example.split("\n"))
        if len(kinds) > MOST_KINDS_SHOWN:
            yield f"And {len(kinds) - MOST_KINDS_SHOWN} rarer ones."


def _kinds_of(difference: Difference) -> list[Hashable]:
    """What differs, without the numbers, the places and the seat, which vary from game to game."""
    recorded, now, keys = difference.recorded, difference.now, difference.keys
    if keys == ["reply"]:
        return _kinds_of_wording(recorded["reply"], now["reply"])
    if "changes" in keys and "changes" in recorded and "changes" in now and "by" not in keys:
        old, new = recorded["changes"], now["changes"]
        key = next((key for key in old | new if canonical(old.get(key, ())) != canonical(new.get(key, ()))), "")
        values = (str(old.get(key)), str(new.get(key))) if key == "outcome" else (key in old, key in new)
        return [(recorded["command"].partition(" ")[0], key.replace(recorded["by"], ""), values)]
    if "by" in keys and "command" in recorded:
        return ["the other seat is to move"]
    return [tuple((key, _blanked(str(recorded.get(key))), _blanked(str(now.get(key)))) for key in keys)]


def _kinds_of_wording(recorded: Sequence[str], now: Sequence[str]) -> list[Hashable]:
    """One for each line that has changed, come or gone."""
    if _is_picture(recorded) and _is_picture(now):
        return ["a picture"]
    old, new = [line for line in recorded if line not in now], [line for line in now if line not in recorded]
    if not old and not new:
        return ["the order or the number of the lines"]
    return list(_kinds_of_lines(tuple(map(_blanked, old)), tuple(map(_blanked, new))))


@lru_cache(1024)
def _kinds_of_lines(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[Hashable, ...]:
    """A line is taken to have become the new one that is much like it."""
    kinds: list[Hashable] = []
    unmatched = list(new)
    for line in old:
        if alike := get_close_matches(line, unmatched, n=1):
            unmatched.remove(alike[0])
        kinds.append(_changed_words(line, alike[0]) if alike else ("gone", line))
    return (*kinds, *(("new", line) for line in unmatched))


def _changed_words(old: str, new: str) -> Hashable:
    """So that a word which was changed in many messages is one difference."""
    if old == new:
        return ("a number in", old)
    was, words = (set(re.findall(r"\w+|\W", line)) for line in (old, new))
    return frozenset(was - words), frozenset(words - was)


def _is_picture(lines: Sequence[str]) -> bool:
    return len(lines) > 2 and len(set(map(len, lines))) == 1


def _blanked(text: str) -> str:
    return re.sub(r"-?\d+", "0", text)
