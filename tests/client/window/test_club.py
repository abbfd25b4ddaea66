"""The club's screens, in the real app, on a real server."""

import asyncio
import json
import socket

import pytest

from gridparty_client.profile import folders, keys
from gridparty_client.window.screens.club import PersonScene
from tests.support.club import Person
from tests.support.screen import Screen
from tests.support.servers import ServerProcess, get


@pytest.fixture
def club():
    """A server on which the window's player has a past, and a rival."""

    async def play(server):
        red, rival = Person(server, "red"), Person(server, "<b>高")
        for points in (8, 60):
            await red.solo(points)
        await rival.solo(200)
        await red.beat(rival)
        server_id = (await get(server, "/games"))[1]["server_id"]
        keys.remember(keys.Key(server.address, server_id, red.key, red.id))
        return red, rival

    with ServerProcess("--rate-limit", 0) as server:
        server.address = f"127.0.0.1:{server.port}"
        server.red, server.rival = asyncio.run(play(server))
        yield server


def test_records_ladder_and_pages_lead_to_each_other_and_to_a_ghost(club):
    with Screen(language="zh_CN") as screen:
        screen.app.go.club(club.address)
        screen.until(lambda: screen.control("record:2"))
        assert [screen.control(f"record:{n}").label for n in (1, 2)] == ["<b>高", "red"]
        assert not screen.control("record:3")
        screen.click("tab:ladder")
        screen.click(f"person:{club.rival.id}")
        assert isinstance(screen.app.scene, PersonScene)
        screen.click("part:rivals")
        screen.until("0 – 1 – 0")
        screen.click("part:history")
        screen.click("past:1")
        screen.click("Watch the replay")
        screen.until("Verified")
        screen.press("escape")
        screen.click("past:1")
        screen.click("Race this run")
        screen.until(lambda: screen.room and any(player.ghost for player in screen.room.players))


def test_rename_download_link_and_erase(club, screen):
    screen.app.go.club(club.address)
    screen.click("tab:me")
    screen.click("Rename")
    screen.type("crimson")
    screen.press("return")
    screen.until("You are crimson here.")
    screen.click("Save my data")
    screen.until("Saved as")
    [saved] = (folders.data_dir() / "downloads").iterdir()
    assert json.loads(saved.read_bytes())["name"] == screen.app.preferences.name == "crimson"
    screen.click("Link a device")
    screen.click("Show a code")
    screen.until("Whoever")
    code = screen.app.scene.code.code
    assert asyncio.run(club.rival.read("/devices", "POST", code=code))["player_id"] == club.red.id
    screen.press("escape")
    screen.click("Erase me")
    screen.click("Erase everything")
    screen.until("Play a round here")
    assert keys.keys_at(club.address) == []
    screen.click("Enter another device's code")
    screen.type(asyncio.run(club.rival.read("/me/code", "POST"))["code"].lower())
    screen.press("return")
    screen.until("You are <b>高 here.")
    assert keys.keys_at(club.address)[0].player_id == club.rival.id


def test_the_daily_board_on_this_computer(screen):
    screen.click("Daily board")
    screen.click("game:2048")
    screen.click("Play today's board")
    screen.until(lambda: screen.phase == "playing")
    screen.app.link.finish()
    screen.until(lambda: screen.replica.result)
    screen.app.go.club(daily=True)
    screen.click("game:2048")
    screen.click("Copy a line to share")
    assert screen.says("1 of 1")
    assert not screen.control("Play today's board")
    screen.click("See the round")
    screen.until("The replay opens when the day ends.")
    assert screen.control("Review")
    assert not screen.control("Race this run")


def test_a_server_that_is_down_is_explained(screen):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        screen.app.go.club(address)
        screen.until(lambda: screen.control("Try again"))
        assert address in str(screen.app.scene.pane.job.error)
