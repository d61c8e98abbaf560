"""What programs and Python classes share: a process that is started, asked, timed, and replaced when it fails."""

from abc import abstractmethod
from collections.abc import Sequence
from time import perf_counter
from typing import Any, Self

from simulator.core.answer_times import AnswerTimes
from simulator.core.errors import InputError
from simulator.core.game import SEATS, AnyGame
from simulator.core.result import Result
from simulator.core.text import printable
from simulator.players.child import Child, ChildError, SilenceError
from simulator.players.clock import step_of
from simulator.players.external import ExternalPlayer, ExtraOutput, Forfeit, ProcessOptions
from simulator.players.host_protocol import EVENT

START_UP_SECONDS = 8.0
EXIT_SECONDS = 0.5
MOST_LATE_MATCHES = 3  # in a row, in a tournament
NOTE_LENGTH = 500
KNOWN_ANSWERS, KNOWN_REPLIES = 1024, 1 << 14
GO = b"GO\n"
_SCORES = {1: "win", 0: "draw", -1: "loss"}


class ProcessPlayer(ExternalPlayer):
    def __init__(
        self, label: str, game: AnyGame, seat: int, process_options: ProcessOptions, command: Sequence[str]
    ) -> None:
        self.label, self.game, self.seat = label, game, seat
        self.said, self.notes, self.invalid, self.forfeit = "", [], [], None
        self.times, self.extra = AnswerTimes(), ExtraOutput()
        self._options = process_options
        self._command = command
        self._child: Child | None = None
        self._outbox = bytearray()  # goes out with the next GO
        self._known: dict[bytes | None, tuple[str, str, Any]] = {}  # what `act` made of an answer, by its bytes
        # Compiled code gives one object for equal replies. Keeping it stops another from getting its `id`.
        self._encoded: dict[int, tuple[bytes, object]] = {}
        self._first_wait = step_of(process_options.turn_timeout)
        self._is_routine = False  # the next turn needs nothing but a GO and its answer
        self._is_in_match = self._is_killed = False
        self._late_matches = 0  # in a row

    def __enter__(self) -> Self:
        if not self._options.is_in_tournament:
            self._start()
        return self

    def __exit__(self, *error: object) -> None:
        if not error[0]:
            self.retire()
        elif self._child:
            self._discard(self._child)

    def retire(self) -> None:
        self._late_matches = 0
        if self._child:
            self._finish("END unfinished draw")
            self._stop(EXIT_SECONDS)

    def kill(self) -> None:
        self._is_killed = True
        if child := self._child:
            child.process.kill_all()

    def begin(self, seed: int, opening: Any) -> None:
        self._finish("END unfinished draw")
        self.notes, self.invalid, self.forfeit = [], [], None
        if self._child is None:
            self.forfeit = self._start_or_forfeit()
            if self.forfeit:
                return
        self._is_in_match = True
        self._trace("→", f"START {self.game.name} {SEATS[self.seat]} {seed}")
        self._greet(seed, opening)
        self._trace_reply(opening)

    def act(self) -> Any:
        child, began = self._child, perf_counter()
        if child is None:
            return None
        if self._is_routine:
            self._outbox += GO
            output = child.pipes.exchange(self._outbox, self._first_wait)
            self._outbox.clear()
            if (known := self._known.get(output)) is None:
                child.unclaimed = output or b""
                known = self._take_answer(child, is_asked=True)
        else:
            known = self._take_answer(child, is_asked=False)
            if known is None or (child := self._child) is None or not child.answers:
                began = 0
        if known is None or child is None:
            return None
        child.answers += 1
        if began:
            seconds, times = perf_counter() - began, self.times
            times.count += 1
            times.total += seconds
            if seconds > times.slowest:
                times.slowest = seconds
        self.said, note, event = known
        self.notes.append(note)
        return event

    def hear(self, event: Any, reply: Any) -> None:
        if (known := self._encoded.get(id(reply))) is None:
            if len(self._encoded) == KNOWN_REPLIES:
                self._encoded.clear()
            known = self._encoded[id(reply)] = self._encode(reply), reply
        if self.remembers:
            self._outbox += b"%s%d\n" % (EVENT, event.code)
        self._outbox += known[0]
        if self._options.trace:
            self._trace_reply(reply)

    def end(self, result: Result) -> None:
        self._late_matches = self._late_matches + 1 if self.forfeit and self.forfeit.is_for_time else 0
        self._finish(f"END {self.game.outcomes[result.outcome].name} {_SCORES[result.score(self.seat)]}")

    @abstractmethod
    def _encode(self, reply: Any) -> bytes: ...

    @abstractmethod
    def _greet(self, seed: int, opening: Any) -> None: ...

    @abstractmethod
    def _ask(self, child: Child) -> bytes | Forfeit:
        """Send the outbox and a GO, and give the answer."""

    @abstractmethod
    def _answer(self, child: Child) -> bytes | Forfeit:
        """Give the answer to the GO that was sent."""

    @abstractmethod
    def _take_leave(self, child: Child, last_line: str) -> None: ...

    @abstractmethod
    def _explain_silence(self, child: Child, reason: str) -> Forfeit: ...

    @property
    def _allowance(self) -> float:
        return self._options.turn_timeout + (0 if self._child and self._child.answers else START_UP_SECONDS)

    def _take_answer(self, child: Child, is_asked: bool) -> tuple[str, str, Any] | None:
        """The command, its note and its event. None after a fault."""
        try:
            answer = self._answer(child) if is_asked else self._ask(child)
            meaning = answer if isinstance(answer, Forfeit) else self._meaning(answer)
        except ChildError as error:
            meaning = self._failure(error)
        if isinstance(meaning, Forfeit):
            self.forfeit, self._is_routine = meaning, False
            self._trace("✗", f"{meaning.reason}\n{meaning.details}")
            return None
        return meaning

    def _meaning(self, answer: bytes) -> tuple[str, str, Any] | Forfeit:
        vocabulary = self.game.vocabulary
        try:
            text = answer.decode().removeprefix("\ufeff")
        except UnicodeDecodeError:
            raise ChildError("answered with bytes that are not UTF-8 text") from None
        self._trace("←", text.rstrip())
        said, note = vocabulary.spell(text), ""
        if said not in vocabulary.commands:
            command, _, remark = text.partition("#")
            if command.strip():
                said, note = vocabulary.spell(command), " ".join(remark.split())[:NOTE_LENGTH].rstrip()
        if not said:
            return Forfeit("answered with nothing but white space")
        meaning = said, note, vocabulary.event(said)
        if said not in vocabulary.commands:
            self.invalid.append(said)
        elif len(self._known) < KNOWN_ANSWERS and len(answer) < 2 * NOTE_LENGTH:
            self._known[answer + b"\n"] = meaning
        return meaning

    def _failure(self, error: ChildError) -> Forfeit:
        child = self._child
        assert child is not None
        if isinstance(error, SilenceError):
            return self._explain_silence(child, f"{error} within {self._options.turn_timeout:g} s")
        self._discard(child)
        return Forfeit(str(error), str(child.errors))

    def _finish(self, last_line: str) -> None:
        if self._child and self._is_in_match:
            self._trace("→", last_line)
            self._take_leave(self._child, last_line)
        self._outbox.clear()
        self._is_in_match = self._is_routine = False

    def _start_or_forfeit(self) -> Forfeit | None:
        if self._options.is_in_tournament and self._late_matches >= MOST_LATE_MATCHES:
            limit = f"within {self._options.turn_timeout:g} s"
            return Forfeit(f"gave no answer {limit} in {MOST_LATE_MATCHES} matches in a row, and sat out some more")
        try:
            self._start()
        except InputError as error:
            if not self._options.is_in_tournament:
                raise
            reason, _, details = error.cause.partition("\n")
            return Forfeit(reason, details)
        return None

    def _start(self) -> None:
        if self._is_killed:
            raise KeyboardInterrupt
        try:
            self._child = Child(self._command, self._trace_errors if self._options.trace else None)
        except OSError as error:
            cause = f"cannot start {self._command[0]!r}: {str(error.strerror).lower()}"
            raise InputError(cause, source=self.label) from None
        if self._is_killed:
            self.kill()

    def _stop(self, patience: float) -> None:
        """End a process that has done nothing wrong."""
        child, self._child = self._child, None
        assert child is not None
        child.stop(patience)

    def _discard(self, child: Child) -> None:
        self._child = None
        child.stop()

    def _trace(self, mark: str, text: str) -> None:
        if trace := self._options.trace:
            for line in text.splitlines():
                trace(f"{SEATS[self.seat]} {mark} {printable(line)}")

    def _trace_reply(self, reply: Any) -> None:
        if self._options.trace:
            self._trace("→", "\n".join(self.game.lines(reply)))

    def _trace_errors(self, data: bytes) -> None:
        self._trace("!", data.decode(errors="replace"))
