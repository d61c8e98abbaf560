"""The inner loop of a batch. This one source is both interpreted and compiled."""

from collections.abc import Callable
from typing import Any, Generic

from attrs import define, frozen

from simulator.core.chance import match_seed, player_seed
from simulator.core.game import BOT, HUMAN, TIMEOUT_CODE, UNFINISHED_CODE, AnyGame, Map
from simulator.core.player import Player
from simulator.core.primitives import Ints, Longs, replaced
from simulator.core.vocabulary import Event

SILENCE = -1


@define
class Job(Generic[Map, Event]):
    """Some matches of one pairing, and the buffers for what comes of them."""

    map: Map
    players: tuple[Player, Player]
    has_bot: bool
    events: tuple[Event, ...]  # by code
    max_turns: int  # read at every turn, so that setting it to 0 stops the job

    seeds: Longs
    outcomes: bytearray
    lengths: Ints
    deals: Longs
    columns: Longs
    log: bytearray  # a code for each turn

    run_seed: int = 0
    first: int = 0  # the index in the run of the job's first match
    count: int = 0
    done: int = 0
    logged: int = 0
    keeps_log: bool = False  # else each match writes over the last
    refolds: bool = False  # fold `deals`, `lengths` and `log` again in place of playing


@frozen
class Loop:
    play_match: Callable[[Job[Any, Any]], None]
    work: Callable[[Job[Any, Any]], None]


def loop_of(game: AnyGame) -> Loop:
    deal, set_up, column_values = game.maps.deal, game.maps.set_up, game.columns.values
    start, opening, reduce = game.start, game.opening, game.reduce
    blank_deal = (0,) * game.maps.deal_size

    def seat(player: Player, seed: int, setup: Any) -> None:
        player.begin(seed, opening(setup, start(setup)))

    def take_turn(player: Player, setup: Any, state: Any) -> tuple[Any, int]:
        event = player.act()
        if event is None:
            return state, SILENCE
        after, reply = reduce(setup, state, event)
        player.hear(event, reply)
        return after, event.code

    def play_match(job: Job[Any, Any]) -> None:
        seed = match_seed(job.run_seed, job.first + job.done)
        dealt = deal(job.map, seed, job.has_bot)
        setup = set_up(job.map, dealt)
        for number in range(HUMAN, BOT + 1 if job.has_bot else BOT):
            seat(job.players[number], player_seed(seed, number), setup)
        state, turns, ending = start(setup), 0, TIMEOUT_CODE
        players, log, logged = job.players, job.log, job.logged
        while turns < job.max_turns and not state.outcome:
            state, code = take_turn(players[state.seat], setup, state)
            if code == SILENCE:
                ending = UNFINISHED_CODE
                break
            log[logged + turns] = code
            turns += 1
        job.seeds[job.done] = seed
        store(job.deals, job.done, dealt)
        finish(job, state.outcome if state.outcome else ending, turns, column_values(setup, state))
        if job.keeps_log:
            job.logged += turns

    def refold_match(job: Job[Any, Any]) -> None:
        dealt = blank_deal
        for index in range(len(dealt)):
            dealt = replaced(dealt, index, job.deals[job.done * len(dealt) + index])
        setup = set_up(job.map, dealt)
        state, turns, length = start(setup), 0, job.lengths[job.done]
        while turns < length and not state.outcome:
            state, _ = reduce(setup, state, job.events[job.log[job.logged + turns]])
            turns += 1
        finish(job, state.outcome, turns, column_values(setup, state))
        job.logged += length

    def work(job: Job[Any, Any]) -> None:
        while job.done < job.count:
            if job.refolds:
                refold_match(job)
            else:
                play_match(job)

    return Loop(play_match, work)


def finish(job: Job[Any, Any], outcome: int, turns: int, columns: tuple[int, ...]) -> None:
    job.outcomes[job.done] = outcome
    job.lengths[job.done] = turns
    store(job.columns, job.done, columns)
    job.done += 1


def store(table: Longs, row: int, numbers: tuple[int, ...]) -> None:
    for index in range(len(numbers)):
        table[row * len(numbers) + index] = numbers[index]
