"""Both ends of the call from a game's kernel to a bot's own. All of this is only ever run compiled."""

from collections.abc import Callable
from typing import Any, Protocol

from attrs import define, frozen

from simulator.compiler.linking import allow_steps, call_kernel, copy_words
from simulator.core.primitives import Longs
from simulator.core.vocabulary import Coded

BEGIN, ACT, HEAR = range(3)


class SelfWiping(Protocol):
    def wipe(self) -> None:
        """Make its lazy buffers as good as new."""


@define
class BotMemory[Bot]:
    bot: Bot
    self_wiping: tuple[SelfWiping, ...]  # the parts of the bot that are too large to be put back by a copy


@frozen
class Original:
    """A stretch of a bot's memory as its constructor left it."""

    address: int
    words: Longs


@define
class LinkedBot[Event: Coded, Reply, Memory]:
    """Sits in the loop for a bot, and holds what passes between the two kernels."""

    entry: int
    memory: Memory  # to the game's kernel an address, and to the bot's a `BotMemory`
    originals: tuple[Original, ...]
    most_steps: int  # of all loops, in one call
    events: tuple[Event, ...]  # by code
    event: Event
    reply: Reply
    borrowed: object  # what the addresses point into
    seed: int = 0
    request: int = BEGIN

    def begin(self, seed: int, opening: Reply) -> None:
        self.request, self.seed, self.reply = BEGIN, seed, opening
        call_kernel(self.entry, self)

    def act(self) -> Event:
        self.request = ACT
        call_kernel(self.entry, self)
        return self.event

    def hear(self, event: Event, reply: Reply) -> None:
        self.request, self.reply = HEAR, reply  # the event is the one that it has just given
        call_kernel(self.entry, self)


@define
class NothingToWipe:
    def wipe(self) -> None:
        pass


def server_of(invalid_code: int) -> Callable[[LinkedBot[Any, Any, BotMemory[Any]]], None]:
    def serve(call: LinkedBot[Any, Any, BotMemory[Any]]) -> None:
        allow_steps(call.most_steps)
        if call.request == ACT:
            call.event = call.memory.bot.act()
            if call.event.code == invalid_code or call.event != call.events[call.event.code]:
                raise ValueError  # the interpreter knows what becomes of an answer that is no command
        elif call.request == HEAR:
            call.memory.bot.hear(call.event, call.reply)
        else:
            for part in call.memory.self_wiping:
                _wipe(part)
            for original in call.originals:
                copy_words(original.address, original.words)
            call.memory.bot.begin(call.seed, call.reply)

    return serve


def _wipe(part: SelfWiping) -> None:
    part.wipe()
