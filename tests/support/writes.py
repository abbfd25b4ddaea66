"""Small values for tests that talk to a store directly."""

from gridparty.protocol.pages import RoomListing
from gridparty_server.stores.base import Entry, FinishedRound, Run, Summary, Write

DAY_S = 86_400


def summary(code, *, public=True, in_use=True, host_name="host"):
    listing = RoomListing(
        code=code, game="snake", mode="coop", phase="lobby", players=1, host_name=host_name
    )
    return Summary(listing, public, in_use)


def entry(replay, merit, *, time_ms=1, table="table", game="snake", mode="coop", players=1):
    return Entry(f"{replay}-0", replay, game, mode, players, table, merit, time_ms, '{"名": "🐍"}')


class Owned:
    """A room as its owner sees it: each `write` follows on from the last."""

    def __init__(self, code, saved):
        self.code, self.epoch, self.head = code, saved.epoch, saved.head

    @classmethod
    async def create(cls, store, code="ROOM1", **shown):
        room = cls(code, await store.create(code, b"first"))
        assert await store.commit([room.write(summary=summary(code, **shown))]) == set()
        return room

    def write(self, *events, **rest):
        write = Write(self.code, self.epoch, self.head, list(events), **rest)
        self.head += len(events)
        return write

    def midway(self, replay, end, data):
        return self.write(b"move", checkpoint=b"midway", runs=[Run(replay, end, data)])

    def finish(self, replay, *entries):
        return self.write(
            b"last move",
            checkpoint=b"over",
            runs=[Run(replay, 1000, b"last run")],
            finished=[FinishedRound(replay, b"head", list(entries))],
        )

    def empty(self):
        return self.write(summary=summary(self.code, in_use=False))
