"""A game being played: its players take turns, and every entry is in the log before anyone sees its reply."""

from collections.abc import Iterator
from pathlib import Path

from simulator.core.game import HUMAN
from simulator.core.timeline import Step
from simulator.match.codec import entry_to_json
from simulator.match.match import Closed, Entry, Match, apply, closing, played, undoing
from simulator.match.recording import as_recorded
from simulator.match.seats import Seats
from simulator.storage.replay_file import ReplayWriter


class Session:
    """`match` is the latest of the game's values. A seat without a player belongs to the keyboard."""

    def __init__(self, match: Match, seats: Seats, log: ReplayWriter | None = None) -> None:
        self.match = match
        self.log = log
        self._seats = seats
        self._is_abandoned = False

    @property
    def path(self) -> Path | None:
        return self.log.path if self.log else None

    @property
    def has_keyboard(self) -> bool:
        return HUMAN not in self._seats

    @property
    def waits_for_keyboard(self) -> bool:
        return self.match.timeline.state.seat not in self._seats and not self.match.is_over

    def append(self, entry: Entry) -> Step | None:
        """Fold an entry and write it, with the closing line if it ends the game. Gives a command's step."""
        before, after = self.match, apply(self.match, entry)
        if self.log:
            self.log.append(entry_to_json(as_recorded(entry, after)))
        self.match = after
        step = after.timeline.latest if after.timeline is not before.timeline else None
        if step and (seat := self._seats.get(step.seat)):
            seat.hear(step)
        if isinstance(entry, Closed):
            for seat in self._seats.values():
                seat.end(after.result)
        elif after.is_over:
            self.append(closing(after))
        return step

    def send(self, line: str) -> Step | None:
        """Play a typed line for the seat whose turn it is. A blank line is no command."""
        command = self.match.game.vocabulary.spell(line)
        return self.append(played(command)) if command else None

    def run(self) -> Iterator[Step]:
        """Let the players move, until the game ends, it is the keyboard's turn, or a script has run out."""
        while (seat := self._seats.get(self.match.timeline.state.seat)) and not self.match.is_over:
            entry = seat.next_entry(self.match)
            if entry is None or self._is_abandoned:
                return
            if step := self.append(entry):
                yield step

    def undo(self) -> bool:
        """Take back the human's last command and the bot's answer. False if there was none."""
        self.match.refuse_if_over()
        if entry := undoing(self.match):
            self.append(entry)
            for seat in self._seats.values():
                seat.is_up_to_date = False
        return entry is not None

    def abandon(self) -> None:
        """End a `run` on another thread at once. The game stays unfinished: a player cut short does not forfeit."""
        self._is_abandoned = True
        for seat in self._seats.values():
            seat.kill()
