"""The replay viewer and the records screen, in the real app."""

from pathlib import Path

import pytest

from gridparty.games import GAMES
from gridparty.replay import Playback
from gridparty_client.profile import i18n
from gridparty_client.profile.i18n import tr
from gridparty_client.window.screens.replay import ReplayScene, clock
from tests.support.replays import edited, file_of, random_round
from tests.support.screen import Screen

REPLAYS = Path(__file__).parents[1] / "fixtures" / "replays"


@pytest.fixture(params=i18n.LANGUAGES)
def screen(request, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    with Screen(language=request.param) as screen:
        yield screen
    i18n.set_language("en")


def watch(screen, source):
    screen.app.push(scene := ReplayScene(screen.app, source))
    screen.until(lambda: screen.says(tr("Verified")) and not scene.player.preparing)
    return scene.player


def shown(player):
    return {number: view.board for number, view in player.boards.views.items()}


def boards_at(player, position):
    playback = Playback(player.replay)
    playback.seek(position)
    return playback.boards


@pytest.mark.parametrize("game", GAMES)
def test_the_viewer_pauses_steps_seeks_and_plays_to_the_end(screen, game):
    player = watch(screen, REPLAYS / f"{game}-v1.json")
    playback = player.playback
    screen.press("space", "home")
    assert (player.playing, playback.position, len(shown(player))) == (False, 0, 2)
    start = shown(player)[0].cells[:], shown(player)[1].cells[:]
    screen.press("right", "right", "right")
    assert (shown(player)[0].cells, shown(player)[1].cells) != start
    ahead = playback.position
    screen.click(tr("Step back"))
    assert 0 < playback.position < ahead

    screen.click(tr("Seek"))
    assert player.clock_ms == pytest.approx(playback.duration_ms / 2, rel=0.02)
    assert shown(player) == boards_at(player, playback.position_at(player.clock_ms))
    screen.click("board:1")
    assert player.boards.main.number == 1
    screen.click(tr("Side by side"))
    assert player.boards.main is None

    screen.press("up", "up", "up", "up", "space")
    assert screen.says("16×")
    screen.until(lambda: playback.finished)
    assert shown(player) == boards_at(player, len(player.replay.events))
    assert not player.playing
    assert screen.says(clock(player.replay.standings[0].time_ms, 2))
    screen.press("f1", "escape", "escape")
    assert screen.app.scene is screen.app.menu


def test_sixteen_racers_fit(screen):
    player = watch(screen, file_of(random_round("2048", "race", 1, players=16)))
    screen.press("5", "return")
    assert (len(shown(player)), player.boards.featured) == (16, 0)


def test_a_bad_replay_is_explained(screen):
    screen.app.push(ReplayScene(screen.app, b"{}"))
    screen.until(tr("The file is not a gridparty replay."))
    file = (REPLAYS / "2048-v1.json").read_bytes()
    screen.app.push(ReplayScene(screen.app, edited(file, lambda d: d["standings"].reverse())))
    screen.until(tr("Does not hold"))
    assert screen.says(tr("The replay's result lists the players in the wrong order."))
    impossible = edited(file, lambda d: d["events"].insert(-1, [d["events"][-1][0], "tick"]))
    screen.app.push(scene := ReplayScene(screen.app, impossible))
    screen.until(lambda: scene.failure)
    assert screen.says("tick")
