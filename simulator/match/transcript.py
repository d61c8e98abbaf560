"""A match in words or as JSON: the whole truth, or only what one seat knew."""

from collections.abc import Iterator

from simulator.core.game import HUMAN, NOBODY, SEATS, UNFINISHED, Ending, Json
from simulator.core.text import counted, printable
from simulator.core.timeline import Step
from simulator.match.match import Match


def lines_for(match: Match, step: Step, seat: int | None) -> list[str]:
    """What is read because of a turn: a seat reads its own reply, the human the epilogue, and an onlooker both."""
    lines = list(match.game.lines(step.reply)) if seat in (step.seat, None) else []
    if step.after.outcome and seat in (HUMAN, None):
        lines += match.game.endings[step.after.outcome].epilogue
    return lines


def ending_at(match: Match, turn: int) -> Ending | None:
    return match.ending if turn == match.timeline.turns else None


def title(match: Match) -> str:
    human, bot = (match.config.players[seat] for seat in SEATS)
    name = match.header.setup.get("name")
    where = f", {name}" if name else ""
    who = human if bot == NOBODY else f"{human} against {bot}"
    return printable(f"{match.game.title}{where}: {who}, seed {match.header.seed}")


def verdict(match: Match) -> str:
    """The outcome and the length, as in "caught (bot caught the human) after 12 turns"."""
    ending, forfeit = match.ending or UNFINISHED, match.forfeit
    how = f"the {SEATS[forfeit.seat]} {printable(forfeit.reason)}" if forfeit else ending.wording
    words = ending.name if ending is UNFINISHED else f"{ending.name} ({how})"
    undos = f", with {counted(match.undos, 'undo')}" if match.undos else ""
    return f"{words} after {counted(match.timeline.turns, 'turn')}{undos}"


def transcript(match: Match, until: int | None = None, seat: int | None = None, is_whole: bool = True) -> Iterator[str]:
    """A seat's transcript has no title and no turn numbers, since they would tell of the map and the other seat."""
    timeline = match.timeline
    until = timeline.turns if until is None else until
    timeline.state_at(until)
    if seat is None:
        yield title(match)
    yield from match.opening_lines()
    for step in timeline.steps(until=until):
        if seat is None:
            yield f"[{step.turn}] {SEATS[step.seat]}> {printable(step.command)}"
        elif step.seat == seat:
            yield f"> {printable(step.command)}"
        yield from lines_for(match, step, seat)
    if seat is None and until == timeline.turns and is_whole:
        yield f"Outcome: {verdict(match)}"


def snapshot(match: Match, turn: int | None = None, seat: int | None = None) -> Json:
    """The documented state after a turn. A seat's state is what it has sent and read."""
    game, timeline = match.game, match.timeline
    turn = timeline.turns if turn is None else turn
    state, ending = timeline.state_at(turn), ending_at(match, turn)
    if seat is not None:
        heard = [
            {"command": step.command if step.seat == seat else None, "reply": lines}
            for step in timeline.steps(until=turn)
            if (lines := lines_for(match, step, seat)) or step.seat == seat
        ]
        return {"game": game.name, "as": SEATS[seat], "opening": match.opening_lines(), "turns": heard}
    standing = {"outcome": ending.name if ending else None, "to_move": None if ending else SEATS[state.seat]}
    return {"game": game.name, "turn": turn, **standing, **game.describe(timeline.setup, state)}
