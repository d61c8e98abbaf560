"""One step of many games, each in a slot of the loop that batches use. It is both interpreted and compiled."""

from collections.abc import Callable
from functools import cache
from typing import Any, Protocol

from attrs import define

from simulator.core.chance import draw
from simulator.core.game import NO_SEAT, AnyGame
from simulator.core.player import Player
from simulator.core.primitives import Floats, Ints, Longs
from simulator.match.loop import AnySlot, goes_on, judge, loop_of
from simulator.match.observing import ObservingRelay, ending_for, observations_of

MAP_DRAW = -100  # the index of a draw that no set-up and no player makes
BOTH_SEATS = 0b11
AnyRelay = ObservingRelay[Any, Any]


class OtherPlayer(Player, Protocol):
    """The opponent. Each kernel binds this to one class."""


@define
class Episodes:
    """One game of an environment: the episode in its slot, and what it takes to replay the one before."""

    slot: AnySlot
    agent: AnyRelay
    opponent: OtherPlayer
    opponent_relay: AnyRelay  # the agent's once more, unless the opponent is outside the loop
    earlier_log_start: int
    steps: int = 0
    count: int = 0
    earlier_seed: int = 0
    earlier_turns: int = 0


@define
class Step[Map, Reply]:
    """What a call is to do, and its results. Each buffer has an entry, or a row, for each game."""

    games: tuple[Episodes, ...]
    maps: tuple[Map, ...]
    seat: int  # the agent's
    is_shaped: bool
    max_steps: int
    action_count: int
    blank_opening: Reply

    actions: Longs
    seeds: Longs  # those of the episodes to come
    seeds_used: Ints
    rewards: Floats
    terminated: bytearray
    truncated: bytearray
    outcomes: bytearray  # 0 while an episode goes on; a game that has another is due to start again
    waits: bytearray  # whether the game waits for an opponent outside the loop

    mover: int = NO_SEAT  # whose actions are to be played
    restarts: bool = False  # whether the games that are due start again
    has_bad_action: bool = False
    lacks_seeds: bool = False
    waiting: int = 0
    ended: int = 0


AnyStep = Step[Any, Any]


def map_number(seed: int, maps: int) -> int:
    return draw(seed, MAP_DRAW, maps)


@cache
def stepper_of(game: AnyGame) -> Callable[[AnyStep], None]:
    deal, set_up, has_left = game.maps.deal, game.maps.set_up, observations_of(game).has_left
    loop = loop_of(game)
    begin, advance, take_turn = loop.begin, loop.advance, loop.take_turn

    def restart(step: AnyStep, index: int, episodes: Episodes) -> None:
        slot, queue = episodes.slot, len(step.seeds) // len(step.games)
        seed = step.seeds[index * queue + step.seeds_used[index]]
        step.seeds_used[index] += 1
        step.lacks_seeds |= step.seeds_used[index] == queue
        episodes.earlier_seed, episodes.earlier_turns = slot.seed, slot.turns
        episodes.earlier_log_start, slot.log_start = slot.log_start, episodes.earlier_log_start
        episodes.steps, episodes.count = 0, episodes.count + 1
        chosen = step.maps[map_number(seed, len(step.maps))]
        begin(slot, seed, set_up(chosen, deal(chosen, seed, slot.has_bot)))
        step.terminated[index], step.truncated[index], step.outcomes[index] = 0, 0, 0

    def play_action(step: AnyStep, index: int, episodes: Episodes) -> bool:
        """The agent's turn, and the opponent's if it answers at once. Says whether the agent's next turn follows.

        Most steps are no more than that, and they are quicker without a loop that asks who is to move.
        """
        slot, seat = episodes.slot, step.seat
        state, turns = slot.state, slot.turns
        episodes.agent.code, episodes.steps = step.actions[index], episodes.steps + 1
        if goes_on(slot, state, turns):
            state, turns = take_turn(episodes.agent, slot, slot.setup, state, turns)
        may_answer = slot.opened == BOTH_SEATS and not has_left(state, seat)
        if goes_on(slot, state, turns) and state.seat != seat and may_answer:
            state, turns = take_turn(episodes.opponent, slot, slot.setup, state, turns)
        slot.state, slot.turns = state, turns
        return goes_on(slot, state, turns) and state.seat == seat and episodes.steps != step.max_steps

    def play_on(step: AnyStep, index: int, episodes: Episodes) -> None:
        """Until the agent or an outside opponent must move, or the episode is over."""
        slot, seat = episodes.slot, step.seat
        is_over = has_left(slot.state, seat)  # a bot that has left does not wait for the human to end
        if is_over:
            judge(slot)
        else:
            is_over = advance(slot)
        if is_over and not slot.opened >> seat & 1:  # the next step will tell the agent
            episodes.agent.begin(0, step.blank_opening)
        step.rewards[index] = episodes.agent.bonus if step.is_shaped else 0.0
        waits, is_at_limit = not is_over and slot.mover != seat, episodes.steps == step.max_steps
        step.waits[index] = waits
        step.waiting += waits
        if episodes.steps and not waits and (is_over or is_at_limit):
            reward, is_terminated = ending_for(seat, slot.result, has_left(slot.state, seat))
            step.rewards[index] += reward
            step.terminated[index], step.truncated[index] = is_terminated, not is_terminated or is_at_limit
            step.outcomes[index] = slot.result.outcome
            step.ended += 1

    def step_all(step: AnyStep) -> None:
        actions, mover, outcomes = step.actions, step.mover, step.outcomes
        step.waiting, step.has_bad_action = 0, mover == step.seat and not are_all_below(actions, step.action_count)
        if step.has_bad_action:
            return
        for index in range(len(step.games)):
            episodes = step.games[index]
            if outcomes[index]:
                if not step.restarts:
                    continue
                restart(step, index, episodes)
            elif mover == step.seat:
                if play_action(step, index, episodes):
                    step.rewards[index] = episodes.agent.bonus if step.is_shaped else 0.0
                    continue
            elif mover != NO_SEAT and step.waits[index]:
                episodes.opponent_relay.code = actions[index]
            else:
                continue
            play_on(step, index, episodes)

    return step_all


def are_all_below(numbers: Longs, limit: int) -> bool:
    least = most = 0
    for index in range(len(numbers)):
        least, most = min(least, numbers[index]), max(most, numbers[index])
    return least >= 0 and most < limit
