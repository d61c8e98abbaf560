"""The one owner of a match's players: it makes them, catches them up, learns of their faults and shuts them down."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any

from simulator.core.chance import player_seed, private_seed
from simulator.core.game import SEATS, AnyGame
from simulator.core.player import Player
from simulator.core.result import Result
from simulator.core.timeline import Step, Timeline
from simulator.match.line_up import Specs, built_in_player
from simulator.match.loop import AnySlot, Relay, Slot, samples_of
from simulator.match.match import Closed, Match, Played, forfeiting, played
from simulator.players.external import ExternalPlayer, ProcessOptions
from simulator.players.script import Script
from simulator.players.specs import PlayerSpec


class Seat:
    """A built-in player in its seat. Its memory is a fold of the seat's turns."""

    def __init__(self, number: int, player: Player) -> None:
        self.number = number
        self.player = player
        self.is_up_to_date = False

    def next_entry(self, match: Match) -> Played | Closed | None:
        """The player's command or its forfeit, on its turn. None if it has no more to say."""
        if not self.is_up_to_date:
            self._catch_up(match)
            self.is_up_to_date = True
        return self._ask(match)

    def hear(self, step: Step) -> None:
        self.player.hear(step.event, step.reply)

    def take_over(self, timeline: Timeline, has_same_label: bool) -> None:
        """The game is under way already."""

    def end(self, result: Result) -> None:
        """The match is over."""

    def kill(self) -> None:
        """Cut short what the player is doing. Any thread may call this."""

    def _catch_up(self, match: Match, since: int = 0) -> None:
        timeline = match.timeline
        opening = timeline.opening_after(timeline.opening_turn(self.number) or 0)
        self.player.begin(self._seed(match), opening)
        for step in timeline.steps(since):
            if step.seat == self.number:
                self.hear(step)

    def _seed(self, match: Match) -> int:
        return player_seed(match.header.seed, self.number)

    def _ask(self, match: Match) -> Played | Closed | None:
        event = self.player.act()
        return None if event is None else played(match.game.vocabulary.by_code.get(event.code, "?"))


class _ScriptSeat(Seat):
    """The script that played so far goes on where it was. Any other starts from its first line."""

    player: Script[Any]
    _first_turn = 0

    def take_over(self, timeline: Timeline, has_same_label: bool) -> None:
        own = (move.command for move in timeline.moves if move.seat == self.number)
        if not (has_same_label and self.player.begins_with(own)):
            self._first_turn = timeline.turns

    def _catch_up(self, match: Match, since: int = 0) -> None:
        self._first_turn = min(self._first_turn, match.timeline.turns)  # an undo may have gone back past it
        super()._catch_up(match, self._first_turn)

    def _ask(self, match: Match) -> Played | None:
        return None if self.player.act() is None else played(self.player.said)


class ExternalSeat(Seat):
    """A typed bot hears its earlier turns. Any other outside player starts afresh from the position as it is."""

    player: ExternalPlayer

    def __init__(self, number: int, player: ExternalPlayer, game: AnyGame) -> None:
        super().__init__(number, player)
        self.relay = Relay(game.vocabulary.events, samples_of(game)[2])

    def end(self, result: Result) -> None:
        self.player.end(result)

    def kill(self) -> None:
        self.player.kill()

    def _catch_up(self, match: Match, since: int = 0) -> None:
        if self.player.remembers:
            super()._catch_up(match)
        else:
            self.player.begin(self._seed(match), match.timeline.opening_after(match.timeline.turns))

    def _seed(self, match: Match) -> int:
        return private_seed(match.header.seed, self.number)

    def _ask(self, match: Match) -> Played | Closed | None:
        if self.player.act() is not None:
            return played(self.player.said, self.player.notes[-1] or None)
        forfeit = self.player.forfeit
        return forfeiting(match, forfeit.reason, forfeit.details) if forfeit else None


Seats = Mapping[int, Seat]  # by number; a seat that no program plays is left out


KeptSeats = dict[tuple[str, PlayerSpec, int], Seat]


def make_seats(game: AnyGame, specs: Specs, options: ProcessOptions, kept: KeptSeats) -> Seats:
    """Players that have no process are made once, and are then taken from `kept`."""
    seats: dict[int, Seat] = {}
    for number, spec in enumerate(specs):
        key = game.name, spec, number
        match kept.get(key) or spec.make(game, number, options):
            case Seat() as seat:
                seats[number] = seat
            case ExternalPlayer() as external:
                seats[number] = ExternalSeat(number, external, game)
            case Script() as script:
                seats[number] = kept[key] = _ScriptSeat(number, script)
            case player if player is not None:
                seats[number] = kept[key] = Seat(number, player)
    return seats


def external_seats(seats: Seats) -> dict[int, ExternalSeat]:
    return {number: seat for number, seat in seats.items() if isinstance(seat, ExternalSeat)}


@contextmanager
def started(seats: Seats) -> Iterator[Seats]:
    """The outside players' processes live as long as the block."""
    with ExitStack() as stack:
        for seat in external_seats(seats).values():
            stack.enter_context(seat.player)
        yield seats


def seated(game: AnyGame, specs: Specs, options: ProcessOptions) -> AbstractContextManager[Seats]:
    return started(make_seats(game, specs, options, {}))


def slot_of(game: AnyGame, seats: Seats, has_bot: bool, max_turns: int, log: bytearray) -> AnySlot:
    """For the unrecorded loop, where a relay sits in for each outside player."""
    external = external_seats(seats)
    players = [external[number].relay if number in external else seat.player for number, seat in seats.items()]
    outside, (setup, state, _) = sum(1 << number for number in external), samples_of(game)
    return Slot((players[0], players[-1]), outside, outside, has_bot, max_turns, game.losers, log, setup, state)


def built_in_seats(match: Match) -> Seats:
    """New copies of the built-in players that have the seats now."""
    specs = {seat: spec for seat in range(len(SEATS)) if (spec := built_in_player(match, seat))}
    return {seat: Seat(seat, spec.make(match.game, seat, ProcessOptions())) for seat, spec in specs.items()}
