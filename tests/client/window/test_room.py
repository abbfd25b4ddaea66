"""Finding a room, being in it and leaving it, against a real server."""

import socket

import pygame
import pytest
import zxingcpp
from PIL import Image

from gridparty.protocol.messages import Chat, Latency
from gridparty_client.launch import Launch
from gridparty_client.profile.i18n import tr
from gridparty_client.profile.preferences import Preferences
from gridparty_client.window.screens.room.invitation import things_to_check
from tests.support.proxy import Proxy
from tests.support.screen import Friends, Screen
from tests.support.servers import ServerProcess


def in_room(screen):
    screen.until(lambda: screen.control("address"))


def test_hosting_is_two_clicks_and_the_address_can_be_copied(screen, friends):
    screen.click("host:minesweeper")
    screen.click("Guests cannot get in?")
    screen.click("OK")
    screen.click("address")
    guest = friends.join(pygame.scrap.get_text())
    screen.until("guest joined")
    screen.click("Start")
    screen.until(lambda: guest.replica.room.phase == "countdown")


def test_a_server_lists_its_rooms_asks_for_a_password_and_is_remembered(screen, friends, server):
    host = friends.host(server.address, "snake", password="sesame")
    screen.fill("Address", f"  WS://{server.address}/ ")
    screen.click(f"room:{host.replica.code}")
    screen.until("needs a password")
    screen.fill("Password", "wrong")
    screen.until("not the room's password")
    screen.fill("Password", "sesame")
    in_room(screen)
    assert screen.replica.code == host.replica.code
    screen.press("escape", "escape")
    screen.until(lambda: len(host.replica.room.players) == 1)
    assert screen.control(server.address)


def test_a_server_that_wants_a_password_for_new_rooms_asks_for_it(screen):
    with ServerProcess("--create-password", "sesame") as guarded:
        screen.fill("Address", guarded.url)
        screen.click("Snake")
        screen.fill("Password", "sesame")
        in_room(screen)
        assert screen.room.game == "snake"


def test_wrong_addresses_say_what_to_check(screen, server):
    screen.fill("Address", "127.0.0.1:99999")
    screen.until("A port is a number")
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        screen.fill("Address", f"127.0.0.1:{unheard.getsockname()[1]}/ACDEF")
        screen.until("Check the address")
    screen.press("return")
    screen.fill("Address", f"{server.address}/ACDEF")
    screen.until("Not in the room")
    assert screen.says("code")


def test_everyone_sees_the_settings_change(screen, friends, server):
    guest = friends.join(screen.host(server.address, "minesweeper"))

    def seen(**wanted):
        screen.until(lambda: wanted.items() <= guest.replica.room.settings.items())

    seen(width=20, mines=60)  # The preset that is proposed to two.
    screen.click("More settings")
    screen.click("Expert")
    seen(width=30, mines=99, countdown=0)
    screen.until(lambda: screen.control("Expert").selected)
    screen.fill("Mines", "999")
    screen.until("at most 479 mines")
    screen.fill("Seed", " Party ")
    screen.until(lambda: guest.replica.room.next_seed == "party")
    screen.click("Close")
    screen.click("game:2048")
    seen(target=256, countdown=0)
    screen.click("mode:race")
    seen(target=512, grace=45, countdown=0)


def test_a_choice_that_the_game_would_refuse_is_not_offered(screen, server):
    screen.host(server.address, "minesweeper", "race")
    screen.click("More settings")
    offered = [c.key for c in screen.app.scene.ui.controls if c.key.startswith("show_boards")]
    assert offered == ["show_boards:none", "show_boards:spectators"]


def test_the_last_settings_come_back_without_freezing_the_defaults(screen, server):
    screen.host(server.address, "minesweeper")
    screen.click("Beginner")
    screen.until(lambda: screen.control("Beginner").selected)
    screen.start()
    assert screen.app.preferences.last_settings == {
        "minesweeper": {"width": 9, "height": 9, "mines": 10}
    }


def test_remembered_settings_that_no_longer_work_are_dropped(screen, server):
    screen.app.preferences.last_settings["snake"] = {"width": 1, "gone": True}
    screen.app.go.launch(Launch("host", game="snake", address=server.address))
    in_room(screen)
    assert screen.room.settings["width"] == 15


