from simulator.games.fountain import kit
from simulator.games.fountain.kit import AMAROK, MAELSTROM, MONSTER, PIT, Navigator, Position
from tests.games.arena import FOUNTAIN, GameUnderTest, read, send


def after(cavern, *commands):
    game, navigator = GameUnderTest(FOUNTAIN, FOUNTAIN.draw_setup(read(FOUNTAIN, cavern), 0, False)), Navigator()
    navigator.begin(game.opening)
    for command in commands:
        send(game, command)
        navigator.hear(kit.as_event(command), game.latest.reply)
    return navigator


def picture(navigator, show):
    rooms = [[Position(row, column) for column in range(navigator.columns)] for row in range(navigator.rows)]
    return ["".join(show(navigator.room_at(at)) for at in row) for row in rooms]


def steps(navigator):
    return "".join(navigator.route.step(number).name[0] for number in range(navigator.route.length))


def test_a_room_without_a_warning_clears_those_around_it():
    navigator = after("E..P\n....\n..AF", "e", "e")
    assert picture(navigator, lambda room: "." if navigator.is_safe(room) else "?") == ["...?", "...?", "????"]
    beyond = navigator.room_at(Position(0, 3))
    assert (navigator.may_hold(beyond, PIT), navigator.may_hold(beyond, MONSTER)) == (True, False)


def test_a_shot_clears_a_room_of_monsters():
    navigator = after("E.AF", "e", "shoot east")
    assert (navigator.is_safe(navigator.room_at(Position(0, 2))), navigator.arrows) == (True, 4)
    assert not navigator.may_hold(navigator.room_at(Position(0, 3)), AMAROK)


def test_it_knows_where_a_maelstrom_has_gone():
    navigator = after("......\nE.M...\n.....F", "e", "e")
    assert navigator.position_of(navigator.here) == Position(0, 4)
    assert navigator.may_hold(navigator.room_at(Position(2, 0)), MAELSTROM)


def test_routes_the_frontier_and_distances_keep_to_safe_rooms():
    navigator, field, rooms = after("E..P\n....\n..AF", "e", "e"), kit.DistanceField(), []
    assert not navigator.head_for_room(navigator.room_at(Position(2, 3)))
    assert (navigator.head_for_unvisited(), steps(navigator)) == (True, "S")
    assert (navigator.head_for_room(navigator.entrance), steps(navigator)) == (True, "WW")
    navigator.list_frontier(rooms)
    assert [navigator.position_of(room).as_json() for room in rooms] == [[0, 3], [2, 2], [1, 3], [2, 1], [2, 0]]
    field.measure(navigator, navigator.entrance)
    distances = picture(navigator, lambda room: "-" if field.at(room) == kit.FAR else str(field.at(room)))
    assert distances == ["0123", "1234", "234-"]
    field.measure(navigator, navigator.fountain)
    assert field.at(navigator.here) == field.at(kit.NOWHERE) == kit.FAR


def test_a_warning_is_shared_among_its_candidates_until_one_is_left():
    odds = kit.Odds()
    for commands, shares in ((["e", "e"], [2, 2]), (["e", "e", "s", "s"], [4, 0])):
        navigator = after("E..P\n....\n...F", *commands)
        odds.weigh(navigator, PIT)
        assert [4 * odds.at(navigator.room_at(Position(row, 3))) / kit.CERTAIN for row in (0, 1)] == shares
