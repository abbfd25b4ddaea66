"""What `/metrics` reports. No label holds anything that a user typed."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily
from prometheus_client.registry import Collector

_SECONDS = (0.0005, 0.001, 0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics(Collector):
    def __init__(self) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def seconds(name: str, meaning: str) -> Histogram:
            return Histogram(name, meaning, buckets=_SECONDS, registry=registry)

        self.rooms = Gauge("gridparty_rooms", "Rooms in memory", registry=registry)
        self.players = Gauge("gridparty_players", "Connections in rooms", registry=registry)
        self.busy = Gauge("gridparty_busy_ratio", "Of the event loop's core", registry=registry)
        self.acts = 0
        """A plain number, because a `Counter` takes a lock for each move."""
        registry.register(self)
        self.refusals = Counter("gridparty_refusals", "Errors sent", ["code"], registry=registry)
        self.commit = seconds("gridparty_commit_seconds", "Time that a commit took")
        self.loop_lag = seconds("gridparty_loop_lag_seconds", "How late the event loop wakes")

    def collect(self) -> list[CounterMetricFamily]:
        return [CounterMetricFamily("gridparty_acts", "Acts applied", self.acts)]
