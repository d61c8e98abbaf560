"""The games of an environment, one or thousands, with the agent in one seat of each."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import cache
from typing import Any

import numpy as np

from simulator.batch.work.execution import Compiled, Execution, Interpreted
from simulator.batch.work.kernels import compiled_players, loop_bindings
from simulator.batch.work.unpacking import invalid_texts
from simulator.compiler.errors import CompileError
from simulator.compiler.kernel import Kernel
from simulator.core.buffers import lazy_bytes, shared_scratch
from simulator.core.errors import InputError
from simulator.core.game import HUMAN, NO_SEAT, UNFINISHED_CODE, AnyGame
from simulator.core.observations import SeatMemory
from simulator.core.player import Player
from simulator.core.primitives import floats, ints, longs
from simulator.envs.opponents import Opponent, PolicyOpponent, ProcessOpponents, Unlogged
from simulator.envs.options import EnvOptions
from simulator.envs.policy import PolicyPlayer
from simulator.envs.stepping import AnyRelay, AnyStep, Episodes, OtherPlayer, Step, map_number, stepper_of
from simulator.match.line_up import config_of
from simulator.match.loop import LOG_BLOCK, log_index, samples_of
from simulator.match.match import Match, apply, forfeiting, played
from simulator.match.observing import ObservingRelay, arrays_of, blank_rows, observations_of, relays_of
from simulator.match.seats import ExternalSeat, Seat, external_seats, seated, slot_of
from simulator.players.external import ProcessOptions
from simulator.players.parsing import read_player
from simulator.players.specs import PlayerSpec

AGENT = PlayerSpec("agent")
MOST_PROCESSES = 64
MOST_LOGGED_TURNS = 1 << 31
AnyOpponent = str | type | PolicyPlayer | None


@cache
def _kernel_of(game: AnyGame, opponent: type) -> Kernel:
    """A kernel with one opponent is quicker, to compile and to run, than one with them all."""
    bindings = loop_bindings(game) | {
        SeatMemory: observations_of(game).memory,
        Player: ObservingRelay | opponent,
        OtherPlayer: opponent,
    }
    return Kernel(
        stepper_of(game), Step, bindings, f"{game.name} environment with {opponent.__name__}", vectorizes=True
    )


class Games:
    """The arrays have a row for each game, and the next call writes over them."""

    def __init__(
        self, options: EnvOptions, count: int, seat: int, opponent: AnyOpponent, queued_seeds: int, max_steps: int = -1
    ) -> None:
        game = options.game
        self._options, self._seat, self._exits = options, seat, ExitStack()
        policy = opponent() if isinstance(opponent, type) and issubclass(opponent, PolicyPlayer) else opponent
        if isinstance(policy, PolicyPlayer):
            policy.check_opening(samples_of(game)[2])
            other, kind = PlayerSpec(type(policy).__name__), policy.observation
        else:
            other, kind, policy = read_player(game, 1 - seat, policy), options.observation, None
        self._policy = policy
        self._specs = (AGENT, other) if seat == HUMAN else (other, AGENT)
        if count * options.max_turns > MOST_LOGGED_TURNS:
            raise InputError(f"num_envs times max_turns is over the limit of {MOST_LOGGED_TURNS:,}")
        if count > MOST_PROCESSES and other.has_process:
            cause = f"{other.label} needs a process for each game, and the limit is {MOST_PROCESSES}"
            raise InputError(f"{cause}; a PolicyPlayer that is given as an object needs none")
        blocks = -(-options.max_turns // LOG_BLOCK)
        self._log, self._external = lazy_bytes(2 * count * blocks * LOG_BLOCK), list[ExternalSeat]()
        self._rows, others = blank_rows(game, options.observation, count), blank_rows(game, kind, count)
        relays = {seat: relays_of(game, self._rows, options.maps)}
        if policy or other.has_process:
            relays[1 - seat] = relays_of(game, others, options.maps)
        with shared_scratch():
            games = tuple(self._episodes(index, count, relays) for index in range(count))
        self._step: AnyStep = Step(
            games=games,
            maps=options.maps,
            seat=seat,
            is_shaped=options.is_shaped,
            max_steps=max_steps,
            action_count=len(game.vocabulary.commands),
            blank_opening=samples_of(game)[2],
            actions=longs(count),
            seeds=longs(count * queued_seeds),
            seeds_used=ints(count),
            rewards=floats(count),
            terminated=bytearray(count),
            truncated=bytearray(count),
            outcomes=bytearray([UNFINISHED_CODE]) * count,
            waits=bytearray(count),
        )
        self._connect(Interpreted(stepper_of(game), self._step))

    def leave_out_masks(self) -> None:
        """Before compiling."""
        self._rows.has_masks = False
        for episodes in self._step.games:
            episodes.agent.remembers = self._rows.shows_memory or self._options.is_shaped

    def compile(self) -> None:
        """Before the first episode. Where that cannot be done, the games are interpreted, with a warning."""
        game, name = self._options.game, self._specs[1 - self._seat].built_in
        try:
            if name and name not in compiled_players(game.name):
                raise CompileError(f"{name} is not in a package that {game.name} compiles")
            games = self._step.games
            parts = {id(part): part for each in games for part in (each, each.slot, each.agent, each.opponent_relay)}
            self._connect(Compiled(_kernel_of(game, type(games[0].opponent)), self._step, parts.values(), {}))
        except CompileError as error:
            warnings.warn(f"The environment is interpreted, and so is slow: {error}", stacklevel=3)

    def play(self, mover: int, restarts: bool) -> bool:
        """Play the `actions` for the agent's seat or for `NO_SEAT`. False, with nothing played, if one is no action."""
        step = self.progress
        step.mover, step.restarts, step.ended = mover, restarts, 0
        self._run()
        if step.has_bad_action:
            return False
        while opponent := self._opponent:
            opponent.catch_up(self._step.outcomes)
            if not step.waiting:
                break
            waiting = np.flatnonzero(np.frombuffer(self._step.waits, np.uint8))
            self.actions[waiting] = opponent.choose(waiting)
            step.mover, step.restarts = 1 - self._seat, False
            self._run()
        return True

    def restart(self, chosen: Any) -> None:
        """Begin the next episode of the games that this index picks, and of no other."""
        outcomes = self.outcomes.copy()
        self.outcomes[:], self.actions[:] = 0, 0
        self.outcomes[chosen], outcomes[chosen] = UNFINISHED_CODE, 0
        self.play(NO_SEAT, restarts=True)
        self.outcomes[:] = outcomes

    def reply_reader(self, index: int) -> Callable[[], Any]:
        return self._execution.reader(self._step.games[index].agent, "reply")

    def match(self, index: int, is_earlier: bool = False) -> Match:
        """A game's episode so far, or the one before it."""
        options, live = self._options, self._execution.live
        episodes, slot = live(self._step.games[index]), live(self._step.games[index].slot)
        if (number := episodes.count - is_earlier) < 1:
            raise InputError(
                "no episode has ended yet" if episodes.count else "there is no episode yet; call reset first"
            )
        seed, start, turns = slot.seed, slot.log_start, slot.turns
        if is_earlier:
            seed, start, turns = episodes.earlier_seed, episodes.earlier_log_start, episodes.earlier_turns
        setup = options.game.draw_setup(options.maps[map_number(seed, len(options.maps))], seed, slot.has_bot)
        match = Match.begin(options.game, setup, seed, config_of(options.game.name, self._specs, options.max_turns))
        unlogged = self._opponent.unlogged(index, number) if self._opponent else Unlogged()
        invalid = invalid_texts(options.game, self._specs[1 - self._seat], unlogged.invalid)
        for code in (self._log[log_index(start, slot.log_gap, turn)] for turn in range(turns)):
            match = apply(match, played(options.game.vocabulary.by_code.get(code) or next(invalid, "?")))
        return apply(match, forfeiting(match, unlogged.forfeit.reason)) if unlogged.forfeit else match

    def close(self) -> None:
        self._exits.close()

    def __getstate__(self) -> dict[str, Any]:
        if self._external or isinstance(self._execution, Compiled):
            raise TypeError("an environment that is compiled, or whose opponent has a process, cannot be copied")
        return {
            name: getattr(self, name) for name in ("_options", "_seat", "_specs", "_log", "_rows", "_step", "_policy")
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _external=[], _exits=ExitStack())
        self._connect(Interpreted(stepper_of(self._options.game), self._step))

    def _episodes(self, index: int, count: int, all_relays: Mapping[int, Sequence[AnyRelay]]) -> Episodes:
        options, game, seat = self._options, self._options.game, self._seat
        seats = dict(self._exits.enter_context(seated(game, self._specs, ProcessOptions())))
        self._external += external_seats(seats).values()
        relays = {number: each[index] for number, each in all_relays.items()}
        seats |= {number: Seat(number, relay) for number, relay in relays.items()}
        has_bot = self._specs[1].is_present
        slot = slot_of(game, dict(sorted(seats.items())), has_bot, options.max_turns, self._log)
        slot.relayed = sum(1 << number for number in relays)
        slot.private = slot.relayed & ~(1 << seat)
        # The games take turns in the log, block by block, and each has two episodes there.
        slot.log_start, slot.log_gap = index * LOG_BLOCK, (2 * count - 1) * LOG_BLOCK
        agent = relays[seat]
        return Episodes(slot, agent, slot.players[1 - seat], relays.get(1 - seat, agent), (count + index) * LOG_BLOCK)

    def _connect(self, execution: Execution) -> None:
        step, game = self._step, self._options.game
        self._execution, self._run, self.progress = execution, execution.run, execution.live(step)
        self.observations, self.masks = arrays_of(game, self._rows)
        self.actions, self.rewards, self.seeds_used = map(np.asarray, (step.actions, step.rewards, step.seeds_used))
        self.seeds = np.asarray(step.seeds).reshape(len(step.games), -1)
        self.terminated, self.truncated = (np.frombuffer(each, bool) for each in (step.terminated, step.truncated))
        self.outcomes = np.frombuffer(step.outcomes, np.uint8)
        self._opponent: Opponent | None = None
        if self._external:
            self._opponent = ProcessOpponents(game, self._external, step.games, execution)
        elif self._policy:
            self._opponent = PolicyOpponent(game, self._policy, step.games, execution)
