"""The parts that every connection shares."""

from dataclasses import dataclass

from gridparty_server.bots import Bots
from gridparty_server.config import Config
from gridparty_server.journal import Journal
from gridparty_server.limits import Limits
from gridparty_server.metrics import Metrics
from gridparty_server.rooms import Rooms
from gridparty_server.stores.base import Store
from gridparty_server.workers import Workers


@dataclass(frozen=True, slots=True)
class Services:
    config: Config
    store: Store
    metrics: Metrics
    limits: Limits
    workers: Workers
    journal: Journal
    bots: Bots
    rooms: Rooms

    @classmethod
    def around(cls, config: Config, store: Store) -> "Services":
        metrics = Metrics()
        workers = Workers(config.workers, config.max_queued_jobs)
        journal = Journal(store, metrics)
        bots = Bots(workers, config.max_bots)
        rooms = Rooms(config, store, journal, bots)
        metrics.rooms.set_function(lambda: len(rooms.live))
        metrics.players.set_function(lambda: sum(len(r.peers) for r in rooms.live.values()))
        return cls(config, store, metrics, Limits(config), workers, journal, bots, rooms)
