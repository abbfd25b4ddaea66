"""2048 by real keys and a real mouse, against the engine playing the same seed beside it."""

from gridparty.games.twenty48.actions import Remove
from gridparty.games.twenty48.sliding import DIRECTIONS
from tests.support.servers import ServerProcess
from tests.support.twenty48 import deal, play
from tests.support.windows import desktop  # noqa: F401


def shows(window, board):
    """Wait until both the server's board and the picture at rest are `board`."""
    cells = board.cells()
    window.wait(f"board.cells == view.cells == {cells} and not view.prediction.unanswered")


def test_a_solo_round_by_keys_a_swipe_and_a_click(desktop):  # noqa: F811
    window = desktop.open(
        "play", "2048", "--seed", "tiles", "--size", 5, "--target", 16, name="red"
    )
    twin = deal("tiles", size=5, target=16, keep_playing=True)
    window.wait("phase == 'playing' and app.board_rect()")

    # SDL takes a key that goes down again within 2 ms for the keyboard's own repeating.
    window.press("--delay", 4, *[way.title() for way in DIRECTIONS] * 5)
    window.press("a", "w", "d", "s")
    for way in DIRECTIONS * 6:
        play(twin, way)
    shows(window, twin)
    assert window.ask("board.status['outcome'], phase") == ["won", "playing"]

    window.drag(window.cell(2, 3), window.cell(2, 1))
    assert play(twin, "up")
    shows(window, twin)

    y, x = divmod(twin.newest, 5)
    window.click_widget("Remove ×1 (X)")
    window.click_cell(x, y)
    play(twin, Remove(x=x, y=y))
    shows(window, twin)
    assert window.ask("board.status['charges']") == 0


def test_two_windows_take_turns_and_one_removes_a_tile_by_keyboard(desktop):  # noqa: F811
    with ServerProcess() as server:
        flags = ["--server", server.url, "--seed", "tiles", "--countdown", 0]
        host = desktop.open("host", "2048", *flags, name="host")
        code = host.wait("room and replica.code")
        guest = desktop.open("join", f"{server.url}/rooms/{code}", name="guest")
        host.wait("len(room.players) == 2")
        twin = deal("tiles", seats=[0, 1])
        host.click_widget("Start")
        for window in (host, guest):
            window.wait("phase == 'playing' and app.board_rect()")

        guest.press("Up")
        host.press("Down")
        assert play(twin, "down")
        shows(guest, twin)

        guest.press("x", "Return")
        y, x = divmod(twin.cells().index(min(filter(None, twin.cells()))), 4)
        play(twin, Remove(x=x, y=y), seat=1)
        shows(host, twin)
        assert host.ask("board.status['turn']") == 0
