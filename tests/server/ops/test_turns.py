"""An address's share of the event loop, on a clock that the test moves."""

import asyncio

import pytest

from gridparty_server.ops import limits, turns
from gridparty_server.ops.config import Config


class Clock:
    now = 1.0
    away = 0.0

    def spend(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    for module in (turns, limits):
        monkeypatch.setattr(module, "perf_counter", lambda: clock.now)
        monkeypatch.setattr(module, "thread_time", lambda: clock.now - clock.away)
    monkeypatch.setattr(turns.Turns, "_cpu_s", clock.now)
    return clock


async def test_an_address_that_is_ahead_waits_in_order_and_others_do_not(clock):
    greedy, done, taken = turns.Turns(limited=True), asyncio.Event(), []
    assert greedy.run(clock.spend, 0.004)
    assert greedy.run(clock.spend, 0.004)
    assert not greedy.run(taken.append, "too soon")
    assert turns.Turns(limited=True).run(taken.append, "modest")
    greedy.later(lambda: taken.append("first"))
    greedy.later(done.set)
    clock.spend(0.008)
    assert not greedy.run(taken.append, "out of order")
    await done.wait()
    assert taken == ["modest", "first"]


async def test_time_that_another_program_took_is_not_charged(clock):
    def interrupted():
        clock.spend(0.101)
        clock.away += 0.1

    account = turns.Turns(limited=True)
    assert account.run(interrupted)
    assert account.spent_s == pytest.approx(0.001)


async def test_a_coroutine_pays_for_its_steps_and_not_for_its_waits(clock):
    async def work():
        clock.spend(0.002)
        asyncio.get_running_loop().call_soon(clock.spend, 5)
        await asyncio.sleep(0)
        clock.spend(0.001)
        return "done"

    account = turns.Turns(limited=True)
    assert await account.pace(work) == "done"
    assert account.spent_s == pytest.approx(0.003)


async def test_a_coroutine_that_is_ahead_waits_and_can_be_cancelled_there(clock):
    reached = []

    async def work():
        try:
            clock.spend(60)
            await asyncio.sleep(0)
            reached.append("second step")
        finally:
            reached.append("end")

    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0.02):
            await turns.Turns(limited=True).pace(work)
    assert reached == ["end"]


async def test_an_address_in_debt_for_bytes_is_slowed_to_its_rate(clock):
    account = limits.Account("", limited=True)
    account.sent(limits.SENT.burst + 1)
    assert account.turns.run(clock.spend, 0)
    account.sent(limits.SENT.per_second)
    clock.spend(0.9)
    assert not account.turns.run(clock.spend, 0)
    clock.spend(0.1)
    assert account.turns.run(clock.spend, 0)


@pytest.mark.parametrize(("addresses", "full"), [(1, False), (10, True)])
async def test_it_takes_more_than_one_address_to_fill_a_server(clock, addresses, full):
    accounts = limits.Limits(Config())
    for _ in range(10):
        for _ in range(1000):
            steps = (
                accounts.account(str(n)).turns.run(clock.spend, 0.001) for n in range(addresses)
            )
            if not sum(steps):
                clock.spend(0.001)
        accounts.measure()
    assert accounts.full is full
