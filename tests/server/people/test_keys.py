"""Who someone is to a server."""

import time

from gridparty.protocol import Close
from gridparty_server import admin
from gridparty_server.ops.limits import Rate
from gridparty_server.people import keys, service
from gridparty_server.people.upkeep import Upkeep
from tests.support.club import Person, everything
from tests.support.wire import Wire


async def test_a_key_is_a_person_and_a_name_is_not(club, red):
    await red.solo()
    first = red.key, red.id
    await red.solo()
    assert (red.key, red.id) == first
    namesake = Person(club, red.name, key="made-up")
    await namesake.create()
    assert namesake.key not in ("made-up", red.key)
    assert (await namesake.read("/me"))["rounds"] == []
    assert len((await red.read("/me"))["rounds"]) == 2
    assert red.key.encode() not in await everything(club.services.store)
    assert (await Person(club, "", "wrong").ask("/me")).status_code == 401
    assert (await red.ask("/players/0000")).status_code == 404


async def test_a_name_follows_the_last_hello_until_it_is_chosen(red):
    await red.solo()
    red.name = "Crimson"
    await red.create()
    assert (await red.read("/me"))["name"] == "Crimson"
    assert (await red.ask("/me/name", "POST", name="a\nb")).status_code == 400
    await red.read("/me/name", "POST", name=" <b>=1 ")
    await red.create()
    [table] = (await red.read("/leaderboard?protocol=2"))["tables"]
    assert table["records"][0]["names"] == [(await red.read("/me"))["name"]] == ["<b>=1"]


async def test_a_code_links_one_device_for_a_while(club, red, monkeypatch):
    await red.solo()
    phone = Person(club, "phone")
    made = await red.read("/me/code", "POST")
    assert made["link"].endswith(f"/devices#{made['code']}")
    typed = f" {made['code'][:4]}-{made['code'][4:]} ".lower()
    phone.key = (await phone.read("/devices", "POST", code=typed))["player_key"]
    await phone.solo()
    assert (phone.id, len((await red.read("/me"))["rounds"])) == (red.id, 2)
    assert phone.key != red.key
    assert (await phone.ask("/devices", "POST", code=made["code"])).json()["code"] == "bad_token"
    monkeypatch.setattr(keys, "LINK_CODE_LIFE_S", -1)
    stale = (await red.read("/me/code", "POST"))["link"]
    assert (await phone.ask("/devices", "POST", code=stale)).json()["code"] == "bad_token"
    monkeypatch.setattr(keys, "MAX_DEVICES", 2)
    assert (await red.ask("/me/code", "POST")).status_code == 400


async def test_a_class_gets_keys_but_a_flood_does_not(server, monkeypatch):
    people = server.services.people
    assert len({(await people.admit(None, "pupil", "school")).id for _ in range(128)}) == 128
    monkeypatch.setattr(service, "NEW_KEYS", Rate(0, 1))
    known = Person(server, "red")
    await known.create()
    assert await Person(server, "blue").refused() == "rate_limited"
    await known.create()


async def test_link_codes_cannot_be_guessed_at_length(server):
    guesser = Person(server, "guesser")
    answers = [(await guesser.ask("/devices", "POST", code="A" * 8)).json() for _ in range(25)]
    assert (answers[0]["code"], answers[-1]["code"]) == ("bad_token", "rate_limited")


async def test_only_keys_that_never_finished_a_round_expire(club, red, blue):
    await red.solo()
    await blue.create()
    store = club.services.store
    await keys.expire(store, time.time() + keys.UNUSED_KEY_LIFE_S - 60)
    await blue.read("/me")
    await keys.expire(store, time.time() + keys.UNUSED_KEY_LIFE_S + 60)
    assert [(await each.ask("/me")).status_code for each in (red, blue)] == [200, 401]
    assert len(await store.read("SELECT * FROM keys")) == 1


async def test_the_operator_sees_who_is_on_and_bans(club, red, blue, capsys):
    config, services = club.services.config, club.services
    await red.solo()
    await red.beat(blue)
    playing, away = await red.create(), await red.create()
    await away.close()
    await admin.run(config, "who", "")
    assert f"{red.id}  {playing.code}  player     'Red player'" in capsys.readouterr().out
    await admin.run(config, "ban", f" #{red.id[:9].upper()} ")
    await Upkeep(services.people, services.rooms).step()
    assert await playing.closed() == Close.KICKED
    assert await red.refused() == "removed"
    back = await Wire.open(club.url, f"/rooms/{away.code}")
    assert await back.refusal("resume", protocol=2, token=away.token) in ("removed", "bad_token")
    assert (await red.ask("/me/name", "POST", name="rude")).status_code != 200
    assert [row["name"] for row in (await blue.read("/ladder?game=2048"))["rows"]] == [blue.name]
    assert (await blue.read("/leaderboard"))["tables"] == []
    await admin.run(config, "people", "")
    assert "banned  'Red player'" in capsys.readouterr().out
    await admin.run(config, "unban", red.id)
    await red.create()
    assert (await blue.read("/ladder?game=2048"))["total"] == 2


async def test_a_ban_outlasts_an_unused_key(club, red):
    await red.create()
    await keys.set_banned(club.services.store, red.id, True)
    await keys.expire(club.services.store, time.time() + keys.UNUSED_KEY_LIFE_S + 60)
    assert await red.refused() == "removed"
