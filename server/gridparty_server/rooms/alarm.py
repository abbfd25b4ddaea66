"""A timer whose step is paid for by an address."""

import asyncio
from collections.abc import Callable

from gridparty_server.ops.turns import Turns


class Alarm:
    __slots__ = ("_loop", "_step", "_timer", "pending", "turns")

    def __init__(self, turns: Turns, step: Callable[[], object]) -> None:
        self.turns = turns
        self.pending = False
        """From when it is set until its step begins."""
        self._step: Callable[[], object] | None = step
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None

    def set(self, delay_s: float) -> None:
        if self._timer:
            self._timer.cancel()
        self.pending, self._timer = True, self._loop.call_later(delay_s, self._ring)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.pending, self._timer = False, None

    def close(self) -> None:
        """Let go of the step, so that its owner is freed at once and not by the collector."""
        self.cancel()
        self._step = None

    def _ring(self) -> None:
        self._timer = None
        if not self.turns.run(self._go):
            self.turns.later(self._go)

    def _go(self) -> None:
        if self.pending and self._step and not self._timer:
            self.pending = False
            self._step()
