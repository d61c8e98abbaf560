"""A plug-in game whose opening holds a secret. Each seat has a card and says two numbers; the higher card wins."""

from attrs import define, frozen

from simulator.core.chance import draw
from simulator.core.game import BOT, HUMAN, Ending, Game, Maps
from simulator.core.vocabulary import Vocabulary

CARDS = 4


@frozen
class Hands:
    human: int
    bot: int


@frozen
class State:
    seat: int
    turns: int
    said: int
    outcome: int


@frozen
class Say:
    code: int


@frozen
class Reply:
    card: int
    said: int  # the latest number


def deal(hands: Hands, seed: int, has_bot: bool) -> tuple[int, int]:
    """Two of the cards from 1 up."""
    first = draw(seed, 0, CARDS - 1)
    return 1 + first, 1 + (first + 1 + draw(seed, 1, CARDS - 2)) % (CARDS - 1)


def set_up(hands: Hands, deal: tuple[int, int]) -> Hands:
    return Hands(deal[0], deal[1])


def start(hands: Hands) -> State:
    return State(HUMAN, 0, 0, 0)


def card_of(hands: Hands, seat: int) -> int:
    return hands.human if seat == HUMAN else hands.bot


def opening(hands: Hands, state: State) -> Reply:
    return Reply(card_of(hands, state.seat), state.said)


def reduce(hands: Hands, state: State, say: Say) -> tuple[State, Reply]:
    reply = Reply(card_of(hands, state.seat), say.code)
    if state.outcome:
        return state, reply
    outcome = 0 if state.turns < 3 else 1 if hands.human > hands.bot else 2
    return State(1 - state.seat, state.turns + 1, say.code, outcome), reply


GAME = Game(
    name="secret",
    title="Secret Card",
    endings={1: Ending("won", HUMAN, "human had the higher card"), 2: Ending("lost", BOT, "human had no higher card")},
    vocabulary=Vocabulary({f"say {number}": Say(number) for number in range(4 * CARDS)}, invalid=Say(99)),
    maps=Maps(map_type=Hands, built_in={"deck": Hands(0, 0)}, deal_size=2, deal=deal, set_up=set_up),
    start=start,
    opening=opening,
    reduce=reduce,
    lines=lambda reply: [f"Card {reply.card}, after {reply.said}"],
    describe=lambda hands, state: {"said": state.said},
    compiled=(__name__,),
)


@define
class Telltale:
    """Says what its opening was."""

    number: int = 0

    def begin(self, seed: int, opening: Reply) -> None:
        self.number = opening.card + CARDS * (opening.said % CARDS)

    def act(self) -> Say:
        return Say(self.number)

    def hear(self, say: Say, reply: Reply) -> None:
        pass
