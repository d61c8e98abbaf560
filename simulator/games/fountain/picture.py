"""The cavern drawn: as it is, and as its player has felt it out."""

from itertools import combinations, compress

from simulator.core.frames import (
    BLANK,
    QUITTING_PHRASES,
    WALKING_VERBS,
    Control,
    Frame,
    Line,
    Picture,
    Place,
    Sheet,
    Span,
    Tone,
    directed_phrases,
    toned,
)
from simulator.core.grid import Position
from simulator.games.fountain import text
from simulator.games.fountain.replies import Outcome, Reply, Result, Room
from simulator.games.fountain.rules import Event, Kind, State
from simulator.games.fountain.setup import Setup

PLAYER, PATH = Span("@ ", Tone.HUMAN), Span("• ", Tone.PATH)
ENTRANCE, FOUNTAIN, FLOWING = Span("E ", Tone.LIGHT), Span("F ", Tone.WATER), Span("F≈", Tone.WATER)
PIT, MAELSTROM, AMAROK = Span("P ", Tone.DANGER), Span("M ", Tone.DANGER), Span("A ", Tone.DANGER)

KILLED = {Outcome.PIT: Span("@P", Tone.DANGER), Outcome.AMAROK: Span("@A", Tone.DANGER)}
HAZARDS = ("pit", "maelstrom", "amarok")

_ABOUT_THE_FOUNTAIN = (
    *(Result.ENABLED, Result.ALREADY_ENABLED, Result.DISABLED, Result.ALREADY_DISABLED),
    Result.NO_FOUNTAIN,
)
_TONES = {
    text.LIGHT: Tone.LIGHT,
    **dict.fromkeys((text.DRIPPING, text.RUSHING), Tone.WATER),
    **dict.fromkeys((text.DRAFT, text.ROAR, text.SMELL), Tone.DANGER),
    **{line: Tone.WATER for result in _ABOUT_THE_FOUNTAIN for line in text.RESULTS[result]},
    **{line: Tone.NARRATIVE for lines in text.LAST_WORDS.values() for line in lines},
}
_ARROW_KEYS = {"up": "north", "down": "south", "right": "east", "left": "west"}


def colour(line: str) -> Line:
    is_survey = line.startswith(("The cavern has", "Somewhere in the dark"))
    return toned(line, Tone.NARRATIVE if is_survey else _TONES.get(line, Tone.PLAIN))


def _place(room: Position) -> Place:
    """Rooms lie between the lines of a grid."""
    return 2 * room.row + 1, 2 * room.column + 1


def _rule_grid(sheet: Sheet, rows: int, columns: int) -> None:
    for row in range(2 * rows + 1):
        shape = "│ ││" if row % 2 else "┌─┬┐" if row == 0 else "└─┴┘" if row == 2 * rows else "├─┼┤"
        first, between, joint, last = tuple(shape)
        cells = [first + between, *[between * 2, joint + between] * (columns - 1), between * 2, last + " "]
        for column, cell in enumerate(cells):
            sheet.paint((row, column), Span(cell, Tone.WALL) if cell.strip() else BLANK)


def _with_warnings(cell: Span, near: tuple[str, ...]) -> Span:
    """A room's cell with the initials of the hazards that are near, or `!` where they do not fit."""
    initials = "".join(hazard[0] for hazard in near)
    if not near:
        return cell
    if cell is PATH:
        return Span("!!" if near == HAZARDS else initials.ljust(2, "!"), Tone.DANGER)
    return Span(cell.text[0] + (initials if len(near) == 1 else "!"), cell.tone)


def _warnings_legend() -> list[tuple[Span, str]]:
    legend = []
    for cell, name in ((ENTRANCE, "entrance"), (FOUNTAIN, "Fountain")):
        legend += [(_with_warnings(cell, (hazard,)), f"{name}, {hazard} near") for hazard in HAZARDS]
        legend.append((_with_warnings(cell, HAZARDS), f"{name}, several near"))
    for near in (*combinations(HAZARDS, 1), *combinations(HAZARDS, 2), HAZARDS):
        legend.append((_with_warnings(PATH, near), f"{'all three' if near == HAZARDS else ' and '.join(near)} near"))
    return legend


def _facts(flowing: bool, arrows: int | None) -> tuple[str, ...]:
    fountain = f"Fountain: {'flowing' if flowing else 'disabled'}"
    return (fountain,) if arrows is None else (fountain, f"Arrows: {arrows}")


class WholeCavern:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._sheet = Sheet()
        self._monsters: tuple[object, ...] = ()
        self._lairs: dict[Place, Span] = {}
        _rule_grid(self._sheet, setup.rows, setup.columns)
        self._sheet.paint(_place(setup.entrance), ENTRANCE)
        for number in range(setup.rows * setup.columns):
            if setup.has_pit(room := Position(*divmod(number, setup.columns))):
                self._sheet.paint(_place(room), PIT)

    def draw(self, state: State) -> Frame:
        here, setup = _place(state.at), self._setup
        self._sheet.paint(_place(setup.fountain), FLOWING if state.flowing else FOUNTAIN)
        if self._sheet.ground[here] is BLANK:
            self._sheet.paint(here, PATH)
        if self._monsters != (state.maelstroms, state.amaroks):
            self._monsters = state.maelstroms, state.amaroks
            self._lairs = {
                _place(room): cell
                for cell, monsters in ((MAELSTROM, state.maelstroms), (AMAROK, state.amaroks))
                for room in monsters.living()
            }
        facts = _facts(state.flowing, state.arrows if setup.arrows else None)
        return self._sheet.frame({**self._lairs, here: KILLED.get(state.outcome, PLAYER)}, here, facts)


