"""Plays a chunk in which a seat is outside the loop, and gives up on a player that can only fail."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from simulator.batch.scenarios.plan import FIRST_MATCHES, Pairing
from simulator.batch.scenarios.restarts import life_of
from simulator.batch.work.execution import Execution
from simulator.batch.work.job import AnyJob
from simulator.core.errors import InputError
from simulator.core.game import SEATS
from simulator.match.seats import ExternalSeat
from simulator.players.external import ExtraOutput
from simulator.storage.chunk import Incident

MUTE_MATCHES = 2  # waiting for a program that never answers is slow, so it gets fewer tries


def relay_matches(
    pairing: Pairing,
    indexes: Sequence[int],
    job: AnyJob,
    execution: Execution,
    seats: Mapping[int, ExternalSeat],
    check_not_stopped: Callable[[], None],
) -> Iterator[Incident]:
    run, progress, slot = execution.run, execution.live(job), execution.live(job.slot)
    read_result = execution.reader(job.slot, "result")
    links = {
        number: (seat.player, execution.live(seat.relay), execution.reader(seat.relay, "reply"))
        for number, seat in seats.items()
    }
    forfeits, life = dict.fromkeys(seats, 0), life_of(pairing, indexes[0])
    for offset, index in enumerate(indexes):
        progress.first, progress.count, opened = index - offset, offset + 1, set[int]()
        run()
        check_not_stopped()
        while progress.done == offset:
            player, relay, read_reply = links[mover := slot.mover]
            if mover not in opened:
                opened.add(mover)
                player.begin(relay.seed, read_reply())
            if (event := player.act()) is None:
                slot.forfeiter = mover
                run()
                break
            relay.code = event.code
            run()
            player.hear(event, read_reply())
        check_not_stopped()
        following = index + 1
        for number, seat in seats.items():
            if number in opened:
                seat.player.end(read_result())
            if following >= life.stop or offset + 1 == len(indexes):
                seat.player.retire()
            if incident := _incident(seat, offset, has_played=number in opened):
                yield incident
                forfeits[number] += incident.forfeit is not None
                if forfeits[number] == index + 1:
                    _give_up_if_hopeless(pairing, seat, offset + 1)
        if following >= life.stop:
            life = life_of(pairing, following)


def _incident(seat: ExternalSeat, offset: int, has_played: bool) -> Incident | None:
    player = seat.player
    invalid, forfeit, notes = (player.invalid, player.forfeit, player.notes) if has_played else ([], None, [])
    extra, notes = player.extra, notes if any(notes) else []
    if not (invalid or forfeit or notes or extra.count):
        return None
    player.extra = ExtraOutput()
    reason, details = (forfeit.reason, forfeit.details) if forfeit else (None, "")
    return Incident(offset, seat.number, tuple(invalid), reason, details, tuple(notes), extra.count, extra.first)


def _give_up_if_hopeless(pairing: Pairing, seat: ExternalSeat, forfeits: int) -> None:
    forfeit, who = seat.player.forfeit, SEATS[seat.number]
    if forfeit and not pairing.allows_forfeits and forfeits >= (MUTE_MATCHES if forfeit.was_mute else FIRST_MATCHES):
        cause = f"the {who} forfeited each of its first {forfeits} matches: it {forfeit.reason}\n{forfeit.details}"
        raise InputError(cause.rstrip(), source=pairing.players[seat.number].label)
