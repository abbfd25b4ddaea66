"""The big screen at 1920x1080. Each test leaves its screenshots in its `tmp_path`."""

import zxingcpp
from PIL import Image

from tests.support.browsers import in_browser
from tests.support.club import finish, win
from tests.support.crowd import NAMES, begin_cup, crowd, play_round

pytestmark = in_browser

SMALLEST_TYPE = 22
UNREADABLE = f"""[...document.querySelectorAll(".line .grow, .podium b, h1, h2")].filter((it) => {{
  const {{ left, top, right, bottom }} = it.getBoundingClientRect();
  const off = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  const cut = it.matches(".grow") && it.scrollWidth > it.clientWidth;
  return off || cut || parseFloat(getComputedStyle(it).fontSize) < {SMALLEST_TYPE};
}}).map((it) => it.textContent)"""
BOARDS = "document.querySelectorAll('.leader .view').length"
LEADER = "document.querySelector('.line .grow').textContent"


async def open_screen(site, code):
    screen = await site.phone("screen")
    await screen.open(f"/{code}/screen")
    return screen


async def shows(screen, path, *texts):
    """All of `texts`, with every name large, whole and on the screen."""
    await screen.wait("values.every((text) => document.body.innerText.includes(text))", texts)
    await screen.page.screenshot(path=path)
    assert await screen.ask(UNREADABLE) == []


async def test_two_players_from_the_lobby_to_the_podium(site, tmp_path):
    async with crowd(site.url, 2, "2048", password="open") as wires:
        screen = await open_screen(site, wires[0].code)
        await screen.page.get_by_label("Password").last.fill("open")
        await screen.page.keyboard.press("Enter")
        await screen.wait("document.querySelector('.invitation img')?.naturalWidth")
        await shows(screen, tmp_path / "lobby.png", "Scan to play", *NAMES[:2])
        (code,) = zxingcpp.read_barcodes(Image.open(tmp_path / "lobby.png"))
        assert code.text == f"{screen.home}/{wires[0].code}"

        await begin_cup(wires[0], "points", 2)
        await play_round(wires)
        await shows(screen, tmp_path / "table.png", "Ended by the host", "Next: 2048")
        await wires[0].start()
        await screen.wait(f"{BOARDS} === 2")
        await shows(screen, tmp_path / "race.png", "Round 2 of 2")
        await wires[0].send("finish")
        await shows(screen, tmp_path / "podium.png", f"{NAMES[0]} wins the cup!")
        assert not await screen.flaws()


async def test_the_winner_of_a_round_is_named(site, tmp_path):
    async with crowd(site.url, 2, "2048", target=16) as (host, _):
        screen = await open_screen(site, host.code)
        await host.start()
        await win(host)
        await finish(host)
        await shows(screen, tmp_path / "won.png", f"{NAMES[0]} wins")


async def test_sixty_four_players_are_all_named_and_the_leader_is_shown_live(site, tmp_path):
    async with crowd(site.url, 64, "2048") as wires:
        host, last = wires[0], wires[-1]
        screen = await open_screen(site, host.code)
        await shows(screen, tmp_path / "lobby.png", *NAMES)

        await begin_cup(host, "knockout", 1)
        await host.start(last)
        await last.until(lambda: last.replica.board)
        while not last.replica.board.status["score"]:
            for way in ("left", "down", "right", "up"):
                await last.act({"kind": "slide", "dir": way})
        await screen.wait(f"{LEADER} === values && {BOARDS} === 4", NAMES[-1])
        await screen.wait(
            "document.querySelector('.leaders').innerText.includes(values)", NAMES[-1]
        )
        await shows(screen, tmp_path / "race.png", *NAMES)
        await host.send("finish")
        await shows(screen, tmp_path / "bracket.png", "Next: 2048", NAMES[-1])


async def test_a_minesweeper_race_shows_progress_and_no_board(site, tmp_path):
    async with crowd(site.url, 2, "minesweeper", show_boards="spectators") as wires:
        screen = await open_screen(site, wires[0].code)
        await screen.see("Scan to play")
        await wires[0].start()
        await screen.wait("document.querySelector('.line .rank')")
        await shows(screen, tmp_path / "race.png", *NAMES[:2])
        assert not await screen.page.locator("canvas").count()
