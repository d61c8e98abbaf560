"""What a terminal shows when play stops: the revealed map, how it went, and what can come next."""

import time
from collections.abc import Mapping
from enum import StrEnum

from simulator.core.frames import Tone, toned
from simulator.core.game import HUMAN
from simulator.core.maptools import shortest_win_if_quick
from simulator.core.text import counted, split_lines
from simulator.match.match import Match
from simulator.match.transcript import verdict
from simulator.match.views import View
from simulator.ui.frame_history import history_of
from simulator.ui.overview import print_map
from simulator.ui.printer import KeyHint, Printer, key_lines
from simulator.ui.single_keys import single_keys

TYPING_PAUSE_SECONDS = 0.7
LEAVING_KEYS = ("q", "\x1b", "\x04", "\x1a")  # with Escape, Ctrl-D and Windows' Ctrl-Z


class Choice(StrEnum):
    """What a player can do after the end, by its key."""

    TAKE_BACK = "u"
    AGAIN = "a"
    NEW_GAME = "n"
    REPLAY = "r"


Menu = Mapping[Choice, str]  # with the words for each


def menu_for(match: Match, other_map: str | None, can_replay: bool) -> Menu:
    """`other_map` is where a new game is played, if not on this game's map."""
    take_back = {Choice.TAKE_BACK: "take back the last move"} if match.timeline.last_turn_of(HUMAN) else {}
    new = f"new game on {other_map}" if other_map else "new game"
    replay = {Choice.REPLAY: "replay"} if can_replay else {}
    return {**take_back, Choice.AGAIN: "same game again", Choice.NEW_GAME: new, **replay}


def menu_hints(menu: Menu) -> list[KeyHint]:
    return [*menu.items(), ("q", "leave")]


def comparison(match: Match) -> str:
    """The human's moves beside the shortest win, if the game's solver finds that at once."""
    shortest = shortest_win_if_quick(match.game, match.timeline.setup)
    if shortest is None:
        return ""
    moves = counted(match.timeline.turns_of(HUMAN), "turn")
    if match.config.has_bot:
        return f"The human had {moves}; the shortest win, without the bot, takes {shortest:,}."
    return f"The shortest win takes {counted(shortest, 'turn')}; this game took {moves}."


def print_ending(printer: Printer, match: Match, seconds: float, compared: str) -> None:
    if match.forfeit and match.forfeit.details:
        printer.lines(toned(line, Tone.FAINT) for line in split_lines(match.forfeit.details))
    history = history_of(View(match, None))
    if match.game.picture:
        print_map(printer, history, spare_lines=6)
    else:
        printer.lines(toned(fact) for fact in history.facts(history.last))
    printer.paragraph(f"Outcome: {verdict(match)}. Time: {_duration(seconds)}.", Tone.NARRATIVE)
    printer.paragraph(compared, Tone.NARRATIVE)


def ask_what_next(printer: Printer, menu: Menu) -> Choice | None:
    """One key, without Enter. None is to leave. The letters of a command that came too late choose nothing."""
    typing_until = 0.0
    with single_keys() as keys:
        printer.lines(key_lines(menu_hints(menu), printer.width))
        for key in keys:
            if key in LEAVING_KEYS:
                break
            if key in menu and time.monotonic() > typing_until:
                return Choice(key)
            typing_until = 0 if key in "\r\n" else time.monotonic() + TYPING_PAUSE_SECONDS
    return None


def _duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"
