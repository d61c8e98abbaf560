"""Immutable values that are cheap enough to make at every turn."""

from collections.abc import Iterator
from itertools import chain

from msgspec import Struct

PAGE = 128


class Value(Struct, frozen=True, gc=False):
    """For the values that each turn makes anew. It is made five times as fast as a frozen attrs class."""


class PersistentList[T](Value, frozen=True):
    """Its versions share their full pages, so a change copies little."""

    pages: tuple[tuple[T, ...], ...] = ()
    tail: tuple[T, ...] = ()

    def appended(self, item: T) -> PersistentList[T]:
        tail = self.tail + (item,)  # noqa: RUF005 (unpacking goes through a list)
        return PersistentList(self.pages, tail) if len(tail) < PAGE else PersistentList((*self.pages, tail))

    def cut(self, length: int) -> PersistentList[T]:
        page, rest = divmod(length, PAGE)
        return PersistentList(self.pages[:page], self._page(page)[:rest])

    def __len__(self) -> int:
        return len(self.pages) * PAGE + len(self.tail)

    def __getitem__(self, index: int) -> T:
        """`index` is not negative."""
        return self._page(index // PAGE)[index % PAGE]

    def __iter__(self) -> Iterator[T]:
        return chain(*self.pages, self.tail)

    def _page(self, number: int) -> tuple[T, ...]:
        return self.tail if number == len(self.pages) else self.pages[number]
