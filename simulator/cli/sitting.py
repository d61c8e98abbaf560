"""Games on a terminal, one after another, for as long as the player asks for more at their ends."""

import time
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from attrs import define, evolve, field

from simulator.cli.live import has_full_screen, start_saving
from simulator.core.frames import Tone, toned
from simulator.core.game import BOT, HUMAN
from simulator.core.shell import as_argument, wrapped_command
from simulator.core.text import printable
from simulator.match.header import Parent
from simulator.match.line_up import built_in_player
from simulator.match.match import Match
from simulator.match.session import Session
from simulator.match.starting import PlayOptions, branched_game, new_game
from simulator.players.specs import Nobody
from simulator.storage.maps import read_map
from simulator.storage.replay_format import canonical
from simulator.ui.end_screen import Choice, Menu, ask_what_next, comparison, menu_for, print_ending
from simulator.ui.printer import Printer
from simulator.ui.theme import Theme, load_theme
lazy from simulator.ui.console import Console
lazy from simulator.ui.screen import GameScreen
lazy from simulator.ui.viewer import Viewer

NextGame = AbstractContextManager[Session]


@define
class Sitting:
    options: PlayOptions
    screen: bool
    map: Any = None  # None for a resumed game, whose replay holds only the set-up
    _theme: Theme = field(factory=load_theme)

    def play(self, session: Session) -> None:
        following = self._play_one(session, is_first=True)
        while following:
            with following as session:
                start_saving(session)
                following = self._play_one(session, is_first=False)

    def _play_one(self, session: Session, is_first: bool) -> NextGame | None:
        assert session.path is not None
        try:
            following = self._play_and_ask(session, session.path, is_first)
        except KeyboardInterrupt:
            print()
            self._print_commands(session.match, session.path)
            raise
        if not following:
            self._print_commands(session.match, session.path)
        return following

    def _play_and_ask(self, session: Session, path: Path, is_first: bool) -> NextGame | None:
        printer, began, choice, compared = Printer(self._theme), time.monotonic(), None, None
        if self.screen:
            app = GameScreen(session, self._theme, self._menu)
            choice, compared = app.run_or_raise(), app.compared
        else:
            Console(session, printer).play(introduces=is_first)
        match, seconds = session.match, time.monotonic() - began
        if not match.is_over:
            return None
        print_ending(printer, match, seconds, comparison(match) if compared is None else compared)
        if session.has_keyboard and not self.screen:
            choice = ask_what_next(printer, self._menu(match))
        while choice == Choice.REPLAY:
            if (turn := Viewer(match, self._theme).run_or_raise()) is not None:
                return self._branch(match, path, turn)
            choice = ask_what_next(printer, self._menu(match))
        if choice == Choice.NEW_GAME:
            return self._new_game(match)
        turn = match.timeline.last_turn_of(HUMAN) - 1 if choice == Choice.TAKE_BACK else 0
        return self._branch(match, path, turn) if choice else None

    def _menu(self, match: Match) -> Menu:
        if self.map is None:
            self.map = _built_in_map_of(match)
        other_map = next(iter(match.game.maps.built_in)) if self.map is None else None
        return menu_for(match, other_map, can_replay=has_full_screen())

    def _branch(self, match: Match, path: Path, turn: int) -> NextGame:
        return branched_game(match, Parent(printable(path.name), turn), evolve(self.options, record=None))

    def _new_game(self, match: Match) -> NextGame:
        bot = self.options.bot or (built_in_player(match, BOT) or Nobody()).argument()
        map = read_map(match.game, None).map if self.map is None else self.map
        return new_game(match.game, map, None, evolve(self.options, record=None, bot=bot))

    def _print_commands(self, match: Match, path: Path) -> None:
        """A game that can go on keeps its secrets."""
        printer = Printer(self._theme)
        as_before = ["--bot", self.options.bot or "PLAYER"] if has_outside_bot(match) else []
        as_before += ["--screen"] if self.screen else []
        if not match.is_over:
            printer.lines([toned("The game is saved.", Tone.NARRATIVE)])
            suggest(printer, "Go on", "resume", path, *as_before)
            return
        suggest(printer, "Watch it", "replay", path)
        if match.result.winner != HUMAN and (turn := match.timeline.last_turn_of(HUMAN)):
            suggest(printer, "Try the last move again", "resume", path, "--turn", turn - 1, *as_before)


def has_outside_bot(match: Match) -> bool:
    """Whether `resume` will ask for `--bot`."""
    return match.config.has_bot and built_in_player(match, BOT) is None


def suggest(printer: Printer, purpose: str, verb: str, path: Path, *options: object) -> None:
    """The command has lines to itself, to be copied whole."""
    command = wrapped_command(["simulator", verb, as_argument(path), *map(str, options)], printer.width, indent=2)
    printer.lines([toned(f"{purpose}:"), *(toned(line, Tone.INPUT) for line in command.split("\n"))])


def _built_in_map_of(match: Match) -> Any:
    """The one from which the match's seed draws its set-up, if one does."""
    game, header = match.game, match.header
    for name in game.maps.built_in:
        map = read_map(game, name).map
        setup = game.draw_setup(map, header.seed, header.config.has_bot)
        if canonical(game.maps.setup_to_json(setup)) == canonical(header.setup):
            return map
    return None