class KnownCavern:
    def __init__(self, seat: int) -> None:
        self._sheet = Sheet()
        self._here = self._entrance = (0, 0)
        self._flowing = False
        self._arrows: int | None = None
        self._near: tuple[str, ...] = ()

    def draw(self, event: Event, reply: Reply) -> Frame:
        if reply.survey:
            _rule_grid(self._sheet, reply.survey.rows, reply.survey.columns)
        self._near = ()
        if reply.room:
            self._visit(reply.room)
        elif reply.outcome == Outcome.WON:
            self._here = self._entrance
        is_lost = reply.outcome in KILLED  # the reply does not say in which room
        figures = {} if is_lost else {self._here: PLAYER}
        near = (f"Near: {', '.join(self._near)}",) if self._near else ()  # the player hides this room's cell
        return self._sheet.frame(figures, self._here, _facts(self._flowing, self._arrows) + near)

    def _visit(self, room: Room) -> None:
        self._here, self._arrows = _place(room.at), room.arrows
        self._near, cell = tuple(compress(HAZARDS, (room.draft, room.roar, room.smell))), PATH
        if room.light:
            self._entrance, cell = self._here, ENTRANCE
        elif room.dripping or room.rushing:
            self._flowing, cell = room.rushing, FLOWING if room.rushing else FOUNTAIN
        self._sheet.paint(self._here, _with_warnings(cell, self._near))


def happening(event: Event, reply: Reply) -> str:
    if reply.sweeps:
        return "sweep"
    if event.kind == Kind.SHOOT and reply.result != Result.NO_ARROWS:
        return "shot"
    return {Result.ENABLED: "Fountain enabled", Result.DISABLED: "Fountain disabled"}.get(reply.result, "")


def _switching_phrases(verbs: tuple[str, ...], state: str) -> list[str]:
    phrases = [
        f"{verb} {what}".strip()
        for verb in (*verbs, f"turn {state}", f"switch {state}")
        for what in ("", "fountain", "it")
    ]
    return phrases + [f"{verb} {what} {state}" for verb in ("turn", "switch") for what in ("fountain", "it")]


PICTURE = Picture(
    introduction=(
        "Somewhere in this pitch-dark cavern lies the Fountain of Objects. "
        "Walk until you hear it drip, enable it, and find your way back to the entrance."
    ),
    advice=(
        "A pit (you feel a draft) kills you if you enter its room.",
        "An amarok (a foul smell) kills you too. It never moves, and can be shot.",
        "A maelstrom (a low roar) sweeps you one room north and two east, and then moves one south and two west. "
        "It can be shot.",
        '"Near" means in any of the eight rooms around you, diagonals included.',
    ),
    phrases={
        **directed_phrases(WALKING_VERBS, [f"move {way}" for way in _ARROW_KEYS.values()]),
        **directed_phrases(
            ("shoot", "fire", "attack", "shoot arrow", "fire arrow"), [f"shoot {way}" for way in _ARROW_KEYS.values()]
        ),
        **dict.fromkeys(_switching_phrases(("enable", "activate", "start"), "on"), "enable fountain"),
        **dict.fromkeys(_switching_phrases(("disable", "deactivate"), "off"), "disable fountain"),
        "stop fountain": "disable fountain",
        **dict.fromkeys(QUITTING_PHRASES, "quit"),
    },
    warnings={"quit": lambda known: "To quit is to give up, and lose."},
    happening=happening,
    controls=(
        Control(
            "move north, or n, s, e, w",
            "Walk one room.",
            {key: f"move {way}" for key, way in _ARROW_KEYS.items()},
            ("←↑↓→", "move"),
        ),
        Control("enable fountain", "Start the Fountain, in its room.", {"e": "enable fountain"}, ("e", "enable")),
        Control("disable fountain", "Stop it again.", {"d": "disable fountain"}, ("d", "disable")),
        Control(
            "shoot north, and so on",
            "Kill a monster in the next room.",
            {f"s {key}": f"shoot {way}" for key, way in _ARROW_KEYS.items()},
            ("s ←↑↓→", "shoot"),
        ),
        Control("quit", "Give up, and lose.", {"x": "quit"}, ("x", "give up")),
    ),
    truth=WholeCavern,
    knowledge=KnownCavern,
    colour=colour,
    legend=(
        (PLAYER, "human"),
        *((cell, "died") for cell in KILLED.values()),
        (ENTRANCE, "entrance"),
        (FOUNTAIN, "Fountain"),
        (FLOWING, "Fountain"),
        (PIT, "pit"),
        (MAELSTROM, "maelstrom"),
        (AMAROK, "amarok"),
        *_warnings_legend(),
        (PATH, "path"),
    ),
)
