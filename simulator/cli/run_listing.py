"""`list RUN`: the matches of a saved run, narrowed by pairing and outcome."""

from pathlib import Path

import numpy as np

from simulator.batch.saved.reading import open_run
from simulator.batch.scenarios.expectations import is_named
from simulator.cli.output import note
from simulator.cli.streams import until_the_reader_leaves
from simulator.core.errors import choose, unknown
from simulator.core.text import printable


def list_matches(path: Path, filters: dict[str, str]) -> None:
    with open_run(path) as run, until_the_reader_leaves():
        outcomes = dict.fromkeys(ending.name for each in run.pairings for ending in each.game.outcomes.values())
        outcome = choose("outcome", filters.pop("outcome"), outcomes) if "outcome" in filters else None
        pairings = run.pairings
        for key, name in filters.items():
            if not any(is_named(pairing.labels[key], name) for pairing in run.pairings):
                raise unknown(key, name, dict.fromkeys(pairing.labels[key] for pairing in run.pairings))
            pairings = [pairing for pairing in pairings if is_named(pairing.labels[key], name)]
        labels = {each: [printable(label) for label in each.labels.values()] for each in pairings}
        widths = [max(map(len, column)) for column in zip(("map", "human", "bot"), *labels.values(), strict=True)]
        digits = max(len(str(run.planned)), len("match"))
        print(f"{'match':>{digits}}  {_padded(['map', 'human', 'bot'], widths)}  {'outcome':<10}  turns  seed")
        found = 0
        for pairing in pairings:
            who, names = (
                _padded(labels[pairing], widths),
                {code: each.name for code, each in pairing.game.outcomes.items()},
            )
            wanted = [code for code, name in names.items() if outcome in (None, name)]
            for _, chunk in run.chunks(pairing):
                offsets = np.flatnonzero(np.isin(chunk.outcomes, wanted))
                numbers = offsets + (pairing.first_match + chunk.first)
                columns = (numbers, chunk.outcomes[offsets], chunk.lengths[offsets], chunk.seeds[offsets])
                rows = zip(*(column.tolist() for column in columns), strict=True)
                lines = (
                    f"{number:>{digits}}  {who}  {names[code]:<10}  {turns:>5}  {seed}\n"
                    for number, code, turns, seed in rows
                )
                print("".join(lines), end="")
                found += len(offsets)
        if not found:
            note("No match fits.")


def _padded(cells: list[str], widths: list[int]) -> str:
    return "  ".join(map(str.ljust, cells, widths))
