"""The club's pages on a phone."""

import json
from pathlib import Path

from tests.support.browsers import in_browser
from tests.support.club import Person

pytestmark = in_browser


async def link(phone, person):
    """As by scanning the QR code on that person's other device."""
    code = (await person.read("/me/code", "POST"))["code"]
    await phone.open(f"/devices#{code}")
    await phone.press("OK")
    await phone.see(f"You are {person.name} here.")
    assert code not in phone.page.url


async def test_pages_lead_to_each_other_and_to_a_ghost(site):
    red, rival = Person(site.server, "red"), Person(site.server, "<b>高")
    for person, points in ((red, 8), (red, 40), (rival, 150)):
        await person.solo(points)
    await red.beat(rival)
    phone = await site.phone()
    await link(phone, red)
    await phone.see("The last 2 rounds")
    assert await phone.flaws() == []
    await phone.press("Records")
    await phone.see("<b>高")
    await phone.see(f"#{rival.id[:4]}")
    assert await phone.flaws() == []
    await phone.press("Ladder")
    await phone.use(phone.page.locator(f"[href*='{rival.id}']"))
    await phone.press("Rivals")
    await phone.see("0 – 1 – 0")
    await phone.press("History")
    await phone.use(phone.page.locator(".line", has_text="Solo"))
    await phone.see("Copy a challenge link")
    assert await phone.flaws() == []
    await phone.press("Race this run")
    await phone.press("Race it")
    await phone.wait("room.players.some((player) => player.ghost)")


async def test_the_daily_table_rename_download_and_erase(site):
    red = Person(site.server, "red")
    await red.solo()
    phone = await site.phone()
    await link(phone, red)
    await phone.press("Daily board")
    await phone.press("Play today's board")
    await phone.wait("room.phase === 'playing'")
    await phone.ask("session.send({type: 'finish'})")
    await phone.wait("replica.result")
    await phone.open("/daily?game=2048")
    await phone.see("1 of 1")
    await phone.see("Copy a line to share")
    assert await phone.flaws() == []
    await phone.press("My page")
    await phone.press("Rename")
    await phone.page.locator("dialog input").fill("crimson")
    await phone.press("OK")
    await phone.see(f"crimson #{red.id[:4]}")
    async with phone.page.expect_download() as download:
        await phone.press("Save my data")
    data = json.loads(Path(await (await download.value).path()).read_bytes())
    assert (data["name"], len(data["rounds"]), data["devices"]) == ("crimson", 2, 2)
    await phone.press("Erase me")
    await phone.press("Erase everything")
    await phone.see("There is no signing up.")
    assert (await red.ask("/me")).status_code == 401
