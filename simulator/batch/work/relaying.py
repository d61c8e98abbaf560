"""Plays a chunk in which a seat is outside the loop, and gives up on a player that can only fail."""

from collections.abc import Callable, Iterator, Mapping

from simulator.batch.scenarios.plan import FIRST_MATCHES, ChunkRequest, Pairing
from simulator.batch.work.execution import Execution
from simulator.batch.work.job import AnyJob
from simulator.core.errors import InputError
from simulator.core.game import SEATS
from simulator.match.seats import ExternalSeat
from simulator.storage.chunk import Incident

MUTE_MATCHES = 2  # waiting for a program that never answers is slow, so it gets fewer tries


def relay_matches(
    request: ChunkRequest,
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
    forfeits = dict.fromkeys(seats, 0)
    for offset in range(request.count):
        progress.count, opened = offset + 1, set[int]()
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
        for number in sorted(opened):
            player = seats[number].player
            if forfeit := player.forfeit:
                forfeits[number] += 1
                yield Incident(offset, number, tuple(player.invalid), forfeit.reason, forfeit.details)
                if request.first == 0 and forfeits[number] == offset + 1:
                    _give_up_if_hopeless(request.pairing, seats[number], offset + 1)
            elif player.invalid:
                yield Incident(offset, number, tuple(player.invalid))
            player.end(read_result())


def _give_up_if_hopeless(pairing: Pairing, seat: ExternalSeat, forfeits: int) -> None:
    forfeit, who = seat.player.forfeit, SEATS[seat.number]
    if forfeit and not pairing.allows_forfeits and forfeits >= (MUTE_MATCHES if forfeit.was_mute else FIRST_MATCHES):
        cause = f"the {who} forfeited each of its first {forfeits} matches: it {forfeit.reason}\n{forfeit.details}"
        raise InputError(cause.rstrip(), source=pairing.players[seat.number].label)
