"""Compares a folder of replays with what the search finds, and adds what the folder lacks."""

import os
import re
from collections.abc import Iterator
from functools import reduce
from itertools import count, islice
from pathlib import Path

from attrs import frozen

from simulator.core.errors import InputError, Note
from simulator.core.game import NOBODY, AnyGame
from simulator.match.header import Header, MatchConfig
from simulator.match.match import Match, apply, played
from simulator.match.reading import read_replay
from simulator.match.recording import replay_bytes
from simulator.regression.cover.behaviours import NOTHING, PICTURE, Behaviour, Turn, shown_by
from simulator.regression.cover.search import Walk, search
from simulator.regression.cover.selection import Choice, best_first, trimmed
from simulator.regression.cover.situation import Setting, Situation
from simulator.storage.files import write_atomically
from simulator.storage.folders import found_under

# These leave room for some replays made by hand, within 150 files and 700 kB.
MOST_REPLAYS = 135
MOST_BYTES = 640_000
NAME_LENGTH = 100
ANSWER_WORDS = 4
LABEL = "cover"

_FILLERS = re.compile(r"\b(?:[Tt]he|an?|tile|You|Your|N)\b|'s\b|^An? ")


@frozen
class Goldens:
    """One game's replays in a folder."""

    count: int
    shown: set[Behaviour]
    contradicted: list[Path]  # by today's rules
    unreadable: list[InputError]


@frozen
class Gaps:
    found: int  # behaviours, within the limits
    missing: set[Behaviour]
    remedy: list[Choice]
    is_cut_short: bool  # the search found more than fits
    unreached_endings: list[str]


def read_goldens(game: AnyGame, folder: Path, note: Note) -> Goldens:
    number, shown, contradicted, unreadable = 0, set(), [], []
    for path in found_under(folder, (".jsonl",), note) if os.path.isdir(folder) else ():
        try:
            reading = read_replay(path)
            if reading.match.game.name != game.name:
                continue
            if reading.differences:
                contradicted.append(path)
            elif problem := reading.fault or reading.tear:
                raise problem
        except InputError as error:
            unreadable.append(error)
            continue
        number += 1
        shown |= shown_by(_turns_of(reading.match))
    return Goldens(number, shown, contradicted, unreadable)


def _turns_of(match: Match) -> Iterator[Turn]:
    setting, changed = Setting(match.game, match.header.setup), frozenset[str]()
    for step in match.timeline.steps():
        yield (turn := Situation(setting, step.before, changed).play(step.command))
        changed = changed.union(turn.changes)


def find_gaps(game: AnyGame, seed: int, shown: set[Behaviour]) -> Gaps:
    """What is wanted does not depend on the folder, so a folder that was filled once stays complete."""
    findings = search(game, seed)
    ranked = list(islice(best_first(findings.walks), 3 * MOST_REPLAYS))
    needed = [choice.walk for choice in trimmed(ranked, shown_by(turn for walk in ranked for turn in walk.turns))]
    plan = list(islice(_within(MOST_BYTES, needed), MOST_REPLAYS))
    wanted = shown_by(turn for walk in plan for turn in walk.turns)
    missing = wanted - shown
    remedy = trimmed(list(best_first(plan, missing)), missing)
    return Gaps(len(wanted), missing, remedy, len(plan) < len(needed), findings.unreached_endings)


def _within(room: int, walks: list[Walk]) -> Iterator[Walk]:
    for walk in walks:
        if (size := len(_replay(walk))) <= room:
            room -= size
            yield walk


def _replay(walk: Walk) -> bytes:
    """The turn limit is its length, so that it is closed, and shows that an ending on the last turn counts."""
    config = MatchConfig(len(walk.turns), {"human": LABEL, "bot": LABEL if walk.has_bot else NOBODY})
    header = Header(game=walk.setting.game.name, seed=walk.seed, config=config, setup=walk.setting.recorded)
    return b"".join(replay_bytes(reduce(apply, (played(turn.command) for turn in walk.turns), Match.of(header))))


def add_replay(choice: Choice, folder: Path) -> Path:
    stem = _file_stem(choice.purpose)
    paths = (folder / f"{stem}{f'_{number}' * (number > 1)}.jsonl" for number in count(1))
    path = next(path for path in paths if not os.path.lexists(path))
    write_atomically(path, [_replay(choice.walk)])
    return path


def _file_stem(purpose: Behaviour) -> str:
    """As in `bot-move-success-ends-caught--when-human-gold-is-2`."""
    action, circumstance = purpose
    answer = _words(action.answer)[:ANSWER_WORDS] if action.answer not in (PICTURE, NOTHING) else []
    ending = ["ends", *_words(action.outcome)] if action.outcome else []
    parts = ([action.seat, *_words(action.verb or "nonsense"), *answer, *ending], _words(circumstance))
    stem = "--".join("-".join(words) for words in parts if words)
    return stem if len(stem) <= NAME_LENGTH else stem[: NAME_LENGTH + 1].rpartition("-")[0].rstrip("-")


def _words(text: str) -> list[str]:
    return re.findall("[a-z0-9]+", _FILLERS.sub(" ", text).lower())
