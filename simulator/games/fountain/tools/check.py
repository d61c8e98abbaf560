"""Describes a cavern, in words or as its file."""

from simulator.core.maptools import Report, map_text
from simulator.core.text import counted
from simulator.games.fountain.cavern import Cavern
from simulator.games.fountain.scatter import deal, set_up
from simulator.games.fountain.setup import Setup, layout
from simulator.games.fountain.tools.estimates import Estimates
from simulator.games.fountain.tools.solve import solve


def check(cavern: Cavern) -> Report:
    setup = _drawn(cavern, 0)
    rooms = "".join(layout(setup))
    hazards = [counted(rooms.count(kind[0].upper()), kind) for kind in ("pit", "maelstrom", "amarok")]
    contents = ", ".join([f"{setup.columns}x{setup.rows}", *hazards, counted(setup.arrows, "arrow")])
    if cavern.scatter:
        return Report(True, f"{contents}; can be won", ("drawn from the seed, always with a way that has no hazard",))
    sealed = Estimates(setup).sealed_rooms
    remarks = (f"{counted(sealed, 'room')} sealed off by pits",) if sealed else ()
    solution = solve(setup)
    if solution is None:
        return Report(False, f"{contents}; cannot be won", remarks)
    return Report(True, f"{contents}; can be won in {counted(len(solution.commands), 'turn')}", remarks)


def show(cavern: Cavern, seed: int) -> str:
    return map_text(cavern.name, f"arrows {cavern.arrows}", layout(_drawn(cavern, seed)))


def _drawn(cavern: Cavern, seed: int) -> Setup:
    return set_up(cavern, deal(cavern, seed, False))
