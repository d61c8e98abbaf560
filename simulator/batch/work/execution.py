"""A function of one mutable argument, ready to be called again and again, either interpreted or compiled."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Protocol, cast

from simulator.compiler.kernel import Kernel
from simulator.compiler.memory import NativeStruct

REMEMBERED_VALUES = 1 << 14


class Execution(Protocol):
    @property
    def run(self) -> Callable[[], None]: ...

    def live[T](self, part: T) -> T:
        """A mutable part of the argument, as the function sees it. Use it for numbers, and `reader` for the rest."""

    def reader(self, part: object, field: str) -> Callable[[], Any]:
        """Gives the frozen attrs value that a field holds at the time."""


class Interpreted:
    def __init__[T](self, function: Callable[[T], None], argument: T) -> None:
        self.run = partial(function, argument)

    def live[T](self, part: T) -> T:
        return part

    def reader(self, part: object, field: str) -> Callable[[], Any]:
        return partial(getattr, part, field)


class Compiled:
    def __init__(self, kernel: Kernel, argument: object, parts: Iterable[object], kept: dict[int, NativeStruct]):
        """The `parts` belong to this argument alone. The native copies of all others carry on in `kept`."""
        placed = kernel.place(argument, kept)
        self._copies = {id(argument): placed} | {id(part): kept.pop(id(part)) for part in parts}
        self.run = partial(kernel.load(), placed.address)
        vars(self.run)["argument"] = placed  # an address alone would not keep it alive

    def live[T](self, part: T) -> T:
        return cast(T, self._copies[id(part)].fields)

    def reader(self, part: object, field: str) -> Callable[[], Any]:
        struct = self._copies[id(part)]
        memory, known = getattr(struct.fields, field), dict[bytes, Any]()

        def read() -> Any:
            if (value := known.get(key := bytes(memory))) is None:
                if len(known) == REMEMBERED_VALUES:
                    known.clear()
                value = known[key] = struct.read(field)
            return value

        return read
