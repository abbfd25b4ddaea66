"""Each side's way through a round, sampled ever more thinly so that it stays small."""

from dataclasses import dataclass, field

from gridparty.protocol.messages import Trace

MAX_POINTS = 64


@dataclass(slots=True)
class Traces:
    due_ms: int = 0
    every_ms: int = 1000
    times: list[int] = field(default_factory=list)
    values: dict[int, list[int]] = field(default_factory=dict)

    def add(self, now_ms: int, values: dict[int, int]) -> None:
        if len(self.times) == MAX_POINTS:
            self.every_ms *= 2
            for series in (self.times, *self.values.values()):
                del series[1::2]
        self.due_ms = now_ms + self.every_ms
        self.times.append(now_ms)
        for side, value in values.items():
            self.values.setdefault(side, []).append(value)

    def told(self) -> list[Trace]:
        return [
            Trace(side=side, points=list(zip(self.times, values, strict=True)))
            for side, values in self.values.items()
        ]
