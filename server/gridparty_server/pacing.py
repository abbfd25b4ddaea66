"""How long a busy server sleeps between commits, so that the moves of many rooms share one.

The sleep blocks the event loop, on purpose. Much of a move's cost is waking the process and
refilling the CPU's caches, and a loop that only put off its commit would still wake for each move.
"""

from collections.abc import Set
from heapq import heappop, heappush
from time import monotonic

PERIOD_S = 0.0045
"""The time from one commit to the next, while several rooms are busy."""
HORIZON_S = 2
"""Nobody notices that a timer longer than this rings a period late."""


class Pacer:
    def __init__(self) -> None:
        self._last_began = 0.0
        self._last_rooms: Set[str] = set()
        self._alarms: list[float] = []

    def wake_by(self, when: float) -> None:
        """Do not sleep through this `monotonic` time: a room has a tick then."""
        now = monotonic()
        while self._alarms and self._alarms[0] < now - PERIOD_S:
            heappop(self._alarms)
        if when < now + HORIZON_S:
            heappush(self._alarms, when)

    def rest_until(self, began: float, rooms: Set[str]) -> float:
        """When to go on, after a commit that began then. A lone move or room never waits."""
        busy = began - self._last_began < 2 * PERIOD_S and len(rooms | self._last_rooms) > 1
        self._last_began, self._last_rooms = began, rooms
        while self._alarms and self._alarms[0] <= began:
            heappop(self._alarms)
        return min([began + PERIOD_S, *self._alarms[:1]]) if busy else began
