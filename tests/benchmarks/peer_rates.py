"""Prints one peer's rate. It runs in that peer's own environment, so it imports nothing of the simulator."""

import sys
from itertools import cycle, islice

from measuring import calls_a_second


def puffer_steps(env):
    import numpy as np

    env.reset(seed=1)
    moves = cycle(np.random.default_rng(1).integers(0, env.single_action_space.n, (997, env.num_agents), np.int32))

    def work():
        for move in islice(moves, 50):
            env.step(move)
        return 50 * env.num_agents

    return work


def snakes():
    from pufferlib.ocean.snake.snake import Snake

    sizes = {"num_envs": 512, "width": 16, "height": 16, "num_snakes": 2, "num_food": 4, "vision": 2}
    return puffer_steps(Snake(**sizes, leave_corpse_on_death=False))


def squared():
    from pufferlib.ocean.squared.squared import Squared

    return puffer_steps(Squared(num_envs=4096))


class LaserTag:
    def __init__(self):
        import pyspiel

        self.evaluate, self.game = pyspiel.evaluate_bots, pyspiel.load_game("laser_tag")
        self.bots = [pyspiel.make_uniform_random_bot(player, 7 + player) for player in (0, 1)]
        finished = self.play()
        self.saved = finished.serialize()
        # A turn is one simultaneous move of both players, and every game has equally many.
        self.turns = len([step for step in finished.full_history() if step.player == 0])

    def play(self):
        state = self.game.new_initial_state()
        self.evaluate(state, self.bots, 1)
        return state


def spiel_bots():
    tag = LaserTag()
    return lambda: tag.play() and tag.turns


def spiel_reload():
    tag = LaserTag()
    return lambda: tag.game.deserialize_state(tag.saved) and tag.turns


def counter_in_sqlite():
    from eventsourcing.application import Application
    from eventsourcing.domain import Aggregate, event

    global Counter  # its events are found again by the class's name

    class Counter(Aggregate):
        def __init__(self):
            self.count = 0

        @event("Added")
        def add(self, amount):
            self.count += amount

    store = Application({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{sys.argv[1]}.sqlite"})
    counter = Counter()
    for _ in range(10_000):
        counter.add(1)
    store.save(counter)
    return store, counter


def events_append():
    store, counter = counter_in_sqlite()

    def work():
        counter.add(1)
        return len(store.save(counter))

    return work


def events_replay():
    store, counter = counter_in_sqlite()
    return lambda: store.repository.get(counter.id).count


def minigrid():
    import random

    import gymnasium

    env = gymnasium.make("minigrid:MiniGrid-Empty-8x8-v0", agent_view_size=5)
    env.reset(seed=1)

    def work():
        for action in random.choices(range(3), k=100):
            if any(env.step(action)[2:4]):
                env.reset()
        return 100

    return work


if sys.argv[1] == "spiel_bytes":
    sample = LaserTag()
    print(len(sample.saved) / sample.turns)
else:
    print(calls_a_second(globals()[sys.argv[1]]()))
