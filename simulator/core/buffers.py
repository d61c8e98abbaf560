"""Memory for bots. Compiled code cannot allocate, so a bot is made with room for the largest map.

A lazy buffer takes memory only for the pages that are written to, and scratch can be shared among many bots.
A class that holds a lazy buffer has a method `wipe`, which undoes what it has written, as far as that can show.
Without one, putting a compiled bot back to its first state would take a copy of the whole buffer.
"""

import ctypes
import mmap
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, partial
from typing import Any, cast

from simulator.core.primitives import Ints, Longs

_BLANK_PAGE = bytes(4096)
_CACHE_LINE, _STARTS = 64, 61
_shared: ContextVar[dict[object, Any]] = ContextVar("shared scratch")


def lazy_bytes(count: int) -> bytearray:
    return cast(bytearray, _lazy(ctypes.c_uint8, count, {}))


def lazy_ints(count: int) -> Ints:
    return cast(Ints, _lazy(ctypes.c_int32, count, {}))


def lazy_longs(count: int) -> Longs:
    return cast(Longs, _lazy(ctypes.c_int64, count, {}))


def scratch[T](make: Callable[[], T]) -> Callable[[], T]:
    """A factory of working memory that means nothing from one call of its bot to the next."""

    return partial(_own_or_shared, make)


def is_scratch(default: object) -> bool:
    """Whether a field with this default is made by `scratch`."""
    factory = getattr(default, "factory", None)
    return isinstance(factory, partial) and factory.func is _own_or_shared


def _own_or_shared[T](make: Callable[[], T]) -> T:
    made: dict[object, T] = _shared.get({})
    if make not in made:
        made[make] = make()
    return made[make]


@contextmanager
def shared_scratch() -> Iterator[None]:
    """The bots that are made in this block share their scratch, so only one of them may run at a time."""
    token = _shared.set({})
    try:
        yield
    finally:
        _shared.reset(token)


def _lazy(item: Any, count: int, pages: dict[int, bytes]) -> Any:
    """Zeros, but for the `pages`, which go by their offsets."""
    memory = mmap.mmap(-1, count * ctypes.sizeof(item) + _STARTS * _CACHE_LINE, access=mmap.ACCESS_COPY)
    # If they all began with a page, the buffers of many like bots would compete for the same few places in a cache.
    start = id(memory) % _STARTS * _CACHE_LINE
    if sys.platform == "linux":
        with suppress(OSError):  # from a kernel that has no huge pages
            memory.madvise(mmap.MADV_NOHUGEPAGE)  # or the first write may take 2 MB
    for offset, page in pages.items():
        memory[start + offset : start + offset + len(page)] = page
    return _buffer_class(item, count).from_buffer(memory, start)


@cache
def _buffer_class(item: Any, count: int) -> Any:
    class LazyBuffer(item * count):  # type: ignore[misc]
        def __eq__(self, other: object) -> bool:
            return isinstance(other, LazyBuffer) and bytes(self) == bytes(other)

        def __reduce__(self) -> tuple[Any, ...]:
            return _lazy, (item, count, written_pages(bytes(self)))

    return LazyBuffer


def written_pages(memory: bytes) -> dict[int, bytes]:
    pages = {offset: memory[offset : offset + len(_BLANK_PAGE)] for offset in range(0, len(memory), len(_BLANK_PAGE))}
    return {offset: page for offset, page in pages.items() if not _BLANK_PAGE.startswith(page)}
