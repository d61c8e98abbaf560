"""Opens a session: a new game, an unfinished one in its own file, or a branch."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from attrs import field, frozen

from simulator.core import limits
from simulator.core.errors import InputError, blaming, quoted
from simulator.core.game import BOT, HUMAN, NOBODY, SEATS, AnyGame
from simulator.match.header import MatchConfig, Parent
from simulator.match.line_up import Specs, built_in_player, config_of
from simulator.match.match import Match, Resumed
from simulator.match.recording import branch_of, replay_of
from simulator.match.seats import Seats, seated
from simulator.match.session import Session
from simulator.players.external import ProcessOptions
from simulator.players.parsing import read_player
from simulator.players.specs import KEYBOARD, Nobody, PlayerSpec
from simulator.storage.home import claim_new_save
from simulator.storage.replay_file import ReplayWriter


@frozen(kw_only=True)
class PlayOptions:
    """What the user asked for. None leaves it to the default."""

    human: str | type | None = None
    bot: str | type | None = None
    max_turns: int | None = None
    record: Path | None = None
    force: bool = False
    is_saved: bool = True  # else the game lives only in memory
    process_options: ProcessOptions = field(factory=ProcessOptions)


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8)) % limits.SEEDS


@contextmanager
def new_game(game: AnyGame, map: Any, seed: int | None, options: PlayOptions) -> Iterator[Session]:
    seed = fresh_seed() if seed is None else limits.check_range("seed", seed, 0, limits.SEEDS - 1)
    specs = (_human(game, options), read_player(game, BOT, options.bot))
    setup = game.draw_setup(map, seed, has_bot=specs[BOT].is_present)
    match = Match.begin(game, setup, seed, config_of(game.name, specs, _turn_limit(options, None)))
    with seated(game, specs, options.process_options) as seats, _new_log(match, options) as log:
        yield Session(match, seats, log)


@contextmanager
def branched_game(source: Match, parent: Parent, options: PlayOptions) -> Iterator[Session]:
    """Go on from a turn of any game, in a new file that names its parent."""
    specs = _specs_to_resume(source, options)
    config = config_of(source.game.name, specs, _turn_limit(options, source.config.max_turns))
    with blaming(parent.file):
        match = branch_of(source, parent.turn, config, parent)
    with _taking_over(match, source.config, specs, options) as seats, _new_log(match, options) as log:
        yield Session(match, seats, log)


@contextmanager
def resumed_game(match: Match, log: ReplayWriter | None, options: PlayOptions) -> Iterator[Session]:
    """Go on with an unfinished game in its own file."""
    before, specs = match.config, _specs_to_resume(match, options)
    config = config_of(match.game.name, specs, options.max_turns or before.max_turns or _turn_limit(options, None))
    with _taking_over(match, before, specs, options) as seats:
        session = Session(match, seats, log)
        # Only what a later `resume` or `verify --players` needs to know is worth a line.
        names = [getattr(built_in_player(match, seat), "name", None) for seat in range(len(SEATS))]
        has_other_players = [spec.built_in for spec in specs] != names or config.parameters != before.parameters
        if config.max_turns != before.max_turns or has_other_players:
            session.append(Resumed(config))
        yield session


def _human(game: AnyGame, options: PlayOptions) -> PlayerSpec:
    return KEYBOARD if _is_keyboard(options) else read_player(game, HUMAN, options.human)


def _is_keyboard(options: PlayOptions) -> bool:
    return options.human is None or str(options.human).lower() == KEYBOARD.label


def _turn_limit(options: PlayOptions, inherited: int | None) -> int | None:
    return options.max_turns or (None if _is_keyboard(options) else inherited or limits.DEFAULT_TURNS)


def _specs_to_resume(match: Match, options: PlayOptions) -> Specs:
    """A replay is data: it can bring back a built-in bot, and never a file or a program."""
    game, label, built_in = match.game, match.config.players[SEATS[BOT]], built_in_player(match, BOT)
    if options.bot is not None:
        bot = read_player(game, BOT, options.bot)
    elif built_in:
        bot = built_in
    elif label == NOBODY:
        bot = Nobody()
    else:
        raise InputError(f"the bot was {quoted(label)}, which is not built in; name one with --bot")
    if bot.is_present == (label == NOBODY):
        raise InputError(
            "this game was set up " + ("without a bot" if label == NOBODY else "with a bot, so it needs one")
        )
    return _human(game, options), bot


@contextmanager
def _taking_over(match: Match, before: MatchConfig, specs: Specs, options: PlayOptions) -> Iterator[Seats]:
    with seated(match.game, specs, options.process_options) as seats:
        for number, seat in seats.items():
            seat.take_over(match.timeline, specs[number].label == before.players[SEATS[number]])
        yield seats


@contextmanager
def _new_log(match: Match, options: PlayOptions) -> Iterator[ReplayWriter | None]:
    if not options.is_saved:
        yield None
        return
    path = options.record or claim_new_save(match.game.name)
    with ReplayWriter.create(path, options.force or options.record is None) as log:
        for line in replay_of(match):
            log.append(line)
        yield log
