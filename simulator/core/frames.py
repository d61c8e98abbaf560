"""The one description of what a game looks like. The console, the screen, the viewer and the exports all draw it."""

import json
import pkgutil
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum, auto
from typing import Any, NamedTuple, Protocol

from attrs import field, frozen

from simulator.core.game import AnyGame


class Tone(StrEnum):
    """What a piece of text is about. A theme gives each tone its colour."""

    PLAIN = auto()
    NARRATIVE = auto()
    INPUT = auto()
    LIGHT = auto()
    WATER = auto()
    DANGER = auto()
    FAINT = auto()
    WALL = auto()
    GOLD = auto()
    EXIT = auto()
    HUMAN = auto()
    BOT = auto()
    PATH = auto()


class Span(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN


Line = tuple[Span, ...]
Place = tuple[int, int]  # a row and a column of a drawing; either may be negative

CELL_WIDTH = 2  # characters, which makes a cell about square; a narrow drawing keeps only the first
BLANK = Span(" " * CELL_WIDTH)
SOLID = "█" * CELL_WIDTH  # the text of a cell that is filled in

WALKING_VERBS = ("", "move", "go", "walk", "run", "step", "head")
QUITTING_PHRASES = ("x", "give up", "quit game", "exit game", "resign")


def toned(text: str, tone: Tone = Tone.PLAIN) -> Line:
    return (Span(text, tone),)


@frozen
class Frame:
    """One moment of a game, as it differs from the moment before."""

    cells: Mapping[Place, Span] = field(factory=dict)  # only those that changed
    focus: Place = (0, 0)  # what stays in the window when the drawing is too large for it
    facts: tuple[str, ...] = ()  # short lines to stand beside the drawing
    rival: Place | None = None  # where the other seat is drawn, for a watcher who would rather follow that one


class Truth(Protocol):
    """Draws all there is, hidden parts included. It is made from the set-up, and shown every state in order."""

    def draw(self, state: Any) -> Frame: ...


class Knowledge(Protocol):
    """Draws what one seat knows. It is made from the seat's number, and never meets the set-up or a state."""

    def draw(self, event: Any, reply: Any) -> Frame:
        """The first reply is the opening, and has no event."""


@frozen
class Control:
    """A command, or a family of them, as help explains it."""

    typed: str
    meaning: str
    keys: Mapping[str, str] = field(factory=dict)  # commands by Textual's key names; "s up" is one key, then another
    reminder: tuple[str, str] | None = None  # the keys and a word, for the foot of the screen


@frozen(kw_only=True)
class Picture:
    """What a game supplies to be seen."""

    introduction: str
    controls: tuple[Control, ...]
    truth: Callable[[Any], Truth]
    knowledge: Callable[[int], Knowledge]
    colour: Callable[[str], Line] = toned  # takes a line of a reply or of an epilogue
    legend: tuple[tuple[Span, str], ...] = ()  # a zoomed-out map keeps the earlier of two cells
    introduction_alone: str | None = None  # for a game that is played without its bot
    advice: tuple[str, ...] = ()  # what `help` says after the commands
    phrases: Mapping[str, str] = field(factory=dict)  # commands, by what else a terminal takes for them in lower case
    # The commands to ask about first. Each function takes the human's `Knowledge`, and says why, or "" if it is safe.
    warnings: Mapping[str, Callable[[Any], str]] = field(factory=dict)
    happening: Callable[[Any, Any], str] = lambda event, reply: ""  # a noun for a turn that the time line marks


class Sheet:
    """Ground that stays as it is painted, under figures that move. It works out each frame's difference."""

    def __init__(self) -> None:
        self.ground: dict[Place, Span] = {}
        self._figures: Mapping[Place, Span] = {}
        self._painted: dict[Place, Span] = {}

    def paint(self, place: Place, cell: Span) -> None:
        if self.ground.get(place) != cell:
            self.ground[place] = self._painted[place] = cell

    def frame(
        self, figures: Mapping[Place, Span], focus: Place, facts: tuple[str, ...], rival: Place | None = None
    ) -> Frame:
        cells, self._painted = self._painted, {}
        for place in self._figures:
            cells[place] = self.ground.get(place, BLANK)
        for place, figure in figures.items():
            if self._figures.get(place) == figure:
                del cells[place]
            else:
                cells[place] = figure
        self._figures = figures
        return Frame(cells, focus, facts, rival)


def directed_phrases(verbs: Iterable[str], commands: Iterable[str]) -> dict[str, str]:
    """Each verb with each word for a direction. `commands` are those for north, south, east and west."""
    ways = (("north", "n", "up"), ("south", "s", "down"), ("east", "e", "right"), ("west", "w", "left"))
    words = {word: command for way, command in zip(ways, commands, strict=True) for word in way}
    return {f"{verb} {word}".strip(): command for verb in verbs for word, command in words.items()}


def picture_of(game: AnyGame) -> Picture:
    """A game that has no picture of its own is shown by its commands and its documented state."""
    if game.picture:
        picture: Picture = pkgutil.resolve_name(game.picture)
        return picture
    return Picture(
        introduction=f"The commands are {', '.join(game.vocabulary.commands)}.",
        controls=tuple(Control(command, "") for command in game.vocabulary.commands),
        truth=lambda setup: _Description(game, setup),
        knowledge=lambda seat: _NoDrawing(),
    )


@frozen
class _Description:
    game: AnyGame
    setup: Any

    def draw(self, state: Any) -> Frame:
        described = self.game.describe(self.setup, state)
        return Frame(facts=tuple(f"{key}: {json.dumps(value)}" for key, value in described.items()))


class _NoDrawing:
    def draw(self, event: Any, reply: Any) -> Frame:
        return Frame()
