"""A player's key goes to the server that gave it, and to no other."""

from gridparty_client.connection.sources import key_for
from gridparty_client.profile import keys
from gridparty_client.sdk import http
from gridparty_client.sdk.address import Address, Endpoint
from tests.support.servers import running_server


async def test_a_key_is_not_shown_to_another_server_at_its_address():
    async with running_server() as server:
        place = Endpoint("127.0.0.1", server.port)
        keys.remember(keys.Key(str(place), "an earlier server", "old", "a"))
        assert await key_for(place, None) is None
        keys.remember(own := keys.Key(str(place), server.services.store.server_id, "new", "b"))
        assert await key_for(place, None) == own


async def test_a_request_with_a_key_is_not_raced_among_addresses(monkeypatch):
    tried, race = [], http.race
    monkeypatch.setattr(http, "race", lambda places, go: tried.append(places) or race(places, go))
    async with running_server() as first, running_server() as second:
        places = tuple(Endpoint("127.0.0.1", server.port) for server in (first, second))
        answered, _ = await http.fetch(Address(places), "/rooms", key="secret")
    assert tried == [places, (answered,)]
