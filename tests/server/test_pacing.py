import pytest

from gridparty_server import pacing
from gridparty_server.pacing import PERIOD_S, Pacer

NOW = 100.0


@pytest.fixture
def pacer(monkeypatch):
    """One that has just seen a commit of room A."""
    monkeypatch.setattr(pacing, "monotonic", lambda: NOW)
    pacer = Pacer()
    assert pacer.rest_until(NOW - 0.001, {"A"}) < NOW
    return pacer


def test_one_room_never_waits_however_fast_it_plays(pacer):
    assert pacer.rest_until(NOW, {"A"}) == NOW


def test_rooms_that_move_now_and_then_never_wait(pacer):
    assert pacer.rest_until(NOW + 0.1, {"B"}) == NOW + 0.1


def test_busy_rooms_share_commits(pacer):
    assert pacer.rest_until(NOW, {"B"}) == NOW + PERIOD_S


def test_a_rest_ends_in_time_for_the_next_tick(pacer):
    for when in (NOW + 1, NOW + 0.002, NOW - 0.001):
        pacer.wake_by(when)
    assert pacer.rest_until(NOW, {"B"}) == NOW + 0.002
