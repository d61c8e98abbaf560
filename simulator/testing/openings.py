"""Finds an opening that gives a seat the other's secret.

No game says what is secret. So one number of the deal at a time is changed, under the same commands. A number belongs
to a seat if only that seat's replies change with it. If no reply does, a key of the set-up that names the seat tells.
"""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from simulator.core.game import BOT, HUMAN, SEATS, AnyGame, Json, differences
from simulator.storage.maps import read_map

DEALS = 60
TURNS = 12
ADVICE = "opening(setup, state) is for the seat that is to move, which is state.seat"


class _Game(NamedTuple):
    setup: Json
    openings: dict[int, object]  # by seat, as each gets it at its first turn
    replies: list[tuple[int, object]]  # with the seat; not the last of a game, which may show all


def misdirected_opening(game: AnyGame) -> str | None:
    for name in game.maps.built_in if len(game.seats) > 1 else ():
        told, heard, named = _dependences(game, read_map(game, name).map)
        owned = {seat: heard[seat] - heard[1 - seat] for seat in (HUMAN, BOT)}
        if not all(owned.values()) and told[HUMAN] & told[BOT]:
            owned = {seat: named[seat] - named[1 - seat] for seat in (HUMAN, BOT)}
        for seat in (HUMAN, BOT):
            if owned[seat] and not told[seat] & owned[seat] and told[seat] & owned[1 - seat]:
                own, other = SEATS[seat], SEATS[1 - seat]
                return f"the {own}'s opening tells what was dealt to the {other}, and not its own; {ADVICE}"
    return None


def untold_secret(game: AnyGame) -> str | None:
    """A typed player gets the opening itself, and would know more than one that reads its text."""
    for name in game.maps.built_in:
        map = read_map(game, name).map
        by_text: dict[tuple[object, ...], object] = {}
        for seed in range(DEALS):
            for seat, opening in _play(game, game.draw_setup(map, seed, len(game.seats) > 1), seed).openings.items():
                if (other := by_text.setdefault((seat, *game.lines(opening)), opening)) != opening:
                    return f"the {SEATS[seat]}'s opening holds more than its text tells: {opening} reads as {other}"
    return None


def _dependences(game: AnyGame, map: Any) -> list[dict[int, set[int]]]:
    """For each seat, the numbers of the deal that change its opening, its replies, and keys that name it."""
    found: list[dict[int, set[int]]] = [{HUMAN: set(), BOT: set()} for _ in range(3)]
    told, heard, named = found
    for index, one, other in _pairs(game, map):
        for seat in (HUMAN, BOT):
            if seat in one.openings and seat in other.openings and one.openings[seat] != other.openings[seat]:
                told[seat].add(index)
            if any(SEATS[seat] in key.lower() for key in differences(one.setup, other.setup)):
                named[seat].add(index)
        for (seat, reply), (other_seat, other_reply) in zip(one.replies, other.replies, strict=False):
            if seat != other_seat:
                break
            if reply != other_reply:
                heard[seat].add(index)
    return found


def _pairs(game: AnyGame, map: Any) -> Iterator[tuple[int, _Game, _Game]]:
    """Two games whose deals differ at one index."""
    for seed in range(DEALS):
        deal, donor = game.maps.deal(map, seed, True), game.maps.deal(map, DEALS + seed, True)
        whole = _play(game, game.maps.set_up(map, deal), seed)
        for index, number in enumerate(donor):
            if number != deal[index]:
                with suppress(Exception):  # the game may never make such a deal, and need not cope with it
                    altered = game.maps.set_up(map, (*deal[:index], number, *deal[index + 1 :]))
                    yield index, whole, _play(game, altered, seed)


def _play(game: AnyGame, setup: object, seed: int) -> _Game:
    state, played = game.start(setup), _Game(game.maps.setup_to_json(setup), {}, [])
    for event in Random(seed).choices(list(game.vocabulary.commands.values()), k=TURNS):
        seat = state.seat
        if seat not in played.openings:
            played.openings[seat] = game.opening(setup, state)
        state, reply = game.reduce(setup, state, event)
        if state.outcome:
            break
        played.replies.append((seat, reply))
    return played
