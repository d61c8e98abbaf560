"""All chance in the product. A draw is a pure function of a seed and an index, so it needs no state."""

from simulator.core.limits import SEEDS
from simulator.core.primitives import multiply_add

# SplitMix64's constants, as signed words.
_STEP = 0x9E37_79B9_7F4A_7C15 - 2**64
_FIRST_MIXER = 0xBF58_476D_1CE4_E5B9 - 2**64
_SECOND_MIXER = 0x94D0_49BB_1331_11EB - 2**64


def splitmix(seed: int, index: int) -> int:
    """Output number `index` of SplitMix64, as a signed word. The masks make each shift a logical one."""
    word = multiply_add(index + 1, _STEP, seed)
    word = multiply_add(word ^ (word >> 30 & 0x3_FFFF_FFFF), _FIRST_MIXER, 0)
    word = multiply_add(word ^ (word >> 27 & 0x1F_FFFF_FFFF), _SECOND_MIXER, 0)
    return word ^ (word >> 31 & 0x1_FFFF_FFFF)


def draw(seed: int, index: int, count: int) -> int:
    """Draw number `index` from `seed`: uniform over `range(count)`, for a count of up to a million."""
    return (splitmix(seed, index) >> 24 & 0xFF_FFFF_FFFF) * count >> 40


def _child_seed(seed: int, index: int) -> int:
    return (splitmix(seed, index) & 0x7FFF_FFFF_FFFF_FFFF) % SEEDS


def match_seed(run_seed: int, index: int) -> int:
    return _child_seed(run_seed, index)


def player_seed(seed: int, seat: int) -> int:
    # The set-up draws at the indexes from 0 up, so the players take those below.
    return _child_seed(seed, -2 - seat)
