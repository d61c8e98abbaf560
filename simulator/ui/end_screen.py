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
from simulator.ui.single_keys import END_OF_INPUT, NextKey, single_keys

KEY_PAUSE_SECONDS, WORD_PAUSE_SECONDS = (
    0.35,
    0.7,
)  # after which no more belongs to a key of the menu, or to other typing
LATE_SECONDS = 3.0  # until then, a player may not have seen that the game is over
LEAVE = "q"
LEAVING_KEYS = ("\x1b", END_OF_INPUT, "\x1a")  # Escape, Ctrl-D and Windows' Ctrl-Z
KEYS_BY_WORD = {word: word[0] for word in ("undo", "again", "new", "replay", "quit")}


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
    return [*menu.items(), (LEAVE, "leave")]


def comparison(match: Match) -> str:
    """The human's moves beside the shortest win, if the game's solver finds that at once."""
    shortest = shortest_win_if_quick(match.game, match.timeline.setup)
    if shortest is None:
        return ""
    moves = counted(match.timeline.turns_of(HUMAN), "turn")
    if match.config.has_bot:
        return f"The human had {moves}; the shortest win, without the bot, takes {shortest:,}."
    is_won = match.result.winner == HUMAN
    return (
        f"The shortest win takes {counted(shortest, 'turn')}; this game {'took' if is_won else 'ended after'} {moves}."
    )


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
    """One key, without Enter, or its word. None is to leave. A command that came too late chooses nothing."""
    with single_keys() as next_key:
        printer.lines(key_lines(menu_hints(menu), printer.width))
        while True:
            asked, typed = time.monotonic(), _typed(next_key, menu)
            key = KEYS_BY_WORD.get(typed.strip(), typed.strip())
            if key == LEAVE or typed.endswith(LEAVING_KEYS):
                return None
            walks_north = key == Choice.NEW_GAME and typed[1:].isspace() and time.monotonic() < asked + LATE_SECONDS
            if key in menu and not walks_north:
                return Choice(key)


def _typed(next_key: NextKey, menu: Menu) -> str:
    """The keys up to Enter or a pause."""
    typed = next_key(None)
    while not typed.endswith(("\r", "\n", *LEAVING_KEYS)):
        if not (key := next_key(KEY_PAUSE_SECONDS if typed in (*menu, LEAVE) else WORD_PAUSE_SECONDS)):
            break
        typed += key
    return typed


def _duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"
