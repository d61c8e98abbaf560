"""Every event of the cavern, and how it is typed."""

from simulator.core.grid import DIRECTIONS
from simulator.core.vocabulary import Vocabulary, direction_aliases
from simulator.games.fountain.rules import Event, Kind

MOVES = tuple(Event(Kind.MOVE, direction) for direction in DIRECTIONS)
SHOTS = tuple(Event(Kind.SHOOT, direction) for direction in DIRECTIONS)
ENABLE = Event(Kind.ENABLE)
DISABLE = Event(Kind.DISABLE)
QUIT = Event(Kind.QUIT)


def _vocabulary() -> Vocabulary[Event]:
    commands, aliases = {}, {"exit": "quit"}
    for kind in (Kind.MOVE, Kind.SHOOT):
        for direction in DIRECTIONS:
            command = f"{kind.name} {direction.name}".lower()
            commands[command] = Event(kind, direction)
            aliases |= direction_aliases(kind.name.lower(), direction, command)
    commands |= {"enable fountain": ENABLE, "disable fountain": DISABLE, "quit": QUIT}
    return Vocabulary(commands, Event(Kind.INVALID), aliases)


VOCABULARY = _vocabulary()


def as_text(event: Event) -> str:
    """What a text bot answers for a command."""
    return VOCABULARY.by_code[event.code]


def as_event(text: str) -> Event:
    """What the game takes a text bot's answer for, without any note after a `#`."""
    return VOCABULARY.event(VOCABULARY.spell(text.partition("#")[0]))
