"""`exec:COMMAND`: any program, over standard input and output. `docs/bots.md` gives the protocol."""

from codecs import BOM_UTF8
from typing import Any

from simulator.core.game import SEATS
from simulator.core.limits import COMMAND_LENGTH
from simulator.players.child import Child, ChildError, HangUpError, SilenceError
from simulator.players.external import Forfeit, OutOfStepError, Pace
from simulator.players.process_player import GO, ProcessPlayer

FIRST_TURNS = 2  # in these, a program gets a moment to show whether it writes when it has not been asked
MOMENT_SECONDS = 0.02
FLUSH_HINT = "If it did write a command, end the line and flush standard output after each one."


class Program(ProcessPlayer):
    _may_have_left = False  # it was sent END, and has not answered since

    def __exit__(self, *error: object) -> None:
        super().__exit__(*error)
        if self.extra.count and self._options.warn:
            self._options.warn(f"Warning: the {SEATS[self.seat]} {self.extra}")

    def _encode(self, reply: Any) -> bytes:
        return "\n".join([*self.game.lines(reply), ""]).encode()

    def _greet(self, seed: int, opening: Any) -> None:
        self._outbox += f"START {self.game.name} {SEATS[self.seat]} {seed}\n".encode() + self._encode(opening)

    def _ask(self, child: Child) -> bytes:
        pace, may_have_left, self._may_have_left = self._options.pace, self._may_have_left, False
        try:
            if pace is Pace.QUICK:
                child.pipes.send(self._outbox + GO)
                self._trace("→", "GO")
            else:
                self._go_in_step(child, is_strict=pace is Pace.STRICT or self.extra.count > 0)
            answer = child.read_line(self._allowance)
        except (HangUpError, SilenceError) as error:
            if isinstance(error, SilenceError) and not (may_have_left and child.process.poll() is not None):
                raise  # or else it has exited, and only a child of its own holds the pipe open
            self._check_it_read_all(child)
            if not may_have_left:
                raise
            self._stop(0)
            self._start()
            assert self._child is not None
            return self._ask(self._child)
        self._outbox.clear()
        self._drop_extra(child)
        self._is_routine = pace is Pace.QUICK and not self._options.trace
        return answer

    def _answer(self, child: Child) -> bytes:
        try:
            answer = child.read_line(self._allowance)
        except ChildError:
            self._check_it_read_all(child)
            raise
        self._drop_extra(child)
        return answer

    def _go_in_step(self, child: Child, is_strict: bool) -> None:
        """The GO is completed only when all that the program wrote before it has been dropped."""
        child.hand_over(self._outbox, self._allowance)
        if is_strict:
            child.hand_over(GO[:1], self._allowance)
        elif child.answers < FIRST_TURNS:
            child.listen(MOMENT_SECONDS)
        self._drop_extra(child, is_whole=True)
        child.pipes.send(GO[1:] if is_strict else GO)
        self._trace("→", "GO")

    def _drop_extra(self, child: Child, is_whole: bool = False) -> None:
        """Until the output `is_whole`, it may end in the middle of a line."""
        if not (output := child.unclaimed.removeprefix(BOM_UTF8).strip()):
            child.unclaimed = b""
        elif self._options.pace is Pace.QUICK:
            raise OutOfStepError
        elif is_whole:
            child.unclaimed = b""
            lines = [line.strip() for line in output.decode(errors="replace").split("\n") if line.strip()]
            self._trace("?", "\n".join(lines))
            self.extra.count += len(lines)
            self.extra.first = self.extra.first or "".join(lines[:1])[:COMMAND_LENGTH]

    def _check_it_read_all(self, child: Child) -> None:
        """One that ends with input unread may have written its last line unasked, as a goodbye after END."""
        if self._options.pace is Pace.QUICK and child.answers and child.pipes.has_unread_input and not self._is_killed:
            raise OutOfStepError

    def _take_leave(self, child: Child, last_line: str) -> None:
        child.pipes.send(self._outbox + f"{last_line}\n".encode())
        self._may_have_left = True

    def _start(self) -> None:
        self._may_have_left = False
        super()._start()

    def _stop(self, patience: float) -> None:
        child = self._child
        assert child is not None
        super()._stop(patience)
        if not self._is_killed:
            self._check_it_read_all(child)
            self._drop_extra(child, is_whole=True)

    def _explain_silence(self, child: Child, reason: str) -> Forfeit:
        self._discard(child)
        return Forfeit(reason, f"{child.errors}\n{FLUSH_HINT}".strip(), was_mute=not child.answers)
