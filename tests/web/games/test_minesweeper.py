"""Minesweeper in a browser, by real touches, clicks and keys."""

import asyncio

import pytest

from gridparty.games.minesweeper import cells, comeback, new_board, versus
from gridparty.games.minesweeper.board import FLAG_GUARD_MS
from gridparty.games.minesweeper.cells import COVERED, FLAG
from tests.support.browsers import in_browser

pytestmark = in_browser
LAYOUT = ["*.....", "......", "....*.", "*...**"]
SETTLED = "!view.moves.guesses.size && !view.controls.press"


@pytest.fixture(autouse=True)
def _no_wait_runs_out(monkeypatch):
    for module, name in (comeback, "WAIT_MS"), (versus, "FREEZE_MS"), (new_board, "IDLE_MS"):
        monkeypatch.setattr(module, name, 600_000)


async def playing(site, size="phone", mode="coop", **settings):
    phone = await site.phone(size)
    sized = settings if "width" in settings else {"layout": LAYOUT} | settings
    await phone.play("minesweeper", mode, **sized)
    await record(phone)
    return phone


async def record(phone):
    await phone.wait("view.width")
    await phone.ask(
        """((context, act) => { window.sent = [];
        context.act = (move) => sent.push([move.mark ?? move.kind, move.x, move.y]) && act(move);
        })(view.context, view.context.act.bind(view.context))"""
    )


async def sent(phone):
    await phone.wait(SETTLED)
    return [tuple(move) for move in await phone.ask("sent")]


async def at(phone, x, y):
    left, top, _, _ = await phone.board_box()
    across, down = await phone.ask("view.camera.pixelAt(values)", [x + 0.5, y + 0.5])
    return left + across, top + down


async def hold(phone, x, y):
    await phone.touch("Start", await at(phone, x, y))
    await phone.wait("!view.controls.press")
    await phone.touch("End")


async def gesture(phone, *steps):
    """Sent in one go, so that a busy machine makes no long press of it."""
    await asyncio.gather(*(phone.touch(*step) for step in steps))


async def shows(phone, x, y, value):
    await phone.wait(f"view.board.cells[{y} * view.board.width + {x}] === {value}")


async def pixel(phone, x, y, right=0, down=0):
    """The canvas's colour, so far from a cell's middle."""
    await phone.frame()
    return await phone.ask(
        """((x, y) => [...view.pen.getImageData(x + values[2], y + values[3], 1, 1).data])(
        ...view.camera.pixelAt([values[0] + 0.5, values[1] + 0.5]))""",
        [x, y, right, down],
    )


async def test_a_tap_digs_a_long_press_flags_and_a_tap_on_a_number_chords(site):
    phone = await playing(site)
    await phone.tap(await at(phone, 1, 1))
    await hold(phone, 0, 0)
    await phone.tap(await at(phone, 1, 1))
    assert await sent(phone) == [("reveal", 1, 1), ("flag", 0, 0), ("chord", 1, 1)]
    await shows(phone, 5, 0, 0)
    assert await phone.flaws() == []

    names = ["COVERED", "FLAG", "QUESTION", "MINE", "EXPLODED", "WRONG_FLAG", "SWEPT"]
    known = await phone.ask("{...await load('games/minesweeper/cells.js')}")
    assert [known[name] for name in names] == [getattr(cells, name) for name in names]
    assert (
        await phone.ask("(await load('games/minesweeper/prediction.js')).GUARD_MS") == FLAG_GUARD_MS
    )


async def test_a_long_press_shows_itself_coming_and_is_one_flag_with_a_menu_event_too(site):
    phone = await playing(site)
    await phone.page.clock.install()
    await phone.page.clock.pause_at(await phone.ask("Date.now() / 1000 + 1"))
    ring = "[...view.pen.getImageData(...((x, y) => [x + 2, y - 42])(...values), 1, 1).data]"
    middle = await phone.ask("view.camera.pixelAt([2.5, 2.5])")
    left, top, _, _ = await phone.board_box()
    plain = await phone.ask(ring, middle)
    await phone.touch("Start", (left + middle[0], top + middle[1]))
    await phone.ask("view.controls.press.at = performance.now()")
    await phone.page.clock.run_for(250)
    assert await phone.ask(ring, middle) == [0xF0, 0x3E, 0x4C, 255] != plain
    assert await phone.ask("sent") == []
    menu = "new MouseEvent('contextmenu', {bubbles: true, cancelable: true})"
    assert not await phone.ask(f"view.reader.grid.dispatchEvent({menu})")
    await phone.page.clock.run_for(500)
    await phone.page.clock.resume()
    await phone.touch("End")
    assert await sent(phone) == [("flag", 2, 2)]
    assert await phone.ask("String(getSelection())") == ""


async def test_the_switch_shows_what_a_tap_does_and_two_quick_taps_are_two(site):
    phone = await playing(site)

    def picture(name):
        return phone.page.get_by_role("button", name=name, exact=True).locator("path")

    spade = await picture("Dig").get_attribute("d")
    await phone.press("Dig")
    assert await picture("Flag").get_attribute("d") != spade
    place = await at(phone, 0, 0)
    await phone.tap(place)
    await phone.tap(place)
    await hold(phone, 1, 1)
    assert await sent(phone) == [("flag", 0, 0), ("none", 0, 0), ("reveal", 1, 1)]
    assert await phone.ask("visualViewport.scale") == 1


