"""A match as frames and toned lines: the whole truth, or only what one seat knew."""

from collections.abc import Container
from functools import cached_property
from typing import NamedTuple

from attrs import evolve

from simulator.core.frames import Frame, Line, Span, Tone, picture_of, toned
from simulator.core.game import BOT, HUMAN, NOBODY, SEATS
from simulator.core.text import printable
from simulator.core.timeline import Step
from simulator.match.match import Match, Played, Undone
from simulator.match.transcript import lines_for, note_of, opening_lines, title, verdict

SPEEDS = (1, 2, 5, 10, 20, 100, 1000)  # frames a second, in the viewer and on the page
USUAL_SPEED = 5


class Undos(NamedTuple):
    """Those that went back to one turn, or to a later one that is itself undone."""

    number: int
    command: str  # what the last of them took back

    def __str__(self) -> str:
        more = f" and {self.number - 1:,} more" if self.number > 1 else ""
        return f"Undo: took back {printable(self.command)}{more}."


class View:
    """Without a seat it is the whole truth. A seat's view has no map name and no turn numbers: those tell too much."""

    def __init__(self, match: Match, seat: int | None) -> None:
        self.match = match
        self.seat = seat
        self.picture = picture_of(match.game)
        self.title = title(match) if seat is None else match.game.title
        self.name = "The whole truth" if seat is None else f"What the {SEATS[seat]} knew"
        self.unit = "Turn" if seat is None else "Move"  # what it counts
        alone = None if match.config.has_bot else self.picture.introduction_alone
        self.introduction = alone or self.picture.introduction

    def first_frame(self) -> Frame:
        """Start drawing afresh."""
        timeline = self.match.timeline
        if self.seat is None:
            self._truth = self.picture.truth(timeline.setup)
            return self._truth.draw(timeline.state_at(0))
        self._knowledge = self.picture.knowledge(self.seat)
        turn = timeline.opening_turn(self.seat)
        self._awaits_opening = turn is None
        self._latest = Frame() if turn is None else self._knowledge.draw(None, timeline.opening_after(turn))
        return self._latest

    def next_frame(self, step: Step) -> Frame | None:
        """Every turn must come by, in order. One that the seat did not notice has no frame."""
        if self.seat is None:
            return self._truth.draw(step.after)
        if step.seat == self.seat:
            self._latest = self._knowledge.draw(step.event, step.reply)
            return self._latest
        if step.opens_other_seat and self._awaits_opening:  # in a game that is being played
            self._latest = self._knowledge.draw(None, self.match.game.opening(self.match.timeline.setup, step.after))
            return self._latest
        return evolve(self._latest, cells={}) if lines_for(self.match, step, self.seat) else None

    def counts(self, step: Step) -> bool:
        """A seat counts only its own moves, though it may read something at another's turn."""
        return self.seat in (None, step.seat)

    def happening(self, step: Step) -> str:
        """What the time line marks at a turn, if anything."""
        if not self.counts(step):
            return ""
        what = self.picture.happening(step.event, step.reply)
        if what and self.seat is None and self.match.config.has_bot:
            what += f" by the {SEATS[step.seat]}"
        return f"undo, {what}".removesuffix(", ") if step.turn - 1 in self._undos else what

    def last_happening(self, of_last_turn: str) -> str:
        """What the time line marks at the last frame."""
        after = "end" if self.match.is_over else "undo" if self.match.timeline.turns in self._undos else ""
        return ", ".join(filter(None, (of_last_turn, after)))

    def undos_after(self, turn: int) -> list[Line]:
        return [toned(str(self._undos[turn]), Tone.NARRATIVE)] if turn in self._undos else []

    def warning(self, command: str) -> str:
        """Why the seat should think twice about one of the picture's `warnings`, after the frames drawn so far."""
        return self.picture.warnings[command](self._knowledge)

    def opening(self) -> list[Line]:
        return self._coloured(opening_lines(self.match, self.seat or HUMAN))

    def command(self, step: Step) -> list[Line]:
        if not self.counts(step):
            return []
        who, tone = (SEATS[step.seat], Tone.BOT if step.seat == BOT else Tone.INPUT)
        prompt = Span(f"{who}> ", tone) if self.seat is None else Span("> ", Tone.INPUT)
        note = (Span(note_of(step), Tone.FAINT),) if step.note else ()
        return [*self.undos_after(step.turn - 1), (prompt, Span(printable(step.command), Tone.INPUT), *note)]

    def reply(self, step: Step) -> list[Line]:
        return self._coloured(lines_for(self.match, step, self.seat))

    def exchange(self, step: Step) -> list[Line]:
        return self.command(step) + self.reply(step)

    def closing(self) -> list[Line]:
        outcome = [toned(f"Outcome: {verdict(self.match)}", Tone.NARRATIVE)] if self.seat is None else []
        return self.undos_after(self.match.timeline.turns) + outcome

    def legend(self, shown: Container[Span]) -> list[Line]:
        """It explains only the cells that are `shown`, and each meaning once."""
        parts: dict[str, Line] = {}
        for cell, meaning in self.picture.legend:
            if cell in shown:
                parts.setdefault(meaning, (Span(cell.text.strip(), cell.tone), Span(f" {meaning}")))
        return list(parts.values())

    @cached_property
    def _undos(self) -> dict[int, Undos]:
        """By the turn that they went back to. The bot never learns of one."""
        undos: dict[int, Undos] = {}
        commands: list[str] = []
        for entry in self.match.earlier if self.seat != BOT else ():
            if isinstance(entry, Played):
                commands.append(entry.command)
            elif isinstance(entry, Undone):
                later = sum(undos.pop(turn).number for turn in range(entry.turn, len(commands) + 1) if turn in undos)
                undos[entry.turn] = Undos(later + 1, commands[entry.turn])
                del commands[entry.turn :]
        return undos

    def _coloured(self, lines: list[str]) -> list[Line]:
        return [self.picture.colour(printable(line)) for line in lines]


def views_of(match: Match) -> list[View]:
    """The whole truth, then each seat that was taken."""
    taken = [seat for seat, name in enumerate(SEATS) if match.header.config.players[name] != NOBODY]
    return [View(match, seat) for seat in (None, *taken)]
