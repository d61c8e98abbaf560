"""Plans a player's walks through the rooms that are known to be safe."""

from attrs import define, field

from simulator.core.route import Route
from simulator.games.fountain.kit.memory import NOWHERE, Memory
from simulator.games.fountain.kit.search import ANY_UNVISITED, Search
from simulator.games.fountain.replies import Reply, Result
from simulator.games.fountain.rules import Event, Kind


@define
class Navigator(Memory):
    """A memory with a route. Each `head_for` lays a new route if it finds one, and says whether it did."""

    route: Route = field(factory=Route)
    search: Search = field(factory=Search, eq=False, repr=False)
    is_search_current: bool = field(default=False, eq=False, repr=False)  # it began here, and nothing was heard since

    def begin(self, opening: Reply) -> None:
        self.remember_opening(opening)
        self.route.clear()
        self.is_search_current = False

    def hear(self, event: Event, reply: Reply) -> None:
        """A step along the route shortens it. Anything else ends it."""
        self.remember(event, reply)
        self.is_search_current = False
        if event.kind == Kind.MOVE and reply.result != Result.WALL and not reply.sweeps:
            self.route.follow(event.direction)
        else:
            self.route.clear()

    @property
    def next_room(self) -> int:
        """Where the next step leads, of a route that has one."""
        return self.beside(self.here, self.route.heading)

    def head_for_room(self, room: int) -> bool:
        """By safe rooms. The room itself need not be one."""
        search = self._current_search()
        if not search.has_reached(room) and search.spread(self, room) == NOWHERE:
            return False
        self.route.clear()
        while room != self.here:
            direction = search.step_into(room)
            self.route.put_first(direction)
            room -= self.beside(0, direction)
        return True

    def head_for_unvisited(self) -> bool:
        """To the nearest one that is safe."""
        for direction, room in enumerate(self.neighbours(self.here)):  # mostly one is, which spares a search
            if self.is_safe(room) and not self.is_visited(room):
                self.route.clear()
                self.route.put_first(direction)
                return True
        self.is_search_current = False
        room = self._current_search().spread(self, ANY_UNVISITED)
        return room != NOWHERE and self.head_for_room(room)

    def list_frontier(self, rooms: list[int]) -> None:
        """Make the list hold the unsafe rooms that a safe way leads up to, the nearest first."""
        search = self._current_search()
        search.spread(self, NOWHERE)
        rooms.clear()
        for index in range(1, search.reached):
            if not self.is_safe(search.rooms[index]):
                rooms.append(search.rooms[index])

    def _current_search(self) -> Search:
        if not self.is_search_current:
            self.search.start(self.here)
            self.is_search_current = True
        return self.search
