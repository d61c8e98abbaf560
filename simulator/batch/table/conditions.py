"""Conditions on a column, as in `human_gold >= 2`."""

import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from simulator.batch.scenarios.expectations import is_named
from simulator.batch.scenarios.plan import Pairing
from simulator.batch.table.columns import NO_VALUE, Column
from simulator.core.errors import InputError, blaming, choose, quoted, unknown
from simulator.core.game import NOBODY, SEATS
from simulator.storage.chunk import Chunk, Numbers

Mask = NDArray[np.bool_]

_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_FORM = re.compile(r"""\s*([^=!<>]+?)\s*([=!<>]+)\s*(["']?)(.*?)\3\s*""", re.DOTALL)
_NUMBER = re.compile(r"[-+]?(\d{1,3}([,_]\d{3})+|\d+)(\.\d+)?([eE][-+]?\d+)?", re.ASCII)


@frozen
class Condition:
    column: Column
    test: Callable[[Numbers], Mask]

    def holds(self, pairing: Pairing, chunk: Chunk) -> Mask:
        return self.test(self.column.values(pairing, chunk))


def read_condition(text: str, columns: Mapping[str, Column]) -> Condition:
    with blaming(f"--where {quoted(text)}"):
        found = _FORM.fullmatch(text)
        sign = found and found[2].replace("==", "=")
        if not found or sign not in _OPERATORS:
            form = f"KEY OP VALUE in quotes, as in 'turns > 50', where OP is one of {' '.join(_OPERATORS)}"
            raise InputError(f"a condition is {form}")
        if not found[4] and not found[3]:
            raise InputError('the value is missing; write "" for an empty cell')
        return condition(columns[choose("column", found[1], columns)], sign, found[4])


def condition(column: Column, sign: str, value: str) -> Condition:
    """An empty cell is equal to the empty value alone, and is neither less nor more than any."""
    if column.texts is None and value:
        if not _NUMBER.fullmatch(value):
            raise InputError(f"{column.name} is a number, which {quoted(value)} is not")
        number = float(value.replace(",", ""))  # exact below 2⁵³, which holds for every seed
        return Condition(column, lambda values: _OPERATORS[sign](np.where(values == NO_VALUE, np.nan, values), number))
    if sign not in ("=", "!="):
        raise InputError(f"{column.name if value else 'an empty cell'} is no number, so it takes only = and !=")
    texts = column.texts or ()
    wanted = [index for index, text in enumerate(texts) if is_named(text, value)] if value else [NO_VALUE]
    if texts == SEATS and value.lower() in (NOBODY, "nobody"):
        wanted = [NO_VALUE]
    if not wanted:
        raise unknown(column.name, value, texts)
    return Condition(column, lambda values: np.isin(values, wanted, invert=sign == "!="))
