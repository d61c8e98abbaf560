"""Plain statements about the values of a documented state, coarse enough that there are few of them."""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import Any

from simulator.core.game import Json

EXACT_NUMBERS = 4  # smaller numbers are told apart
SHORT_TEXT = 8  # longer text is taken a character at a time
MOST_ITEMS = 32  # of one list
MOST_COMPARED = 6  # numbers, of the state and of the set-up


def is_position(value: object) -> bool:
    return type(value) is list and len(value) == 2 and type(value[0]) is int and type(value[1]) is int


def amount(number: int) -> str:
    return "negative" if number < 0 else str(number) if number < EXACT_NUMBERS else f"{EXACT_NUMBERS} or more"


@lru_cache(1024)
def magnitude(number: int) -> str:
    """Between two powers of two, which is where packed and fixed-width storage goes wrong."""
    least = 1 << max(number.bit_length() - 1, 0)
    return amount(number) if number < EXACT_NUMBERS else f"{least} to {2 * least - 1}"


def value_facts(key: str, value: Any) -> Iterator[str]:
    if type(value) is int:
        yield f"{key} is {amount(value)}"
    elif type(value) is dict:
        for inner in sorted(value)[:MOST_ITEMS]:
            yield from value_facts(f"{key}.{inner}", value[inner])
    elif type(value) is list or (type(value) is str and len(value) > SHORT_TEXT):
        yield f"the length of {key} is {amount(len(value))}"
        for index, item in enumerate(value[:MOST_ITEMS]):
            yield from value_facts(f"{key}[{index}]", item)
    else:
        yield f"{key} is {json.dumps(value)}"


def comparisons(state: Json, setup: Json) -> Iterator[str]:
    """How each number of the state stands to the others, and to those of the set-up."""
    numbers = _numbers(state)
    for (key, value), (other_key, other) in combinations(numbers, 2):
        yield f"{key} is {'below' if value < other else 'above' if value > other else 'equal to'} {other_key}"
    for other_key, other in _numbers(setup):
        for key, value in numbers:
            relation = {-1: "one below", 0: "equal to"}.get(value - other, "above" if value > other else "far below")
            yield f"{key} is {relation} the set-up's {other_key}"


def setup_facts(setup: Json) -> Iterator[str]:
    values = {f"the set-up's {key}": value for key, value in setup.items() if key != "name"}
    for key, value in values.items():
        yield from value_facts(key, value)
    yield from comparisons(values, {})


def _numbers(values: Json) -> list[tuple[str, int]]:
    return [(key, values[key]) for key in sorted(values) if type(values[key]) is int][:MOST_COMPARED]
