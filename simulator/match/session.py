"""A game being played: its players take turns, and every event is in the log before anyone sees its reply."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from simulator.core.game import HUMAN
from simulator.core.player import Player
from simulator.core.timeline import Step
from simulator.match.match import Forfeit, Match
from simulator.match.seating import bring_in
from simulator.players.external import ExternalPlayer
from simulator.storage.replay_file import ReplayWriter


class Session:
    """A seat without a player belongs to the keyboard."""

    def __init__(
        self, match: Match, players: Mapping[int, Player], log: ReplayWriter | None, since: Mapping[int, int] = {}
    ) -> None:
        self.match = match
        self.log = log
        self._players = players
        self._since = {seat: since.get(seat, 0) for seat in players}  # the turn at which each took its seat
        self._to_bring_in = set(players)
        self._is_abandoned = False

    @property
    def path(self) -> Path | None:
        return self.log.path if self.log else None

    @property
    def has_keyboard(self) -> bool:
        return HUMAN not in self._players

    @property
    def waits_for_keyboard(self) -> bool:
        return not self.match.ending and self.match.timeline.state.seat not in self._players

    def send(self, line: str) -> Step | None:
        """Play a typed line for the seat whose turn it is. A blank line is no command."""
        command = self.match.game.vocabulary.spell(line)
        return self._play(command) if command else None

    def run(self) -> Iterator[Step]:
        """Let the players move, until the game ends, it is the keyboard's turn, or a script has run out."""
        match, vocabulary = self.match, self.match.game.vocabulary
        while (seat := match.timeline.state.seat) in self._players and not match.ending:
            player = self._players[seat]
            if seat in self._to_bring_in:
                bring_in(player, seat, match, self._since[seat])
                self._to_bring_in.remove(seat)
            event = player.act()
            if self._is_abandoned:
                return
            if event is None:
                if isinstance(player, ExternalPlayer) and player.fault:
                    match.forfeit = Forfeit(seat, player.fault.reason, player.fault.details)
                    self._close()
                return
            command = vocabulary.by_code.get(event.code) or getattr(player, "said", "?")
            yield self._play(command, player)

    def undo(self) -> bool:
        """Take back the human's last command and the bot's answer. False if there was none."""
        entry = self.match.undo()
        if entry is None:
            return False
        if self.log:
            self.log.append(entry)
        self._to_bring_in = set(self._players)
        self._since = {seat: min(since, entry["undo"]) for seat, since in self._since.items()}
        return True

    def abandon(self) -> None:
        """End a `run` on another thread at once. The game stays unfinished: a player cut short does not forfeit."""
        self._is_abandoned = True
        for player in self._players.values():
            if isinstance(player, ExternalPlayer):
                player.kill()

    def _play(self, command: str, player: Player | None = None) -> Step:
        step = self.match.play(command)
        if self.log:
            self.log.append(self.match.timeline.record(step))
        if player:
            player.hear(step.event, step.reply)
        if self.match.ending:
            self._close()
        return step

    def _close(self) -> None:
        closing, ending = self.match.closing(), self.match.ending
        assert closing is not None and ending is not None
        if self.log:
            self.log.append(closing)
        for player in self._players.values():
            if isinstance(player, ExternalPlayer):
                player.end(ending, self.match.forfeit.seat if self.match.forfeit else None)
