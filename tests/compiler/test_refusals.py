"""What does not compile is named in one line: the file, the line, the construct, and what to write instead."""

from textwrap import indent

import pytest

from simulator.compiler.errors import CompileError
from simulator.compiler.kernel import Kernel
from simulator.players.python_class import load_module

SOURCE = """\
import copy, random
from enum import Enum
from attrs import define, field
from simulator.core.grid import Direction, Position
ORDER, TOTAL = [1, 2], 0
Mood = Enum("Mood", "CALM")
@define
class Box:
    number: int = 0
    is_set: bool = False
    name: str = ""
    seen: dict[int, int] = field(factory=dict)
    items: list[int] = field(factory=list)
    fixed: bytes = b"ab"
    def helper(self):
{}
def work(box):
    box.helper()
"""
REFUSALS = {
    "self.number = len([n for n in range(3)])": "comprehension does not compile; write a `for` loop",
    "self.number = len({n for n in range(3)})": "a set comprehension does not compile",
    "self.number = len({n: 1 for n in range(3)})": "a dict comprehension does not compile",
    "self.number = copy.replace(Position(0, 0), row=1).row": "use evolve",
    "self.name = t'at {self.number}'": "building text does not compile",
    "self.number = sum(n for n in range(3))": "a generator expression does not compile",
    "self.items = []": "a new list does not compile; use a tuple, or declare a field",
    "self.number = ORDER[0]": "a list outside a class does not compile; use a tuple",
    "self.number = self.seen.get(1, 0)": ".get does not compile on a dict",
    "self.number = self.seen[1]": "has no items in compiled code",
    "self.is_set = self.number in {1, 2}": "a set does not compile",
    "self.is_set = self.name == 'calm'": "== does not compile for text",
    "self.name = f'at {self.number}'": "building text does not compile",
    "self.number = self.number / 2": "Box.number takes an int, not a float",
    "self.is_set = self.number & 2": "Box.is_set takes a bool, not an int",
    "self.number = Position(0.5, 1).row": "Position.row takes an int, not a float",
    "self.number = self.items[self.number / 2]": "an index must be an int, not a float",
    "self.fixed[0] = 1": "cannot be changed",
    "self.other = 1": "Box has no field other",
    "self.number = self.other": ".other does not compile here",
    "self.number = missing": "the name missing is not defined",
    "self.number = random.randrange(3)": "random.randrange() does not compile; use draw(",
    "self.number &= 0xFFFF_FFFF_FFFF_FFFF": "more than 64 bits",
    "self.is_set = self.number is Direction.EAST": "`is` compiles only with None; write ==",
    "self.is_set = Mood.CALM == 1": "make it an IntEnum",
    "self.number = self.items[1:][0]": "a slice does not compile",
    "self.number = Box().number": "a new Box does not compile",
    "if (found := self.number): self.number = found + 1": ":= does not compile here",
    "first, *rest = self.items": "unpacking with * does not compile",
    "self.items.sort()": ".sort() does not compile; find the best item",
    "self.number = Direction(self.number).turned()": ".turned does not compile on a number or an enum",
    "for a, b in zip(self.items, self.fixed, strict=True): self.number = a": "write strict=False",
    "self.helper()": "recursion does not compile",
    "print(self.number)": "print() does not compile",
    "global TOTAL; TOTAL = 1": "`global` does not compile",
    "try: self.number = 1 // self.number\nexcept ZeroDivisionError: pass": "`try` and `with` do not compile",
}


@pytest.mark.parametrize(("line", "cause"), REFUSALS.items())
def test_the_line_and_the_construct_are_named(line, cause, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)  # so that the path is put back afterwards
    module = load_module(str(tmp_path / "mine.py"), SOURCE.format(indent(line, " " * 8)))
    with pytest.raises(CompileError) as caught:
        Kernel(module.work, module.Box, {}, "refusals").load()
    place, _, rest = str(caught.value).partition(": ")
    assert place == f"mine.py, line {16 + line.count(chr(10))}"
    assert cause in rest
    assert rest.isprintable()
    assert ";" in rest
