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
    """For a built-in player. The set-up draws at the indexes from 0 up, so the players take those below."""
    return _child_seed(seed, -2 - seat)


def private_seed(seed: int, seat: int) -> int:
    """For an outside player. SplitMix64 can be run backwards, and would give the match's seed away."""
    return (siphash(seed, 0, seat) & 0x7FFF_FFFF_FFFF_FFFF) % SEEDS


def siphash(key_low: int, key_high: int, message: int) -> int:
    """SipHash-2-4 of one byte, as a signed word. Unlike `hashlib`, it compiles."""
    block = 1 << 56 | message
    a, b = key_low ^ 0x736F_6D65_7073_6575, key_high ^ 0x646F_7261_6E64_6F6D
    c, d = key_low ^ 0x6C79_6765_6E65_7261, key_high ^ 0x7465_6462_7974_6573 ^ block
    for number in range(6):
        if number == 2:
            a, c = a ^ block, c ^ 0xFF
        a, c = multiply_add(a, 1, b), multiply_add(c, 1, d)
        b, d = _rotated(b, 13) ^ a, _rotated(d, 16) ^ c
        a, c = multiply_add(_rotated(a, 32), 1, d), multiply_add(c, 1, b)
        b, d, c = _rotated(b, 17) ^ c, _rotated(d, 21) ^ a, _rotated(c, 32)
    return a ^ b ^ c ^ d


def _rotated(word: int, bits: int) -> int:
    return multiply_add(word, 1 << bits, word >> 64 - bits & (1 << bits) - 1)
