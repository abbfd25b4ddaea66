from pathlib import Path

from tests.support.windows import desktop  # noqa: F401

REPLAY = Path(__file__).parents[1] / "fixtures" / "replays" / "minesweeper-v1.json"


def test_a_replay_is_watched_by_real_keys_and_clicks(desktop):  # noqa: F811
    window = desktop.open("replay", REPLAY)
    window.wait_text("Verified")
    window.press("End")
    assert window.wait_text("First: ").startswith("First: red, in 0:04")
    window.click_widget("board:1")
    window.click_widget("Faster")
    window.press("Home")
    window.wait("app.scene.player.playback.position == 0")
    assert window.ask("[app.scene.player.boards.featured, app.scene.player.speed]") == [1, 2]
    window.press("space")
    window.wait_text("First: ")
