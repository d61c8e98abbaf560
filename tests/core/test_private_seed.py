import pytest

from simulator.core.chance import match_seed, player_seed, private_seed, siphash
from tests.support import cli, write

TELLER = """
class Bot:
    def __init__(self, briefing): self.seed = briefing.seed
    def act(self, reply): return f"seed {self.seed}"
"""


def test_siphash_gives_the_reference_value():
    """The second vector of its authors' list: the key is the bytes 0 to 15, and the message is the byte 0."""
    assert siphash(0x0706_0504_0302_0100, 0x0F0E_0D0C_0B0A_0908, 0) == 0x74F8_39C5_93DC_67FD


@pytest.mark.parametrize("engine", ["--compile", "--interpret"])
def test_an_outside_player_gets_the_one_way_seed_in_every_engine(engine):
    options, seed = ("--bot", f"python:{write('bot.py', TELLER)}:Bot", "--max-turns", 2), match_seed(0, 0)
    assert private_seed(seed, 1) not in (player_seed(seed, 1), private_seed(seed, 0))
    cli("play", "dungeon", *options, "--human", "random", "--seed", seed)
    for shown in (cli("replay"), cli("run", "dungeon", *options, "--matches", 1, "--json", engine)):
        assert f"seed {private_seed(seed, 1)}" in shown.stdout
