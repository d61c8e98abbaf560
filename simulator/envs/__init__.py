"""Gymnasium and PettingZoo environments. Importing this registers the Gymnasium ones."""

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ImportError as error:
    raise ImportError("simulator.envs needs this package's extra [rl]") from error

from simulator.envs.aec import DungeonAEC
from simulator.envs.policy import PolicyPlayer
from simulator.envs.single import DungeonEnv, FountainEnv
from simulator.envs.vector import DungeonVectorEnv, FountainVectorEnv

__all__ = ["DungeonAEC", "DungeonEnv", "DungeonVectorEnv", "FountainEnv", "FountainVectorEnv", "PolicyPlayer"]

for _name in ("Dungeon", "Fountain"):
    gymnasium.register(
        f"simulator/{_name}-v0", f"simulator.envs:{_name}Env", vector_entry_point=f"simulator.envs:{_name}VectorEnv"
    )
