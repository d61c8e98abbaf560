"""A bot that races the human for the gold."""

from attrs import define, field

from simulator.games.dungeon.kit import Event, GoldSeeker, Reply

LONGEST_ATTACK = 4  # steps
FREE_ATTACKS, TURNS_AN_ATTACK = 3, 12  # so that a rival who always gets away cannot keep it from the gold


@define
class Looter:
    """Gathers the gold and leaves with it, but attacks a rival that comes close."""

    seeker: GoldSeeker = field(init=False, factory=GoldSeeker)
    attacks: int = field(init=False, default=0)

    def begin(self, seed: int, opening: Reply) -> None:
        self.seeker.begin(seed)
        self.attacks = 0

    def act(self) -> Event:
        return self.seeker.next_step()

    def hear(self, event: Event, reply: Reply) -> None:
        navigator = self.seeker.navigator
        navigator.hear(event, reply)
        has_time = self.attacks < FREE_ATTACKS + navigator.turns // TURNS_AN_ATTACK
        if navigator.rival_is_near and has_time and navigator.head_for_cell(navigator.rival, LONGEST_ATTACK):
            self.attacks += 1
        elif navigator.needs_route:
            self.seeker.plan()
