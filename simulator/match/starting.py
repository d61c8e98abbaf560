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
from simulator.match.seating import has_played_so_far, terms_of
from simulator.match.session import Session
from simulator.match.sources import read_player
from simulator.players.outsider import Handling, Outsider
from simulator.players.script import Script
from simulator.players.specs import KEYBOARD, BuiltIn, Nobody, PlayerSpec
from simulator.storage.home import claim_new_save
from simulator.storage.replay_file import ReplayWriter
from simulator.storage.replay_format import Parent

Specs = tuple[PlayerSpec, PlayerSpec]


@frozen(kw_only=True)
class Choices:
    """What the user asked for. None leaves it to the default."""

    human: str | None = None
    bot: str | None = None
    max_turns: int | None = None
    record: Path | None = None
    force: bool = False
    is_saved: bool = True  # else the game lives only in memory
    handling: Handling = field(factory=Handling)


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8)) % limits.SEEDS


@contextmanager
def new_game(game: AnyGame, map: Any, seed: int | None, choices: Choices) -> Iterator[Session]:
    seed = fresh_seed() if seed is None else limits.check_range("seed", seed, 0, limits.SEEDS - 1)
    specs = (_human(game, choices), read_player(game, BOT, choices.bot))
    setup = game.draw_setup(map, seed, has_bot=not isinstance(specs[BOT], Nobody))
    match = Match.begin(game.name, setup, seed, terms_of(game.name, specs, _turn_limit(choices, None)))
    with _seated(match, specs, choices) as players, _new_log(match, choices) as log:
        yield Session(match, players, log)


@contextmanager
def branched_game(source: Match, parent: Parent, choices: Choices) -> Iterator[Session]:
    """Go on from a turn of any game, in a new file that names its parent."""
    specs = _specs_to_resume(source, choices)
    terms = terms_of(source.game.name, specs, _turn_limit(choices, source.terms.max_turns))
    with blaming(parent.file):
        match = source.branch(parent.turn, terms, parent)
    with _seated(match, specs, choices) as players, _new_log(match, choices) as log:
        yield Session(match, players, log, _seated_since(match, source.terms.players, players))


@contextmanager
def resumed_game(match: Match, log: ReplayWriter | None, choices: Choices) -> Iterator[Session]:
    """Go on with an unfinished game in its own file."""
    before, specs = match.terms, _specs_to_resume(match, choices)
    terms = terms_of(match.game.name, specs, choices.max_turns or before.max_turns or _turn_limit(choices, None))
    built_in = [spec.name if isinstance(spec, BuiltIn) else None for spec in specs]
    with _seated(match, specs, choices) as players:
        # Only what a later `resume` or `verify --players` needs to know is worth a line.
        if terms.max_turns != before.max_turns or built_in != [match.built_in_player(seat) for seat in (HUMAN, BOT)]:
            entry = match.change_terms(terms)
            if log:
                log.append(entry)
        yield Session(match, players, log, _seated_since(match, before.players, players, terms.players))


def _human(game: AnyGame, choices: Choices) -> PlayerSpec:
    return KEYBOARD if _is_keyboard(choices) else read_player(game, HUMAN, choices.human)


def _is_keyboard(choices: Choices) -> bool:
    return choices.human is None or choices.human.lower() == KEYBOARD.label


def _turn_limit(choices: Choices, inherited: int | None) -> int | None:
    return choices.max_turns or (None if _is_keyboard(choices) else inherited or limits.DEFAULT_TURNS)


def _specs_to_resume(match: Match, choices: Choices) -> Specs:
    """A replay is data: it can bring back a built-in bot, and never a file or a program."""
    game, label, name = match.game, match.terms.players[SEATS[BOT]], match.built_in_player(BOT)
    if choices.bot is not None:
        bot = read_player(game, BOT, choices.bot)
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
    return _human(game, choices), bot


def _seated_since(
    match: Match, earlier: dict[str, str], players: dict[int, Player], labels: dict[str, str] | None = None
) -> dict[int, int]:
    """The script that played so far goes on where it was. Any other starts from its first line."""
    labels = labels or match.terms.players
    return {
        seat: match.timeline.turns
        for seat, player in players.items()
        if isinstance(player, Script)
        and not (labels[SEATS[seat]] == earlier[SEATS[seat]] and has_played_so_far(player, seat, match.timeline))
    }


@contextmanager
def _seated(match: Match, specs: Specs, choices: Choices) -> Iterator[dict[int, Player]]:
    with ExitStack() as stack:
        players = {}
        for seat, spec in enumerate(specs):
            if player := spec.make(match.game, seat, choices.handling):
                players[seat] = stack.enter_context(player) if isinstance(player, Outsider) else player
        yield players


@contextmanager
def _new_log(match: Match, choices: Choices) -> Iterator[ReplayWriter | None]:
    if not choices.is_saved:
        yield None
        return
    path = choices.record or claim_new_save(match.game.name)
    with ReplayWriter.create(path, choices.force or choices.record is None) as log:
        for entry in match.entries():
            log.append(entry)
        yield log
