"""How long a busy server sleeps between commits, so that the moves of many rooms share one.

The sleep blocks the event loop, on purpose. Much of a move's cost is waking the process and
refilling the CPU's caches, and a loop that only put off its commit would still wake for each move.
"""

from collections.abc import Set
from heapq import heappop, heappush
from time import monotonic

PERIOD_S = 0.005
"""The time from one commit to the next, while several rooms are busy."""
HORIZON_S = 2
"""Nobody notices that a timer longer than this rings a period late."""


class Pacer:
    """Every time here is a `monotonic` one."""

    def __init__(self) -> None:
        self._last_began = self._last_rang = 0.0
        self._last_rooms: Set[str] = set()
        self._alarms: dict[str, float] = {}
        self._soonest: list[tuple[float, str]] = []
        """A heap of the alarms, and of some that no longer hold."""

    def set_alarm(self, room: str, when: float | None) -> None:
        """Do not sleep through the room's next tick. This replaces its last alarm."""
        if when is None or when > monotonic() + HORIZON_S:
            self._alarms.pop(room, None)
        else:
            self._alarms[room] = when
            heappush(self._soonest, (when, room))

    def rang(self) -> None:
        """Do not sleep before the next commit: it has a tick."""
        self._last_rang = monotonic()

    def rest_until(self, began: float, rooms: Set[str]) -> float:
        """When to go on, after a commit that began then. A lone move or room never waits."""
        busy = began - self._last_began < 2 * PERIOD_S and len(rooms | self._last_rooms) > 1
        self._last_began, self._last_rooms = began, rooms
        until = began + PERIOD_S if busy and self._last_rang < began else began
        while self._soonest:
            when, room = self._soonest[0]
            if self._alarms.get(room) == when:
                return min(until, when)
            heappop(self._soonest)
        return until
