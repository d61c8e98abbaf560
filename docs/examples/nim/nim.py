"""Nim: take one to three sticks in turn. Whoever takes the last one wins."""

from attrs import define, frozen

from simulator.core.chance import draw
from simulator.core.game import BOT, HUMAN, PLAYING, Alternation, Ending, Game, Maps
from simulator.core.vocabulary import Vocabulary

WON, LOST = 1, 2


@frozen
class Heap:
    """The map, and also the set-up, since nothing is left to chance."""

    sticks: int


@frozen
class State:
    sticks: int
    seat: int = HUMAN
    outcome: int = PLAYING


@frozen
class Take:
    code: int  # how many sticks; 0 stands for an invalid command


@frozen
class Reply:
    sticks: int
    is_valid: bool = True


def reduce(heap: Heap, state: State, take: Take) -> tuple[State, Reply]:
    if state.outcome:
        return state, Reply(state.sticks, is_valid=False)
    left = max(state.sticks - take.code, 0)
    outcome = PLAYING if left else WON if state.seat == HUMAN else LOST
    return State(left, 1 - state.seat, outcome), Reply(left, is_valid=take.code > 0)


GAME = Game(
    name="nim",
    title="Nim",
    endings={
        WON: Ending("won", HUMAN, "human took the last stick", ("You win!",)),
        LOST: Ending("lost", BOT, "bot took the last stick", ("You lose.",)),
    },
    vocabulary=Vocabulary({f"take {count}": Take(count) for count in (1, 2, 3)}, invalid=Take(0)),
    maps=Maps(map_type=Heap, built_in={"small": Heap(7), "large": Heap(21)}, has_chance=lambda heap, has_bot: False),
    start=lambda heap: State(heap.sticks),
    opening=lambda heap, state: Reply(state.sticks),
    reduce=reduce,
    lines=lambda reply: [f"Sticks left: {reply.sticks}" if reply.is_valid else "Invalid command"],
    describe=lambda heap, state: {"sticks": state.sticks},
    alternation=Alternation(),
)


@define
class Random:
    """Takes one to three sticks at random."""

    seed: int = 0
    turns: int = 0

    def begin(self, seed: int, opening: Reply) -> None:
        self.seed, self.turns = seed, 0

    def act(self) -> Take:
        return Take(1 + draw(self.seed, self.turns, 3))

    def hear(self, take: Take, reply: Reply) -> None:
        self.turns += 1
