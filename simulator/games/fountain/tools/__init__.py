"""The cavern's tools for map authors."""

from simulator.core.maptools import MapTools
from simulator.games.fountain.cavern import MAX_SIDE
from simulator.games.fountain.tools import check, generate, solve

TOOLS = MapTools(
    check=check.check,
    show=check.show,
    solve=solve.solve,
    generate=generate.generate,
    sides=range(generate.MIN_SIDE, MAX_SIDE + 1),
)
