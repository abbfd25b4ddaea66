from gridparty_server.commit import outbox
from gridparty_server.transport.websocket import WebSocket
from tests.support.party import LAYOUT
from tests.support.servers import running_server
from tests.support.wire import Wire


async def test_a_spectator_adds_one_write_and_no_encoding(monkeypatch):
    encode, write, encoded, written = outbox.encode, WebSocket.write, [], []
    monkeypatch.setattr(outbox, "encode", lambda m: encoded.append(m.type) or encode(m))
    monkeypatch.setattr(WebSocket, "write", lambda s, data: written.append(data) or write(s, data))
    async with running_server() as server:
        host = await Wire.create(server.url, layout=LAYOUT)
        spectators = [await host.guest(spectate=True) for _ in range(5)]
        await host.start(*spectators)
        await host.act({"kind": "mark", "x": 1, "y": 1, "mark": "flag"})
        assert encoded.count("diff") == 1
        assert sum(b'"type":"diff"' in data for data in written) == 6


async def test_a_snapshot_is_encoded_once_for_all_who_ask_at_one_version(server, monkeypatch):
    host = await Wire.create(server.url, layout=LAYOUT)
    await host.start()
    await host.act({"kind": "mark", "x": 1, "y": 1, "mark": "flag"})
    encode, encoded = outbox.encode, []
    monkeypatch.setattr(outbox, "encode", lambda m: encoded.append(m.type) or encode(m))
    spectators = [await host.guest(spectate=True) for _ in range(3)]
    assert encoded.count("snapshot") == 1
    assert all(each.replica.boards == host.replica.boards for each in spectators)
