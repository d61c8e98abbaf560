"""Every event of the dungeon, and how it is typed."""

from simulator.core.grid import DIRECTIONS
from simulator.core.vocabulary import Vocabulary, direction_aliases
from simulator.games.dungeon.rules import Event, Kind

MOVES = tuple(Event(Kind.MOVE, direction) for direction in DIRECTIONS)
LOOK = Event(Kind.LOOK)
HELLO = Event(Kind.HELLO)
GOLD = Event(Kind.GOLD)
PICKUP = Event(Kind.PICKUP)
QUIT = Event(Kind.QUIT)


def _vocabulary() -> Vocabulary[Event]:
    commands = {f"MOVE {move.direction.name[0]}": move for move in MOVES}
    aliases = {"exit": "QUIT"}
    for command, move in commands.items():
        aliases |= direction_aliases("move", move.direction, command)
    commands |= {event.kind.name: event for event in (LOOK, HELLO, GOLD, PICKUP, QUIT)}
    return Vocabulary(commands, Event(Kind.INVALID), aliases)


VOCABULARY = _vocabulary()


def as_text(event: Event) -> str:
    """What a text bot answers for a command."""
    return VOCABULARY.by_code[event.code]


def as_event(text: str) -> Event:
    """What the game takes a text bot's answer for, without any note after a `#`."""
    return VOCABULARY.event(VOCABULARY.spell(text.partition("#")[0]))
