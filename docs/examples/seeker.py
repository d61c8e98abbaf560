"""A dungeon bot to start from: `simulator run dungeon --bot python:seeker.py:Seeker`."""

import random


class Seeker:
    """Looks, takes two steps toward the other player or at random, and looks again."""

    def __init__(self, briefing):
        self.random = random.Random(briefing.seed)  # the only source of chance, so a match can be repeated
        self.rival = "P" if briefing.seat == "bot" else "B"
        self.plan = []

    def act(self, reply):
        if len(reply.lines) == 5:  # the answer to LOOK
            self.plan = self.steps_toward_rival(reply.lines) or [self.random.choice("NSEW")] * 2
        return f"MOVE {self.plan.pop(0)}" if self.plan else "LOOK"

    def steps_toward_rival(self, view):
        place = "".join(view).find(self.rival)
        if place < 0:
            return []
        down, right = place // 5 - 2, place % 5 - 2
        steps = list("S" * down + "N" * -down + "E" * right + "W" * -right)
        self.random.shuffle(steps)  # so that one wall cannot stop it for good
        return steps[:2]
