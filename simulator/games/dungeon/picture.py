"""The dungeon drawn: as it is, and as a seat has pieced it together."""

from simulator.core.frames import (
    QUITTING_PHRASES,
    SOLID,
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
from simulator.core.game import BOT, HUMAN
from simulator.core.grid import Position
from simulator.games.dungeon.board import SIGHT_RADIUS, SIGHT_SIDE, TILE_CHARS, TakenGold
from simulator.games.dungeon.rules import Answer, Event, Reply, Setup, State
from simulator.games.dungeon.sight import Sight
from simulator.games.dungeon.text import PLAYER_CHARS

FLOOR, WALL = Span("· ", Tone.FAINT), Span(SOLID, Tone.WALL)
GOLD, EXIT, PATH = Span("G ", Tone.GOLD), Span("E ", Tone.EXIT), Span("• ", Tone.PATH)
TILES = (FLOOR, WALL, GOLD, EXIT)  # by `Tile`
PLAYERS = (Span("P ", Tone.HUMAN), Span("B ", Tone.BOT))
CAUGHT = Span("BP", Tone.BOT)
LAST_SEEN = (Span("p?", Tone.HUMAN), Span("b?", Tone.BOT))

_TONES = {char: cell.tone for char, cell in zip(TILE_CHARS + PLAYER_CHARS, TILES + PLAYERS, strict=True)}
_TONES["#"] = Tone.PLAIN  # far thinner than a drawn wall, so not as faint
_UNDERFOOT = {GOLD: ("Standing on gold",), EXIT: ("Standing on an exit",)}
_AROUND = range(-SIGHT_RADIUS, SIGHT_RADIUS + 1)


def colour(line: str) -> Line:
    if len(line) == SIGHT_SIDE and _TONES.keys() >= set(line):
        return tuple(Span(char, _TONES[char]) for char in line)
    return toned(line, Tone.NARRATIVE if line.startswith(("WIN", "LOSE")) else Tone.PLAIN)


def _tread(sheet: Sheet, place: Place) -> None:
    if sheet.ground.get(place, FLOOR) is FLOOR:
        sheet.paint(place, PATH)


class WholeDungeon:
    def __init__(self, setup: Setup) -> None:
        self._board = setup.board
        self._taken = TakenGold()
        self._sheet = Sheet()
        for row, chars in enumerate(setup.board.rows):
            for column, char in enumerate(chars):
                if char in TILE_CHARS:
                    self._sheet.paint((row, column), TILES[TILE_CHARS.index(char)])

    def draw(self, state: State) -> Frame:
        human, bot, win = state.human, state.bot, self._board.win
        if state.taken != self._taken:
            self._clear_taken_gold(state.taken)
        here = human.at.row, human.at.column
        _tread(self._sheet, here)
        figures, facts = {here: PLAYERS[HUMAN]}, [f"Human's gold: {human.gold} of {win}"]
        rival = (bot.at.row, bot.at.column) if bot.is_inside else None
        if rival:
            figures[rival] = CAUGHT if rival == here else PLAYERS[BOT]
        if bot.gold:
            facts.append(f"Bot's gold: {bot.gold} of {win}")
        return self._sheet.frame(figures, here, tuple(facts), rival)

    def _clear_taken_gold(self, taken: TakenGold) -> None:
        for number, at in enumerate(self._board.gold):
            if taken.holds(number) and not self._taken.holds(number):
                self._sheet.paint((at.row, at.column), FLOOR)
        self._taken = taken


class KnownDungeon:
    """A seat knows its place only by counting its steps, so places count from where it began."""

    def __init__(self, seat: int) -> None:
        self._seat = seat
        self._sheet = Sheet()
        self._at = Position(0, 0)
        self._seen: set[Place] = set()  # a tile that was only walked on may be an exit
        self._rival: Place | None = None
        self._gold = 0
        self._win: int | None = None
        self._last_look: tuple[Position, Sight] | None = None

    def draw(self, event: Event, reply: Reply) -> Frame:
        self._learn(event, reply)
        here = self._at.row, self._at.column
        _tread(self._sheet, here)
        if self._rival == here:
            self._rival = None
        figures = {here: PLAYERS[self._seat]}
        if self._rival:
            figures[self._rival] = (PLAYERS if reply.sight and reply.sight.rival else LAST_SEEN)[1 - self._seat]
        gold = f"Gold: {self._gold} of {'?' if self._win is None else self._win}"
        return self._sheet.frame(figures, here, (gold, *_UNDERFOOT.get(self._sheet.ground[here], ())), self._rival)

    def quit_warning(self) -> str:
        """Empty if the seat's replies show that QUIT wins."""
        if self._win is not None and self._gold < self._win:
            return f"QUIT loses: you have {self._gold} of {self._win} gold."
        if self._sheet.ground[here := (self._at.row, self._at.column)] is not EXIT:
            if here in self._seen:
                return "QUIT loses: this is no exit."
            return "QUIT loses unless this is an exit that you have not seen."
        return "QUIT may lose: HELLO tells how much gold you need." if self._win is None else ""

    def _learn(self, event: Event, reply: Reply) -> None:
        match reply.answer:
            case Answer.SUCCESS:
                self._at = self._at.toward(event.direction)
            case Answer.FAIL:
                wall = self._at.toward(event.direction)
                self._sheet.paint((wall.row, wall.column), WALL)
            case Answer.GOLD_TO_WIN:
                self._win = reply.gold
            case Answer.PICKED_UP | Answer.NO_GOLD_HERE:
                self._gold = reply.gold
                if self._sheet.ground[here := (self._at.row, self._at.column)] is GOLD:
                    self._sheet.paint(here, PATH)
            case Answer.SIGHT if reply.sight and self._last_look != (self._at, reply.sight):
                self._last_look = self._at, reply.sight
                self._see(reply.sight)

    def _see(self, sight: Sight) -> None:
        top, left = self._at.row, self._at.column
        if sight.rival:
            self._rival = top + sight.rival.row, left + sight.rival.column
        elif self._rival and self._rival[0] - top in _AROUND and self._rival[1] - left in _AROUND:
            self._rival = None
        hidden = (top, left), self._rival  # a player hides the tile beneath
        for row in _AROUND:
            for column in _AROUND:
                place, tile = (top + row, left + column), TILES[sight.tile(row, column)]
                known = self._sheet.ground.get(place)
                if place not in hidden:
                    self._seen.add(place)
                if known is not tile and not (tile is FLOOR and (known is PATH or place in hidden)):
                    self._sheet.paint(place, tile)


def happening(event: Event, reply: Reply) -> str:
    if reply.sight and reply.sight.rival:
        return "sighting"
    return {Answer.PICKED_UP: "pick-up", Answer.WIN: "escape", Answer.LOSE: "quit"}.get(reply.answer, "")


_TAKING = [
    f"{verb} {what}".strip()
    for verb in ("pick up", "pickup", "pick", "take", "get", "grab", "collect")
    for what in ("", "gold", "coin", "it", "all")
]

PICTURE = Picture(
    introduction=(
        "Gather enough gold, reach an exit and QUIT there, before the bot catches you. "
        "You see nothing until you LOOK: you are P, the bot is B, gold is G, an exit is E and a wall is #."
    ),
    introduction_alone=(
        "Gather enough gold, reach an exit and QUIT there. "
        "You see nothing until you LOOK: you are P, gold is G, an exit is E and a wall is #."
    ),
    phrases={
        **directed_phrases(WALKING_VERBS, ("MOVE N", "MOVE S", "MOVE E", "MOVE W")),
        **dict.fromkeys(("l", "look around", "examine", "search"), "LOOK"),
        **dict.fromkeys(("p", "pick it up", "pick gold up", *_TAKING), "PICKUP"),
        **dict.fromkeys(("g", "i", "inv", "inventory", "score"), "GOLD"),
        **dict.fromkeys(("hi", "goal"), "HELLO"),
        **dict.fromkeys((*QUITTING_PHRASES, "escape", "leave", "leave dungeon", "exit dungeon"), "QUIT"),
    },
    warnings={"QUIT": KnownDungeon.quit_warning},
    happening=happening,
    controls=(
        Control(
            "MOVE N, or n, s, e, w",
            "Step one tile.",
            {"up": "MOVE N", "down": "MOVE S", "right": "MOVE E", "left": "MOVE W"},
            ("←↑↓→", "move"),
        ),
        Control("LOOK", "See five by five tiles around you.", {"l": "LOOK", "space": "LOOK"}, ("l", "look")),
        Control("PICKUP", "Take the gold that you stand on.", {"p": "PICKUP"}, ("p", "pickup")),
        Control("HELLO", "Ask how much gold you need.", {"h": "HELLO"}, ("h", "hello")),
        Control("GOLD", "Count your gold.", {"g": "GOLD"}, ("g", "gold")),
        Control("QUIT", "Leave by an exit, or give up.", {"x": "QUIT"}, ("x", "quit the dungeon")),
    ),
    truth=WholeDungeon,
    knowledge=KnownDungeon,
    colour=colour,
    legend=(
        (PLAYERS[HUMAN], "human"),
        (PLAYERS[BOT], "bot"),
        (CAUGHT, "caught"),
        (LAST_SEEN[BOT], "last seen"),
        (LAST_SEEN[HUMAN], "last seen"),
        (GOLD, "gold"),
        (EXIT, "exit"),
        (PATH, "path"),
    ),
)
