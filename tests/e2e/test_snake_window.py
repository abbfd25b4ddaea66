"""Snake by real keys in a real window."""

from tests.support.proxy import Proxy
from tests.support.servers import ServerProcess
from tests.support.snake import deal
from tests.support.windows import desktop  # noqa: F401

SNAKE = "board.status['snakes'][0]"
STALL = "__import__('time').sleep(1)"


def test_a_classic_round_is_won_by_keys_through_a_slow_network(desktop):  # noqa: F811
    rules = {"step_on_key": True, "tick_ms": 2000, "target": 4, "wrap": True}
    flags = ["--step-on-key", "--tick-ms", 2000, "--target", 4, "--wrap", "--countdown", 0]
    ((x, y),) = deal("apple", **rules).status()["food"]
    with ServerProcess() as server, Proxy(server.port, delay_ms=100) as proxy:
        window = desktop.open(
            "host", "snake", "--server", proxy.url, "--seed", "apple", *flags, name="red"
        )
        window.click_widget("Start")
        window.wait("phase == 'playing' and app.board_rect()")
        assert window.ask("board.status['food']") == [[x, y]]
        while window.ask("phase") == "playing" and not window.ask("board.over"):
            head, n = window.ask(f"{SNAKE}['head'], {SNAKE}['n']")
            window.press("d" if head[1] == y else "Up")
            window.wait(f"board.over or {SNAKE}['n'] > {n}")
        assert window.wait("replica.result and replica.result.standings[0].outcome") == "won"


def test_alone_it_waits_for_a_key_and_for_a_window_that_has_stopped(desktop):  # noqa: F811
    window = desktop.open("play", "snake", "--tick-ms", 20, name="red")
    window.wait_text("Press an arrow key to start.")
    assert window.ask("board.status['tick']") == 0
    key = "pygame.Event(pygame.KEYDOWN, key=pygame.K_d, scancode=pygame.KSCAN_D, mod=0)"
    window.ask(f"(lambda pygame: app.scene.handle({key}))(__import__('pygame')), {STALL}")
    window.wait("board.status['waiting'] == 'crash'")
    window.wait("phase == 'paused' or 'Your snake has waited for you. Steer to go on.' in texts")
    assert window.ask(f"{SNAKE}['lives']") == 1


def test_alone_keys_steer_a_click_pauses_and_f2_restarts(desktop):  # noqa: F811
    window = desktop.open("play", "snake", "--wrap", "--width", 30, name="red")
    window.wait("phase == 'playing' and app.board_rect()")
    window.press("Up")
    window.wait("board.status['tick']")
    window.press("a")
    window.wait(f"{SNAKE}['dir'] == 'left'")

    window.click_cell(3, 3)
    window.wait("phase == 'paused'")
    window.press("p")
    window.wait("phase == 'playing'")
    window.press("F2")
    if window.wait("'again' if room.round == 2 else 'End this round?' in texts") != "again":
        window.click_widget("Restart")
    window.wait(f"room.round == 2 and phase == 'playing' and {SNAKE}['dir'] == 'right'")
