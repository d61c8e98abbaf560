"""Where the human died, and how its wins depend on a place, in no more detail than the matches support."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from statistics import NormalDist, median

from attrs import frozen

from simulator.batch.results import wording
from simulator.batch.results.statistics import RISK, wilson
from simulator.batch.results.tally import Tally
from simulator.core.text import counted
from simulator.export.report.backdrop import Backdrop
from simulator.export.report.places import Places, Tile, fatal_outcomes

MOST_SQUARES_A_SIDE = 60
MOST_LABELS_A_SIDE = 12  # with more squares than this, a figure does not fit into one
FEWEST_FOR_A_RATE = 50  # matches in a square
LEAST_COVERED = 0.9  # the share of the matches that must lie in such squares
WORST_TILES = 3
PLACE_NAMES = {"start": "starting tile", "bot_start": "the bot's start"}


@frozen
class Square:
    row: int
    column: int
    heat: float | None  # from 0 to 1, or None where the matches are too few
    hint: str
    label: str = ""


@frozen
class HeatMap:
    kind: str  # "deaths" or "rate"
    title: str
    remark: str
    size: int  # of a square, in tiles
    squares: list[Square]
    lowest: str  # the ends of its scale
    highest: str


def heat_maps(backdrop: Backdrop, places: Mapping[Tally, Places]) -> dict[Tally, list[HeatMap]]:
    """For the pairings of one map, which share their scales."""
    size = -(-backdrop.side // MOST_SQUARES_A_SIDE)
    deaths = {tally: _pooled(each.deaths, size) for tally, each in places.items()}
    most = max(max(each.values(), default=0) / tally.matches for tally, each in deaths.items())
    return {
        tally: [
            *([_death_map(tally, each.deaths, size, most)] if each.deaths else []),
            *_rate_maps(each, backdrop.side),
        ]
        for tally, each in places.items()
    }


def _death_map(tally: Tally, deaths: Counter[Tile], size: int, most: float) -> HeatMap:
    worst_first = sorted(deaths, key=lambda tile: (-deaths[tile], tile))
    worst_in = {_corner(tile, size): tile for tile in reversed(worst_first)}
    squares = [
        Square(*corner, count / tally.matches / most, f"{_near(worst_in[corner], size)}: {counted(count, 'death')}")
        for corner, count in sorted(_pooled(deaths, size).items())
    ]
    game = tally.pairing.game
    outcomes = [name for code in fatal_outcomes(game) if (name := game.endings[code].name) in tally.outcomes]
    worst = ", ".join(f"{deaths[tile]:,} at {tile}" for tile in worst_first[:WORST_TILES] if deaths[tile] > 1)
    remark = f"{counted(deaths.total(), 'death')} ({' or '.join(outcomes)}). "
    remark += f"The most: {worst}." if worst else "No tile has more than one."
    if size > 1:
        remark += f" A square has {size} × {size} tiles."
    highest = f"{wording.percent(most, 1)} of all matches"
    return HeatMap("deaths", "Where the human died", remark, size, squares, "few", highest)


def _rate_maps(places: Places, side: int) -> Iterator[HeatMap]:
    """A place that never varies has no map, nor has one whose matches are too few for two squares."""
    for stem, tiles in places.matches.items():
        size = next((size for size in _sizes(side) if _is_supported(_pooled(tiles, size))), side)
        matches, wins = _pooled(tiles, size), _pooled(places.wins[stem], size)
        rated = {corner: (wins[corner], count) for corner, count in matches.items() if count >= FEWEST_FOR_A_RATE}
        if len(rated) < 2:
            continue
        a_tile_in = {_corner(tile, size): tile for tile in sorted(tiles, reverse=True)}
        squares = [
            _rate_square(corner, _near(a_tile_in[corner], size), wins[corner], count, side <= size * MOST_LABELS_A_SIDE)
            for corner, count in sorted(matches.items())
        ]
        place = PLACE_NAMES.get(stem) or f"the {stem.replace('_', ' ')}'s place"
        remark = _remark(size, [*rated.values()])
        yield HeatMap("rate", f"Human wins by {place}", remark, size, squares, "0%", "100%")


def _rate_square(corner: Tile, place: str, wins: int, matches: int, has_label: bool) -> Square:
    hint = f"{place}: won {wins:,} of {matches:,}"
    if matches < FEWEST_FOR_A_RATE:
        return Square(*corner, None, hint)
    return Square(*corner, wins / matches, hint, wording.percent(wins / matches, 0) if has_label else "")


def _remark(size: int, rated: Sequence[tuple[int, int]]) -> str:
    estimates = [wilson(*each) for each in rated]
    margin = median((each.high - each.low) / 2 for each in estimates) * 100
    lowest, highest = (wording.percent(pick(each.value for each in estimates), 0) for pick in (min, max))
    square = "A tile" if size == 1 else f"A square of {size} × {size} tiles"
    spread = f"They range from {lowest} to {highest}, which {'is beyond' if _differ(rated) else 'could be'} chance."
    typical = round(median(matches for _, matches in rated))
    return f"{square} has about {typical:,} matches, so its figure is good to ±{margin:.1f} points. " + (
        spread if lowest != highest else f"All are at {lowest}."
    )


def _differ(rated: Sequence[tuple[int, int]]) -> bool:
    """Pearson's test that all have one rate, with the approximation of Wilson and Hilferty."""
    rate = sum(wins for wins, _ in rated) / sum(matches for _, matches in rated)
    if rate in (0, 1):
        return False
    statistic = sum((wins - matches * rate) ** 2 / (matches * rate * (1 - rate)) for wins, matches in rated)
    freedom = len(rated) - 1
    variance = 2 / (9 * freedom)
    return statistic > freedom * (1 - variance + NormalDist().inv_cdf(1 - RISK) * sqrt(variance)) ** 3


def _sizes(side: int) -> list[int]:
    return sorted({-(-side // across) for across in range(1, MOST_SQUARES_A_SIDE + 1)})


def _is_supported(matches: Counter[Tile]) -> bool:
    return sum(count for count in matches.values() if count >= FEWEST_FOR_A_RATE) >= LEAST_COVERED * matches.total()


def _pooled(tiles: Counter[Tile], size: int) -> Counter[Tile]:
    pooled: Counter[Tile] = Counter()
    for tile, count in tiles.items():
        pooled[_corner(tile, size)] += count
    return pooled


def _corner(tile: Tile, size: int) -> Tile:
    return tile[0] // size * size, tile[1] // size * size


def _near(tile: Tile, size: int) -> str:
    """A square is named by a tile on which something happened, since its corner may be a wall."""
    return str(tile) if size == 1 else f"around {tile}"