@pytest.mark.parametrize(("width", "height", "size"), [(30, 16, "sideways"), (255, 255, "phone")])
async def test_a_large_board_is_comfortable_and_no_pan_or_pinch_reveals(site, width, height, size):
    phone = await playing(site, size, width=width, height=height, mines=99, no_guess=False)
    left, top, across, down = await phone.board_box()
    x, y = left + across / 2, top + down / 2
    cell, corner = await phone.ask("[view.camera.cell, view.camera.x]")
    assert cell >= 32
    await gesture(phone, ("Start", (x, y)), ("Move", (x - 20, y)), ("Move", (x - 60, y)), ("End",))
    await phone.wait(f"Math.abs(view.camera.x - {corner - 60}) <= 1")
    await gesture(
        phone,
        ("Start", (x - 30, y)),
        ("Start", (x - 30, y), (x + 30, y)),
        ("Move", (x - 60, y), (x + 60, y)),
        ("End", (x - 60, y)),
        ("End",),
    )
    await phone.wait(f"view.camera.cell > {1.9 * cell}")
    await gesture(phone, ("Start", (x, y)), ("Cancel",))
    await phone.press("Whole board")
    await phone.wait("view.camera.cell < 20")
    await (phone.tap((x, y)) if width == 255 else phone.press("Zoom in"))  # Too small to aim at.
    await phone.wait("view.camera.cell >= 32")
    assert await sent(phone) == []
    assert await phone.ask("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]
    await phone.tap(await at(phone, width // 2, height // 2))
    await shows(phone, width // 2, height // 2, 0)


async def test_mouse_and_keys_play_as_in_the_window_and_idle_clicks_count(site):
    phone = await playing(site, "desktop")
    mouse, keys = phone.page.mouse, phone.page.keyboard
    await mouse.click(*await at(phone, 1, 1))
    await shows(phone, 1, 1, 1)
    await mouse.click(*await at(phone, 1, 1), button="right")
    await mouse.click(*await at(phone, 0, 0), button="right")
    await mouse.move(*await at(phone, 1, 1))
    for step in mouse.down, mouse.up:
        await step(button="right")
        await step(button="left")
    await shows(phone, 5, 0, 0)
    for key in "ArrowDown", "ArrowDown", "a", "f", "d", "Space":
        await keys.press(key)
    assert await sent(phone) == [
        *[("reveal", 1, 1), ("none", 1, 1), ("flag", 0, 0), ("chord", 1, 1)],
        *[("flag", 0, 3), ("chord", 1, 3)],
    ]


async def test_a_screen_reader_finds_the_marked_start_and_plays(site):
    phone = await playing(site, "desktop", width=40, height=40, mines=300, covered=True)
    grid = phone.page.get_by_role("grid")
    chosen = phone.page.locator(f"#{await grid.get_attribute('aria-activedescendant')}")
    assert (await chosen.get_attribute("aria-label")).startswith("start here, row")
    await chosen.dispatch_event("click")
    await phone.wait("/\\d+ cells opened/.test(document.body.textContent)")
    assert (await chosen.get_attribute("aria-label")).startswith("empty, row")
    for key in ["Shift+ArrowRight", "Shift+ArrowDown"] * 8:
        await phone.page.keyboard.press(key)
    await phone.frame()
    last = phone.page.locator(f"#{await grid.get_attribute('aria-activedescendant')}")
    assert (await last.get_attribute("aria-label")).endswith("row 40, column 40")


async def test_teammates_see_cursors_pings_and_hints_and_bring_each_other_back(site):
    host, guest = await site.phone(), await site.phone()
    rows = ["******", "......", "******", "......"]
    code = await host.play("minesweeper", start=False, layout=rows, lives=1, comeback=True)
    await guest.join(code, "Blue")
    await host.start()
    await record(guest)
    plain = await pixel(host, 0, 0, 6, 6)
    await guest.tap(await at(guest, 0, 0))
    await host.see("4 safe moves bring Blue back")
    await guest.see("4 safe moves by your team bring you back sooner")
    await guest.tap(await at(guest, 5, 3))
    assert await sent(guest) == [("reveal", 0, 0)]
    assert await pixel(host, 0, 0, 6, 6) != plain
    for x in range(4):
        await host.tap(await at(host, x, 1))
    await guest.wait("view.canMove")
    await hold(guest, 0, 1)
    await host.wait("document.body.textContent.includes('Blue: look here')")
    await guest.press("Hint")
    await host.wait("view.advising")


async def test_claim_and_flags_are_played_by_touch(site):
    host, guest = await site.phone(), await site.phone()
    code = await host.play("minesweeper", "versus", start=False, layout=LAYOUT)
    await guest.join(code, "Blue")
    await host.start()
    await record(guest)
    await hold(guest, 0, 0)
    await shows(host, 0, 0, FLAG)
    await hold(guest, 0, 0)
    await hold(guest, 1, 1)
    await guest.see("Frozen")
    assert await sent(guest) == [("flag", 0, 0), ("flag", 1, 1)]
    assert await host.ask("view.board.status.owners") == {"0": 1}

    host, guest = await site.phone(), await site.phone()
    code = await host.play("minesweeper", "versus", start=False, layout=LAYOUT, style="flags")
    await guest.join(code, "Blue")
    await host.start()
    first, second = (guest, host) if await host.ask("view.board.status.turn") else (host, guest)
    await first.see("Your turn")
    await second.tap(await at(second, 4, 2))
    await first.tap(await at(first, 0, 0))
    await first.tap(await at(first, 1, 1))
    await second.see("Your turn")
    await shows(second, 4, 2, COVERED)