def test_the_host_runs_the_room(screen, friends, server):
    address = screen.host(server.address, "2048")
    pest, heir = friends.join(address, "pest"), friends.join(address, "heir")
    for control in "Add a bot", "Hard", "player:0", "colour:9", "player:1", "Remove from the room":
        screen.click(control)
    screen.until(lambda: pest.state == "closed")
    screen.until("pest was removed")
    assert [(p.colour, p.bot) for p in screen.room.players][::2] == [(9, False), (3, True)]
    for control in "Who can join", "Leave out of room lists", "Set a password":
        screen.click(control)
    screen.fill("Password", "sesame")
    screen.press("escape")
    screen.click("player:2")
    screen.click("Make host")
    screen.until("heir is now the host")
    assert (screen.room.locked, screen.room.unlisted) == (True, True)
    assert not screen.control("game:snake").enabled
    screen.click("ready")
    screen.until(lambda: heir.replica.room.players[0].ready)
    screen.click("Watch")
    screen.until(lambda: heir.replica.room.spectators == ["red"])
    screen.click("Take a seat")
    screen.until(lambda: screen.replica.me)
    heir.kick(seat=screen.replica.seat)
    screen.until("The host removed you")
    assert Preferences.load().seats == []


def test_names_and_chat_stay_text(screen, friends, server):
    guest = friends.join(screen.host(server.address, "snake"), "<b>x{name}")
    guest.chat("Start")
    screen.until("<b>x{name}: Start")
    screen.fill("chat", "\u200b\u200b")
    screen.until("cannot be blank")
    screen.fill("chat", "你好")
    screen.until(lambda: any(isinstance(m, Chat) and m.text == "你好" for m in guest.heard))


def test_a_lost_connection_shows_a_banner_and_loses_no_move(screen, server):
    with Proxy(server.port) as proxy:
        screen.host(proxy.url, "2048", layout=[[2, 2, 0], [0, 0, 0], [0, 0, 0]])
        screen.start()
        proxy.silence()
        screen.press("left")
        proxy.cut()
        screen.until("Connection lost")
        proxy.restore()
        screen.until(lambda: screen.replica.board and screen.replica.board.status["score"] == 4)
        assert not screen.says("Connection lost")


def test_a_closed_solo_game_is_continued_from_the_menu():
    with Screen() as screen:
        screen.click("play:2048")
        screen.until(lambda: screen.phase == "playing")
        screen.press("left", "up", "right", "down")
        screen.press("p")
        screen.until(lambda: screen.phase == "paused")
        cells = screen.replica.board.cells
    with Screen() as screen:
        screen.click("Continue")
        screen.click("Go on")
        screen.until(lambda: screen.phase == "playing")
        assert screen.replica.board.cells == cells
        screen.press("escape")
        screen.click("End the round")
        screen.until(lambda: screen.phase == "finished")
    assert Preferences.load().seats == []


def test_a_guest_rejoins_and_a_seat_that_is_gone_is_forgotten(server):
    with Screen() as screen, Friends(screen) as friends:
        host = friends.host(server.address, "2048", settings={"countdown": 0})
        screen.fill("Address", host.addresses[0])
        in_room(screen)
        [seat] = Preferences.load().seats  # A crash now would leave this.
        host.start()
        screen.until(lambda: screen.phase == "playing")
        screen.close()
        with Screen() as again:
            again.meanwhile = friends.poll
            again.click("Rejoin")
            again.until(lambda: again.app.board_rect())
            assert again.replica.seat == 1
            host.kick(seat=1)
            again.click("OK")
            again.app.preferences.remember_seat(seat)
            again.click("Rejoin")
            again.click("OK")
            assert not again.control("Rejoin")


@pytest.fixture
def closing(screen, friends):
    """A guest, whose host has been asked about closing the window."""
    screen.click("host:snake")
    in_room(screen)
    guest = friends.join(screen.control("address").label)
    screen.until("guest joined")
    for _ in range(2):
        screen.post(pygame.QUIT)
    screen.until("Others are still here")
    assert screen.app.running
    return guest


def test_a_host_can_change_their_mind_or_end_it_for_everyone(screen, closing):
    screen.click("Stay")
    assert screen.app.running
    assert not screen.says("Others are still here")
    screen.post(pygame.QUIT)
    screen.click("End the game for everyone")
    screen.until(lambda: closing.state == "closed")
    assert str(closing.error) == "The host ended the game."
    assert not screen.app.running


def test_a_computer_that_still_serves_says_so_and_can_be_returned_to_or_stopped(screen, closing):
    screen.click("Stay")
    for way in "Return", "Stop":
        screen.press("escape")
        screen.click("Leave, and let them play on")
        screen.until(lambda: closing.replica.is_host and len(closing.replica.room.players) == 1)
        screen.until(f"still serving room {closing.replica.code}")
        screen.click(way)
        screen.until(lambda: screen.control("ready") or screen.says("Others are still here"))
    screen.click("End the game for everyone")
    screen.until(lambda: closing.state == "closed" and not screen.says("still serving"))


def test_a_number_is_taken_as_typed_whichever_game_came_before(screen, server):
    screen.host(server.address, "snake")
    screen.setting("Width", "100")
    screen.until("“Width” must be at most 64.")
    screen.click("game:minesweeper")
    screen.until(lambda: screen.room.game == "minesweeper")
    screen.setting("Width", "255")
    screen.until(lambda: screen.room.settings["width"] != 16)
    assert screen.room.settings["width"] == 255


