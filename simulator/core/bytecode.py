"""The code objects in a function or a file."""

import warnings
from collections.abc import Iterator
from types import CodeType


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def codes_of_source(source: str | bytes) -> set[CodeType]:
    with warnings.catch_warnings(action="ignore"):
        return set(codes_in(compile(source, "", "exec", dont_inherit=True)))
