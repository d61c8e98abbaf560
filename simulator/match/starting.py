"""Opens a session: a new game, an unfinished one in its own file, or a branch."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from attrs import field, frozen

from simulator.core import limits
from simulator.core.errors import InputError, blaming
from simulator.core.game import BOT, HUMAN, NOBODY, SEATS, AnyGame
from simulator.core.player import Player
from simulator.match.match import Match
from simulator.match.seating import config_of, has_played_so_far
from simulator.match.session import Session
from simulator.players.external import ExternalPlayer, ProcessOptions
from simulator.players.parsing import read_player
from simulator.players.script import Script
from simulator.players.specs import KEYBOARD, BuiltIn, Nobody, PlayerSpec
from simulator.storage.home import claim_new_save
from simulator.storage.replay_file import ReplayWriter
from simulator.storage.replay_format import Parent

Specs = tuple[PlayerSpec, PlayerSpec]


@frozen(kw_only=True)
class PlayOptions:
    """What the user asked for. None leaves it to the default."""

    human: str | None = None
    bot: str | None = None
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
    setup = game.draw_setup(map, seed, has_bot=not isinstance(specs[BOT], Nobody))
    match = Match.begin(game.name, setup, seed, config_of(game.name, specs, _turn_limit(options, None)))
    with _seated(match, specs, options) as players, _new_log(match, options) as log:
        yield Session(match, players, log)


@contextmanager
def branched_game(source: Match, parent: Parent, options: PlayOptions) -> Iterator[Session]:
    """Go on from a turn of any game, in a new file that names its parent."""
    specs = _specs_to_resume(source, options)
    config = config_of(source.game.name, specs, _turn_limit(options, source.config.max_turns))
    with blaming(parent.file):
        match = source.branch(parent.turn, config, parent)
    with _seated(match, specs, options) as players, _new_log(match, options) as log:
        yield Session(match, players, log, _seated_since(match, source.config.players, players))


@contextmanager
def resumed_game(match: Match, log: ReplayWriter | None, options: PlayOptions) -> Iterator[Session]:
    """Go on with an unfinished game in its own file."""
    before, specs = match.config, _specs_to_resume(match, options)
    config = config_of(match.game.name, specs, options.max_turns or before.max_turns or _turn_limit(options, None))
    built_in = [spec.name if isinstance(spec, BuiltIn) else None for spec in specs]
    with _seated(match, specs, options) as players:
        # Only what a later `resume` or `verify --players` needs to know is worth a line.
        if config.max_turns != before.max_turns or built_in != [match.built_in_player(seat) for seat in (HUMAN, BOT)]:
            entry = match.change_terms(config)
            if log:
                log.append(entry)
        yield Session(match, players, log, _seated_since(match, before.players, players, config.players))


def _human(game: AnyGame, options: PlayOptions) -> PlayerSpec:
    return KEYBOARD if _is_keyboard(options) else read_player(game, HUMAN, options.human)


def _is_keyboard(options: PlayOptions) -> bool:
    return options.human is None or options.human.lower() == KEYBOARD.label


def _turn_limit(options: PlayOptions, inherited: int | None) -> int | None:
    return options.max_turns or (None if _is_keyboard(options) else inherited or limits.DEFAULT_TURNS)


def _specs_to_resume(match: Match, options: PlayOptions) -> Specs:
    """A replay is data: it can bring back a built-in bot, and never a file or a program."""
    game, label, name = match.game, match.config.players[SEATS[BOT]], match.built_in_player(BOT)
    if options.bot is not None:
        bot = read_player(game, BOT, options.bot)
    elif name:
        bot = BuiltIn(label, name)
    elif label == NOBODY:
        bot = Nobody()
    else:
        raise InputError(f"the bot was {label!r}, which is not built in; name one with --bot")
    if isinstance(bot, Nobody) != (label == NOBODY):
        raise InputError(
            "this game was set up " + ("without a bot" if label == NOBODY else "with a bot, so it needs one")
        )
    return _human(game, options), bot


def _seated_since(
    match: Match, earlier: dict[str, str], players: dict[int, Player], labels: dict[str, str] | None = None
) -> dict[int, int]:
    """The script that played so far goes on where it was. Any other starts from its first line."""
    labels = labels or match.config.players
    return {
        seat: match.timeline.turns
        for seat, player in players.items()
        if isinstance(player, Script)
        and not (labels[SEATS[seat]] == earlier[SEATS[seat]] and has_played_so_far(player, seat, match.timeline))
    }


@contextmanager
def _seated(match: Match, specs: Specs, options: PlayOptions) -> Iterator[dict[int, Player]]:
    with ExitStack() as stack:
        players = {}
        for seat, spec in enumerate(specs):
            if player := spec.make(match.game, seat, options.process_options):
                players[seat] = stack.enter_context(player) if isinstance(player, ExternalPlayer) else player
        yield players


@contextmanager
def _new_log(match: Match, options: PlayOptions) -> Iterator[ReplayWriter | None]:
    if not options.is_saved:
        yield None
        return
    path = options.record or claim_new_save(match.game.name)
    with ReplayWriter.create(path, options.force or options.record is None) as log:
        for entry in match.entries():
            log.append(entry)
        yield log
