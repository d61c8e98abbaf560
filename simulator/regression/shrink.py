"""Drops the human's commands from a game for as long as it still shows the same thing."""

import re
import subprocess
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

from attrs import evolve

from simulator.core.errors import InputError, blaming
from simulator.core.game import HUMAN, SEATS, TIMEOUT
from simulator.core.shell import join_command, split_command
from simulator.match.header import Parent
from simulator.match.match import Match
from simulator.match.recording import replay_bytes
from simulator.match.starting import PlayOptions, branched_game
from simulator.match.transcript import verdict

Script = tuple[str, ...]
Test = Callable[[Match], bool]  # whether a game still shows it

_NUMBER = re.compile(r"[\d.]+")


def script_of(match: Match) -> Script:
    return tuple(move.command for move in match.timeline.moves if move.seat == HUMAN)


def script_lines(match: Match) -> list[str]:
    """As a script's file holds them."""
    return [command if command in match.game.vocabulary.commands else f"!{command}" for command in script_of(match)]


class Shrinker:
    """Every trial seats a new bot, so the result repeats by itself."""

    def __init__(self, source: Match, parent: Parent, options: PlayOptions) -> None:
        self._source, self._parent = source, parent
        self._options = evolve(options, max_turns=source.config.max_turns, is_saved=False)
        self.trials = 0

    def keeping_the_ending(self) -> Match:
        source = self._source
        if source.forfeit and source.forfeit.by == SEATS[HUMAN]:
            match = ["--match", str(self._parent.match)] if self._parent.match else []
            repeat = join_command(["simulator", "resume", "SOURCE", *match, "--turn", "0", "--human", "PLAYER"])
            raise InputError(
                f"the human's own program {source.forfeit.reason}. It chooses its commands itself, so none can be"
                f" dropped. This repeats the game: {repeat}"
            )
        again = self._play(script_of(source))
        if _NUMBER.sub("", _ending(again)) != _NUMBER.sub("", _ending(source)):  # --turn-timeout may differ
            raise InputError(f"the game was {verdict(source)}, but with the bot playing afresh it is {verdict(again)}")
        if again.ending is TIMEOUT and _takes_turns(again):
            return again  # fewer commands cannot fill the same number of turns
        return self._shrunk(again, lambda match: _ending(match) == _ending(again))

    def keeping_the_failure(self, fails: Test) -> Match:
        again = self._play(script_of(self._source))
        if not fails(again):
            raise InputError("the test passes on the whole game, with the bot playing afresh, so nothing can be kept")
        return self._shrunk(again, fails)

    def _shrunk(self, best: Match, test: Test) -> Match:
        """Delta debugging. It ends only after a whole round in which no command could be dropped."""
        tried: set[int] = set()
        script, before = script_of(best), None
        while script != before:
            before = script
            for size, stride in _cuts(len(script)):
                start = len(script) - size
                while start >= 0:
                    shorter = script[:start] + script[start + size :]
                    if hash(shorter) not in tried:
                        tried.add(hash(shorter))
                        if test(match := self._play(shorter)):
                            best, script = match, script_of(match)
                    start = min(start - stride, len(script) - size)
        return best

    def _play(self, script: Script) -> Match:
        self.trials += 1
        with branched_game(self._source, self._parent, self._options) as session:
            commands = iter(script)
            while True:
                for _ in session.run():
                    pass
                if not session.waits_for_keyboard or (command := next(commands, None)) is None:
                    return session.match
                session.send(command)


def _cuts(length: int) -> Iterator[tuple[int, int]]:
    """How many commands to drop at once, and how far apart. Every pair is tried, as a step and its way back are one."""
    while length > 2:
        yield length, length
        length //= 2
    yield from ((2, 1), (1, 1))


def _ending(match: Match) -> str:
    return f"the {match.forfeit.by} {match.forfeit.reason}" if match.forfeit else match.ending.name


def _takes_turns(match: Match) -> bool:
    seats = [move.seat for move in match.timeline.moves]
    return not match.config.has_bot or all(one != following for one, following in pairwise(seats))


def failing(command: str, trial: Path) -> Test:
    """Whether a user's command fails when it is given the game, as the replay `trial`."""
    words = split_command(command)
    if not words:
        raise InputError("--test needs a command, as in 'python check.py'")

    def fails(match: Match) -> bool:
        trial.write_bytes(b"".join(replay_bytes(match)))
        with blaming(words[0]):
            nothing = subprocess.DEVNULL
            return subprocess.call([*words, trial], stdin=nothing, stdout=nothing, stderr=nothing) != 0

    return fails
