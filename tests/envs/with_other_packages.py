"""stable-baselines3 trains on each game, and `RecordVideo` films it. `.ci/run` installs them, and runs this."""

from pathlib import Path

import gymnasium
import torch
from gymnasium.wrappers import RecordVideo
from moviepy import VideoFileClip
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env

import simulator.envs  # noqa: F401

torch.set_num_threads(1)
for game in ("Dungeon", "Fountain"):
    name, options = f"simulator/{game}-v0", {"observation": "memory", "shaped": True, "max_turns": 100}
    check_env(gymnasium.make(name, **options))
    model = PPO("MlpPolicy", gymnasium.make(name, **options), n_steps=256, seed=0)
    before = model.policy.parameters_to_vector().copy()
    model.learn(512)
    assert model.ep_info_buffer and (model.policy.parameters_to_vector() != before).any()

    with RecordVideo(gymnasium.make(name, render_mode="rgb_array"), game) as env:
        env.reset(seed=1)
        for action in (1, 2, 1, 2):
            if env.step(action)[2]:
                break
    with VideoFileClip(next(Path(game).glob("*.mp4"))) as video:
        frames = list(video.iter_frames())
    assert len(frames) > 1 and (frames[0] != frames[-1]).any()
    print(f"{game}: trained for {model.num_timesteps} steps, and filmed {len(frames)} frames")
