"""The window on the server of gridparty 0.1.0, whose rooms lack protocol 2's fields."""

from tests.compat.conftest import released  # noqa: F401


def test_a_race_and_a_co_op_round_are_set_up_and_played(screen, friends, released):  # noqa: F811
    with released.server() as old:
        guest = friends.join(screen.host(f"127.0.0.1:{old.port}", "2048", "race", grace=0))
        assert screen.app.link.joined.protocol == 1
        assert not any(map(screen.control, ("qr", "mode:versus", "teams:2", "Party cup")))
        screen.click("preset:Sprint")
        screen.until(lambda: screen.control("preset:Sprint").selected)
        screen.app.link.configure(settings={"layout": [[4, 4, 0], [0] * 3, [0] * 3], "size": 3})
        screen.start()
        screen.until(lambda: guest.replica.board)
        guest.act({"kind": "slide", "dir": "left"})
        screen.until("2/2")
        screen.app.link.finish()
        screen.until("Ended by the host")
        screen.click("Back to the room")
        for game in "snake", "minesweeper":
            screen.click("mode:coop")
            screen.click(f"game:{game}")
            screen.until(lambda game=game: (screen.room.game, screen.room.mode) == (game, "coop"))
            screen.start()
            screen.until("Lives")
            screen.app.link.finish()
            screen.until("The team")
            screen.click("Back to the room")
        assert screen.told == []
