"""Plain PPO on one core: `python ppo.py` trains, and `python:ppo.py:Learner` then plays what it learnt."""

import argparse
import time
from functools import cache
from pathlib import Path

import gymnasium
import torch
from torch import nn

from simulator.envs import PolicyPlayer

GAMES, HORIZON, MINIBATCH = 256, 32, 1024
RATE, GAMMA, LAMBDA, CLIP, ENTROPY = 4e-3, 0.997, 0.8, 0.2, 0.01
TEMPERATURE = 0.3  # in play, the policy keeps closer to its best action than it did in training
INPUTS, ACTIONS = 432, 9
WEIGHTS = Path(__file__).with_suffix(".pt")
torch.set_num_threads(1)


def network():
    """Its last output is the value."""
    return nn.Sequential(nn.Linear(INPUTS, 128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU(), nn.Linear(128, ACTIONS + 1))


def evaluate(net, observations, masks):
    """The log-probability of each action, and the value."""
    outputs = net(observations.float())
    return outputs[:, :-1].masked_fill(masks == 0, -1e9).log_softmax(1), outputs[:, -1]


@torch.no_grad()
def roll_out(net, envs, observations, info, outcomes):
    steps = []
    for _ in range(HORIZON):
        seen, masks = torch.from_numpy(observations), torch.from_numpy(info["action_mask"])
        log_chances, values = evaluate(net, seen, masks)
        actions = log_chances.exp().multinomial(1)
        observations, rewards, terminated, truncated, info = envs.step(actions[:, 0].numpy())
        if "final_info" in info:
            outcomes += info["final_info"]["outcome"][info["_final_info"]].tolist()
        goes_on, rewards = torch.from_numpy(~(terminated | truncated)), torch.from_numpy(rewards).float()
        steps.append((seen, masks, actions, log_chances.gather(1, actions)[:, 0], values, rewards, goes_on))
    following = evaluate(net, torch.from_numpy(observations), torch.from_numpy(info["action_mask"]))[1]
    batch, advantages = [], 0
    for *taken, values, rewards, goes_on in reversed(steps):
        advantages = rewards + GAMMA * goes_on * (following + LAMBDA * advantages) - values
        batch.append((*taken, advantages, advantages + values))
        following = values
    return [torch.cat(column) for column in zip(*batch, strict=True)], observations, info


def learn(net, optimiser, batch):
    for chosen in torch.randperm(GAMES * HORIZON).split(MINIBATCH):
        seen, masks, actions, old_log_chances, advantages, returns = (column[chosen] for column in batch)
        log_chances, values = evaluate(net, seen, masks)
        ratios = (log_chances.gather(1, actions)[:, 0] - old_log_chances).exp()
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
        gain = torch.min(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages).mean()
        entropy = -(log_chances.exp() * log_chances).sum(1).mean()
        optimiser.zero_grad()
        (0.5 * (values - returns).square().mean() - gain - ENTROPY * entropy).backward()
        nn.utils.clip_grad_norm_(net.parameters(), 0.5)
        optimiser.step()


def train(maps, seconds, seed):
    torch.manual_seed(seed)
    torch.set_float32_matmul_precision("medium")  # quicker, on processors that have bfloat16
    options = {"observation": "memory", "shaped": True, "max_turns": 600, "autoreset_mode": "SameStep"}
    envs = gymnasium.make_vec("simulator/Dungeon-v0", GAMES, map=maps, opponent="hunter", **options)
    net, (observations, info), outcomes = network(), envs.reset(seed=seed * GAMES), []
    optimiser, began = torch.optim.Adam(net.parameters(), RATE, eps=1e-5, fused=True), time.process_time()
    while (spent := time.process_time() - began) < seconds:
        optimiser.param_groups[0]["lr"] = RATE * (1 - spent / seconds)
        batch, observations, info = roll_out(net, envs, observations, info, outcomes)
        learn(net, optimiser, batch)
        if len(outcomes) >= 20_000:
            print(f"{spent:3.0f} s: won {outcomes.count('won') / len(outcomes):.1%}", flush=True)
            outcomes.clear()
    torch.save(net.state_dict(), WEIGHTS)


@cache
def trained_network():
    net = network()
    net.load_state_dict(torch.load(WEIGHTS))
    return net


class Learner(PolicyPlayer):
    observation = "memory"

    @torch.no_grad()
    def choose(self, observations, masks):
        log_chances, _ = evaluate(trained_network(), torch.from_numpy(observations), torch.from_numpy(masks))
        return (log_chances.numpy() / TEMPERATURE + self.random.gumbel(size=masks.shape)).argmax(1)  # a draw from them


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="*", default=["small"])
    parser.add_argument("--seconds", type=float, default=90)
    parser.add_argument("--seed", type=int, default=0)
    train(**vars(parser.parse_args()))
