"""`exec:COMMAND`: any program, over standard input and output. `docs/bots.md` gives the protocol."""

from collections.abc import Sequence
from typing import Any, Self

from simulator.core.errors import InputError
from simulator.core.game import SEATS, AnyGame, Ending
from simulator.core.text import printable
from simulator.players.child import Child, ChildError, SilenceError
from simulator.players.external import ExternalPlayer, Fault, ProcessOptions

START_UP_SECONDS = 8.0
EXIT_SECONDS = 0.5
SETTLE_SECONDS = 0.01
FLUSH_HINT = "If it did write a command, end the line and flush standard output after each one."


class Program(ExternalPlayer):
    def __init__(
        self, label: str, game: AnyGame, seat: int, process_options: ProcessOptions, command: Sequence[str]
    ) -> None:
        self.label, self.game, self.seat = label, game, seat
        self.said, self.invalid, self.fault = "", [], None
        self._options = process_options
        self._command = command
        self._child: Child | None = None
        self._outbox = b""
        self._has_answered = self._is_in_match = self._is_killed = False

    def __enter__(self) -> Self:
        self._start()
        return self

    def __exit__(self, *error: object) -> None:
        if child := self._child:
            self._leave_match()
            child.stop(0 if error[0] else EXIT_SECONDS)
            self._child = None

    def kill(self) -> None:
        self._is_killed = True
        if child := self._child:
            child.process_group.kill_all()

    def begin(self, seed: int, opening: Any) -> None:
        self._leave_match()
        self.invalid, self.fault, self._is_in_match = [], None, True
        if self._child is None:
            self._start()
        self._greet(seed)
        self._tell(opening)

    def act(self) -> Any:
        vocabulary, answer = self.game.vocabulary, self._answer()
        if isinstance(answer, str):
            if self._options.trace:
                self._trace("←", answer.rstrip())
            self.said = vocabulary.spell(answer)
            if self.said:
                event = vocabulary.event(self.said)
                if event is vocabulary.invalid:
                    self.invalid.append(self.said)
                return event
            answer = Fault("answered with nothing but white space")
        self.fault = answer
        self._trace("✗", f"{answer.reason}\n{answer.details}")
        return None

    def hear(self, event: Any, reply: Any) -> None:
        self._tell(reply)

    def end(self, ending: Ending, forfeited: int | None) -> None:
        winner = ending.winner if forfeited is None else 1 - forfeited
        is_lost_alone = ending in self.game.endings.values() and len(self.game.seats) == 1
        result = "win" if winner == self.seat else "loss" if winner is not None or is_lost_alone else "draw"
        self._finish(f"END {ending.name} {result}")

    def _leave_match(self) -> None:
        self._finish("END unfinished draw")

    def _finish(self, last_line: str) -> None:
        if self._child and self._is_in_match:
            self._send_end(self._child, last_line)
        self._outbox, self._is_in_match = b"", False

    def _start(self) -> None:
        if self._is_killed:
            raise KeyboardInterrupt
        try:
            self._child = Child(self._command, self._trace_errors if self._options.trace else None)
        except OSError as error:
            cause = f"cannot start {self._command[0]!r}: {str(error.strerror).lower()}"
            raise InputError(cause, source=self.label) from None
        self._has_answered = False
        if self._is_killed:
            self.kill()

    def _answer(self) -> str | Fault:
        child = self._child
        assert child is not None
        try:
            answer = self._ask(child)
        except ChildError as error:
            self._child = None
            child.stop()
            if isinstance(error, SilenceError):
                return self._silence(f"{error} within {self._options.turn_timeout:g} s", child.error_tail())
            return Fault(str(error), child.error_tail())
        self._has_answered = True
        return answer

    @property
    def _allowance(self) -> float:
        return self._options.turn_timeout + (0 if self._has_answered else START_UP_SECONDS)

    def _silence(self, reason: str, error_tail: str) -> Fault:
        return Fault(reason, f"{error_tail}\n{FLUSH_HINT}".strip(), was_mute=not self._has_answered)

    # The protocol

    def _greet(self, seed: int) -> None:
        self._say(f"START {self.game.name} {SEATS[self.seat]} {seed}")

    def _tell(self, reply: Any) -> None:
        if lines := self.game.lines(reply):
            self._say("\n".join(lines))

    def _ask(self, child: Child) -> str | Fault:
        if self._options.trace:
            self._trace("→", "GO")
        question, self._outbox = self._outbox + b"GO\n", b""
        try:
            return child.ask(question, self._allowance).decode().removeprefix("\ufeff")
        except UnicodeDecodeError:
            raise ChildError("answered with bytes that are not UTF-8 text") from None

    def _send_end(self, child: Child, last_line: str) -> None:
        self._say(last_line)
        child.send(self._outbox)
        if self.invalid or child.has_unread_output:
            # It may write more than it is asked for, and what is left over must not reach the next match.
            child.discard_output(SETTLE_SECONDS, SETTLE_SECONDS * 10)

    def _say(self, text: str) -> None:
        self._outbox += f"{text}\n".encode()
        if self._options.trace:
            self._trace("→", text)

    def _trace(self, mark: str, text: str) -> None:
        if trace := self._options.trace:
            for line in text.splitlines():
                trace(f"{SEATS[self.seat]} {mark} {printable(line)}")

    def _trace_errors(self, data: bytes) -> None:
        self._trace("!", data.decode(errors="replace"))
