"""One step of many games, each in a slot of the loop that batches use. It is both interpreted and compiled."""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic

from attrs import define

from simulator.core.chance import draw
from simulator.core.game import BOT, NO_SEAT, TIMEOUT_CODE, AnyGame, Map, Reply
from simulator.core.primitives import Floats, Ints, Longs
from simulator.core.result import UNDECIDED
from simulator.match.loop import AnySlot, loop_of
from simulator.match.observing import ObservingRelay, ending_for, observations_of

MAP_DRAW = -100  # the index of a draw that no set-up and no player makes
AnyRelay = ObservingRelay[Any, Any]


@define
class Episodes:
    """One game of an environment: the episode in its slot, and what it takes to replay the one before."""

    slot: AnySlot
    agent: AnyRelay
    opponent: AnyRelay  # the agent once more, unless the opponent is outside the loop
    earlier_log_start: int
    steps: int = 0
    count: int = 0
    earlier_seed: int = 0
    earlier_turns: int = 0


@define
class Step(Generic[Map, Reply]):
    """What a call is to do, and its results. Each buffer has an entry, or a row, for each game."""

    games: tuple[Episodes, ...]
    maps: tuple[Map, ...]
    seat: int  # the agent's
    is_shaped: bool
    max_steps: int
    codes: Longs  # by action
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
    action_count: int = 0  # how many there are to choose from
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
    deal, set_up, reduce, has_left = game.maps.deal, game.maps.set_up, game.reduce, observations_of(game).has_left
    loop = loop_of(game)
    begin, advance = loop.begin, loop.advance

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

    def settle(step: AnyStep, index: int, slot: AnySlot, is_at_limit: bool) -> None:
        reward, is_terminated = ending_for(step.seat, slot.result, has_left(slot.state, step.seat))
        step.rewards[index] += reward
        step.terminated[index], step.truncated[index] = is_terminated, not is_terminated or is_at_limit
        step.outcomes[index] = slot.result.outcome
        step.ended += 1

    def step_game(step: AnyStep, index: int, mover: int) -> None:
        """`mover` is `NO_SEAT` for a game that has just begun."""
        episodes, seat = step.games[index], step.seat
        slot, agent, limit, leaves = episodes.slot, episodes.agent, episodes.slot.max_turns, False
        if mover == NO_SEAT:
            restart(step, index, episodes)
        elif mover != seat:
            episodes.opponent.code = step.codes[step.actions[index]]
        else:
            agent.code = step.codes[step.actions[index]]
            episodes.steps += 1
            if seat == BOT and has_left(reduce(slot.setup, slot.state, agent.events[agent.code])[0], BOT):
                slot.max_turns, leaves = min(slot.turns + 1, limit), True  # it does not wait for the human to end
        is_over = advance(slot)
        if leaves and slot.max_turns < limit:
            slot.max_turns = limit
            if slot.result.outcome == TIMEOUT_CODE:
                slot.result = UNDECIDED
        if is_over and not slot.opened >> seat & 1:  # the next step will tell the agent
            agent.begin(0, step.blank_opening)
        step.rewards[index] = agent.bonus if step.is_shaped else 0.0
        waits = not is_over and slot.mover != seat
        step.waits[index] = waits
        step.waiting += waits
        if episodes.steps and not waits and (is_over or episodes.steps == step.max_steps):
            settle(step, index, slot, episodes.steps == step.max_steps)

    def step_all(step: AnyStep) -> None:
        actions, mover, outcomes = step.actions, step.mover, step.outcomes
        step.waiting, step.has_bad_action = 0, mover != NO_SEAT and not are_all_below(actions, step.action_count)
        if step.has_bad_action:
            return
        for index in range(len(step.games)):
            is_due = outcomes[index] != 0
            if step.restarts if is_due else mover == step.seat or (mover != NO_SEAT and step.waits[index] != 0):
                step_game(step, index, NO_SEAT if is_due else mover)

    return step_all


def are_all_below(numbers: Longs, limit: int) -> bool:
    least = most = 0
    for index in range(len(numbers)):
        least, most = min(least, numbers[index]), max(most, numbers[index])
    return least >= 0 and most < limit