def test_a_refused_setting_is_named_as_in_the_form_until_the_round_starts(screen, server):
    screen.app.preferences.language = "zh_CN"
    screen.app.apply_preferences()
    screen.host(server.address, "snake", wrap=True)
    screen.setting("Milliseconds between steps", "5")
    screen.until(f"“{tr('Milliseconds between steps')}”至少为 20。")
    screen.start()
    assert not screen.app.notices.showing


def test_a_host_can_run_the_room_without_a_seat(screen, friends, server):
    guest = friends.join(screen.host(server.address, "2048"))
    screen.click("Watch")
    screen.until(lambda: screen.replica.seat is None)
    screen.start()
    screen.until(screen.app.board_rect)
    screen.press("p")
    screen.until(lambda: guest.replica.room.phase == "paused")


def test_a_guest_is_muted_removed_and_let_back_into_a_room_that_then_closes(
    screen, friends, server
):
    address = screen.host(server.address, "2048")
    friends.join(address, "pest").chat("first")
    screen.until("pest: first")
    for control in "player:1", "Mute their chat", "player:1", "Remove from the room":
        screen.click(control)
    screen.until("pest was removed")
    assert screen.says("pest was muted")
    assert friends.join(address, "pest").error.code == "removed"
    screen.click("Who can join")
    screen.click("Let back in")
    screen.until(lambda: not screen.room.removed)
    assert friends.join(address, "pest").state == "connected"
    screen.click("Closed to newcomers")
    screen.until(lambda: screen.room.closed)
    assert friends.join(address, "late").error.code == "room_closed"


def test_the_code_on_screen_is_the_link_and_the_link_can_be_pasted(screen, friends, server):
    link = screen.host(server.address, "snake")
    assert link == f"http://{server.address}/{screen.replica.code}"
    for _ in "in the lobby", "enlarged":
        surface = screen.app.display.surface
        picture = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
        assert [found.text for found in zxingcpp.read_barcodes(picture)] == [link]
        if screen.control("qr"):
            screen.click("qr")
    guest = friends.join(link)
    guest.chat("said before")
    screen.press("escape", "escape")
    screen.fill("Address", f" {link}\n")
    screen.until("guest: said before")


def test_the_lobby_shows_what_matters_without_scrolling(screen, server):
    screen.host(server.address, "minesweeper", "race")
    for name in "game:2048", "mode:versus", "preset:Intermediate", "Rounds", "teams:4", "Start":
        assert screen.control(name).region is None
    assert not screen.control("Width")


def test_a_picked_preset_stays_when_more_join(screen, friends, server):
    address = screen.host(server.address, "minesweeper")
    screen.click("preset:Beginner")
    friends.join(address).chat("here")
    screen.until("guest: here")
    screen.start()
    assert screen.replica.board.width == 9


def test_a_handicap_is_seen_by_all_and_gives_its_hints(screen, friends, server):
    host = friends.host(server.address, "2048", mode="race", settings={"countdown": 0})
    screen.fill("Address", host.addresses[0])
    in_room(screen)
    host.set_handicap(1, {"hints": 1})
    screen.until(lambda: screen.control("player:1").tip == "Hints 1")
    host.hand_over(1)
    for control in "player:0", "Extra charges:plus", "Close":
        screen.click(control)
    screen.until(lambda: host.replica.me.handicap)
    assert host.replica.me.handicap.lives == 1
    screen.start()
    screen.click("Hint")
    screen.until(lambda: screen.app.scene.context.hint and not screen.control("Hint"))


def test_only_a_bad_ping_is_shown(screen, server):
    screen.host(server.address, "2048")
    for ping_ms, shown in (40, False), (400, True):
        screen.app.link._events.append(Latency(seat=0, ping_ms=ping_ms))
        screen.turn()
        assert screen.says(f"{ping_ms} ms") == shown


def test_a_busy_clipboard_is_a_notice_and_the_room_stays(screen, server, monkeypatch):
    def busy(*_):
        raise pygame.error("Couldn't open clipboard")

    screen.host(server.address, "2048")
    monkeypatch.setattr(pygame.scrap, "put_text", busy)
    monkeypatch.setattr(pygame.scrap, "get_text", busy)
    screen.click("address")
    assert screen.says("Another program is using the clipboard")
    screen.app.clear_notices()
    screen.click("chat")
    screen.press("v", mod=pygame.KMOD_LCTRL)
    assert screen.says("Another program is using the clipboard")
    screen.start()


@pytest.mark.parametrize(
    ("platform", "words"),
    [("win32", "Windows Security"), ("darwin", "Local Network"), ("linux", "ufw")],
)
def test_the_advice_on_guests_is_for_this_system(platform, words):
    assert words in things_to_check(platform, links=1)
    assert "several addresses" not in things_to_check(platform, links=1)
    assert "several addresses" in things_to_check(platform, links=2)
