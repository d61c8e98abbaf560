"""Compiled code gives Python's result, or traps. It traps only where Python raises, or a number is huge."""

import math
from array import array
from copy import deepcopy
from itertools import product
from textwrap import indent

import pytest
from attrs import define, evolve, field, frozen

from simulator.compiler.errors import TrapError
from simulator.compiler.kernel import Kernel
from simulator.core.grid import DIRECTIONS, Direction, Position
from simulator.core.primitives import Floats, Ints, clear, replaced, section


@frozen
class Pair:
    weight: float
    at: Position | None = Position(1, 2)  # noqa: RUF009
    remark: int = field(default=0, eq=False)


@define
class Box:
    LIMIT = 7

    case: int
    a: int
    b: int
    x: float
    y: float
    word: int = 0
    real: float = 0
    maybe: int | None = None
    why: str = ""
    small: bytearray = field(factory=lambda: bytearray([3, 1, 2]))
    medium: Ints = field(factory=lambda: array("i", [5, -6, 7]))
    reals: Floats = field(factory=lambda: array("d", [0.5, -1.5]))
    items: list[int] = field(factory=lambda: [4, 0, 2])
    places: list[Position] = field(factory=list)

    @staticmethod
    def twice(number):
        return 2 * number


def shifted(number, by=Direction.WEST, pair=Pair(1)):
    return number + by + pair.at.row


SQUARES, SIGNS = tuple(n * n for n in range(40)), b"\x01\xff"
NAMES = {name: globals()[name] for name in ("Pair", "Position", "Direction", "SQUARES", "SIGNS", "shifted")}
NAMES |= {"math": math, "evolve": evolve, "DIRECTIONS": DIRECTIONS}
NAMES |= {"replaced": replaced, "section": section, "clear": clear}

WORDS = """
a + b; a - b; a * b; -a; ~a; a // b; a % b; a << b; a >> b; a & b | a ^ 5; abs(a); a ** (b % 20); divmod(a, b)[1]
a.bit_count() + 100 * a.bit_length(); min(a, b, 2) + max(a, 0); (a > 0) + (b > 0) - (a == b); a and b; a or b
int(x); round(x); math.floor(x) + math.ceil(y); a < x; a == x; x != y; x <= y; not x; (a, b) < (b, 1); (x, 1) == (y, 1)
box.small[a]; box.medium[a] + box.medium[-1]; box.items[a]; (7, 8, 9)[a]; (1, 0.5)[0]; SQUARES[a]; SIGNS[a]
int(Direction(a)); DIRECTIONS[a] + 1; a in box.small; a not in (1, 3); a in box.items; sum(box.medium); max(box.small)
box.items.index(a); any(box.items) + 2 * all(box.items); replaced((1, 2), a % 2, b)[1]; box.twice(a) + box.LIMIT
shifted(a); Pair(a, remark=b) == Pair(weight=b); evolve(Pair(1), at=None).at is None; box.maybe == a; box.maybe + a
"""
REALS = """
x + y; x - a; x * y; x / y; a / b; x // y; x % y; x ** y; -x; abs(x); float(a); max(a, x); min(x, y); box.reals[a]
math.sqrt(x); math.log(x); math.exp(x); math.tanh(x) + math.sin(y); x if a else b; (1, 0.5, a > 0)[b]
min(float('inf'), x); max((a, x))
"""
STATEMENTS = [
    "box.small[1] = a",
    "box.medium[a] = b",
    "box.reals[0] = a",
    "part = section(box.medium, a, b)\nbox.word = len(part)\nfor n in part:\n    box.word += 10 * n",
    "section(box.small, 1, 2)[a] = 9",
    "clear(section(box.medium, a, b))",
    "box.real = a\nbox.real *= b\nbox.real += 1\nbox.real %= 7",
    "box.maybe = a if a else None\nbox.word = 5 if box.maybe else 6",
    "m, n = a, b\nfor _ in range(3):\n    m, n = n, m + n\nm, n = n, m\nbox.word = m - n",
    "box.items[0], box.items[a] = box.items[a], box.items[0]",
    "box.why = 'any text'",
    "if a > 0:\n    unset = 4\nbox.word = unset",
    "if a > 0:\n    raise ValueError(f'{a} is too large')",
    "assert a < b, 'in order'",
    "best = None\nfor n in box.medium:\n    if best is None or n * a > best:\n        best = n * a\nbox.word = best",
    "for n in range(a % 9, b % 9 - 4, -1):\n    box.word += n",
    "for i, (m, n) in enumerate(zip(box.small, (a, b))):\n    box.word += i * m - n",
    "for way in Direction:\n    box.places.append(Position(1, 1).toward(way))\nbox.word = box.places[a].row",
    "for n in box.items:\n    if n > 1:\n        box.items.append(n // 2)",
    "box.word = box.items.pop(a) + box.items.pop()",
    "box.items.insert(a, b)\nbox.items.reverse()",
    "box.items.remove(a)\nbox.items.extend((a, b))",
    "box.items.clear()\nbox.word = 1 if box.items else len(box.items)",
]


def _assignments(target, expressions):
    return [f"box.{target} = {each.strip()}" for line in expressions.strip().split("\n") for each in line.split(";")]


CASES = [*_assignments("word", WORDS), *_assignments("real", REALS), *STATEMENTS]
SMALL = [-4, -3, -1, 0, 1, 2, 3]
HUGE = [63, 64, 256, 2**31, 2**53 + 1, 3**30, 2**63 - 1, -(2**63)]
FRACTIONS = [-2.5, 0.0, 0.1, 3.5, 2]
EXTREMES = [1e18, -1e300, math.inf, math.nan, 2**52]


@pytest.fixture(scope="module")
def compiled():
    branches = (f"if box.case == {number}:\n{indent(case, '    ')}\n    return\n" for number, case in enumerate(CASES))
    scope = {**NAMES, "__name__": __name__}
    exec("def work(box):\n    a, b, x, y = box.a, box.b, box.x, box.y\n" + indent("".join(branches), "    "), scope)
    return scope["work"], Kernel(scope["work"], Box, {}, "same as Python")


def _in_python(work, box):
    try:
        work(box)
    except ArithmeticError, AssertionError, IndexError, TypeError, UnboundLocalError, ValueError:
        return None
    return None if isinstance(box.real, complex) else _state(box, box.word, box.real, box.maybe, box.items)


def _in_machine_code(kernel, box):
    placed = kernel.place(box, {})
    try:
        kernel.run(placed)
    except TrapError:
        return None
    return _state(box, *map(placed.read, ("word", "real", "maybe")), _list_at(placed.fields.items))


def _list_at(address):
    from ctypes import c_int64

    data, length = (c_int64 * 2).from_address(address)
    return list((c_int64 * length).from_address(data))


def _state(box, word, real, maybe, items):
    return word, "nan" if real != real else real, maybe, items, box.small, box.medium, box.reals


@pytest.mark.parametrize("case", CASES)
def test_it_gives_what_python_gives(compiled, case):
    work, kernel = compiled
    wholes, reals = [*SMALL, *HUGE], [*FRACTIONS, *EXTREMES]
    for index, (a, b) in enumerate(product(wholes, wholes)):
        x, y = reals[index % len(reals)], reals[index // len(reals) % len(reals)]
        box = Box(CASES.index(case), a, b, x, y)
        is_ordinary = a in SMALL and b in SMALL and x in FRACTIONS and y in FRACTIONS
        result = _in_machine_code(kernel, deepcopy(box))
        if result is not None or is_ordinary:
            assert result == _in_python(work, box), (a, b, x, y)
