"""A match in words or as JSON: the whole truth, or only what one seat knew."""

from collections.abc import Iterator

from simulator.core.game import HUMAN, NOBODY, SEATS, Json
from simulator.core.text import counted, printable
from simulator.core.timeline import Step
from simulator.match.match import Match


def opening_lines(match: Match, seat: int = HUMAN) -> list[str]:
    """What a seat reads at the start. One that does not move first reads its opening later, by `lines_for`."""
    timeline = match.timeline
    return list(match.game.lines(timeline.opening_after(0))) if timeline.opening_turn(seat) == 0 else []


def lines_for(match: Match, step: Step, seat: int | None) -> list[str]:
    """What a seat reads because of a turn. An onlooker reads every reply, and all else that the human reads."""
    game, reader = match.game, HUMAN if seat is None else seat
    lines = list(game.lines(step.reply)) if seat in (step.seat, None) else []
    if step.opens_other_seat and reader != step.seat:
        lines += game.lines(game.opening(match.timeline.setup, step.after))
    if step.after.outcome and reader == HUMAN:
        lines += game.endings[step.after.outcome].epilogue
    return lines


def note_of(step: Step) -> str:
    """To follow the command. It is for onlookers and the seat that moved."""
    return f"  # {printable(step.note)}" if step.note else ""


def title(match: Match) -> str:
    human, bot = (match.config.players[seat] for seat in SEATS)
    name = match.header.setup.get("name")
    where = f", {name}" if name else ""
    who = human if bot == NOBODY else f"{human} against {bot}"
    return printable(f"{match.game.title}{where}: {who}, seed {match.header.seed}")


def verdict(match: Match) -> str:
    """The outcome and the length, as in "caught (bot caught the human) after 12 turns"."""
    ending, forfeit = match.ending, match.forfeit
    how = f"the {forfeit.by} {printable(str(forfeit.reason))}" if forfeit else ending.wording
    words = f"{ending.name} ({how})" if match.is_over else ending.name
    undos = f", with {counted(match.undos, 'undo')}" if match.undos else ""
    return f"{words} after {counted(match.timeline.turns, 'turn')}{undos}"


def turn_lines(match: Match, step: Step, seat: int | None) -> list[str]:
    """One turn of a transcript."""
    if seat not in (None, step.seat):
        return lines_for(match, step, seat)
    who = f"[{step.turn}] {SEATS[step.seat]}" if seat is None else ""
    return [f"{who}> {printable(step.command)}{note_of(step)}", *lines_for(match, step, seat)]


def transcript(match: Match, until: int | None = None, seat: int | None = None, is_whole: bool = True) -> Iterator[str]:
    """A seat's transcript has no title and no turn numbers, since they would tell of the map and the other seat."""
    timeline = match.timeline
    until = timeline.turns if until is None else until
    timeline.state_at(until)
    if seat is None:
        yield title(match)
    yield from opening_lines(match, seat or HUMAN)
    for step in timeline.steps(until=until):
        yield from turn_lines(match, step, seat)
    if seat is None and until == timeline.turns and is_whole:
        yield f"Outcome: {verdict(match)}"


def snapshot(match: Match, turn: int | None = None, seat: int | None = None) -> Json:
    """The documented state after a turn. A seat's state is what it has sent and read."""
    game, timeline = match.game, match.timeline
    turn = timeline.turns if turn is None else turn
    state, is_over = timeline.state_at(turn), turn == timeline.turns and match.is_over
    if seat is not None:
        opening, heard = opening_lines(match, seat), []
        for step in timeline.steps(until=turn):
            lines = lines_for(match, step, seat)
            if step.opens_other_seat and step.seat != seat:
                opening = lines
            elif lines or step.seat == seat:
                heard.append({"command": step.command if step.seat == seat else None, "reply": lines})
        return {"game": game.name, "as": SEATS[seat], "opening": opening, "turns": heard}
    standing = {"outcome": match.ending.name if is_over else None, "to_move": None if is_over else SEATS[state.seat]}
    return {"game": game.name, "turn": turn, **standing, **game.describe(timeline.setup, state)}
