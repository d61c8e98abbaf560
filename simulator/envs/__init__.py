"""Gymnasium and PettingZoo faces on the same reducers. Importing this registers the Gymnasium environments."""

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ImportError as error:
    raise ImportError("simulator.envs needs this package's extra [rl]") from error

from simulator.envs.aec import DungeonAEC
from simulator.envs.single import DungeonEnv, FountainEnv

__all__ = ["DungeonAEC", "DungeonEnv", "FountainEnv"]

gymnasium.register("simulator/Dungeon-v0", "simulator.envs:DungeonEnv")
gymnasium.register("simulator/Fountain-v0", "simulator.envs:FountainEnv")
