import pytest

from gridparty_server.commit import pacing
from gridparty_server.commit.pacing import PERIOD_S, Pacer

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
    for room, when in (("A", NOW + 0.001), ("A", NOW + 1), ("B", NOW + 0.002), ("C", NOW)):
        pacer.set_alarm(room, when)
    pacer.set_alarm("C", None)
    assert pacer.rest_until(NOW, {"B"}) == NOW + 0.002


def test_there_is_no_rest_while_a_tick_is_overdue(pacer):
    pacer.set_alarm("C", NOW - 0.0005)
    assert pacer.rest_until(NOW, {"B"}) <= NOW


def test_there_is_no_rest_until_a_tick_is_committed(pacer):
    pacer.rang()
    assert pacer.rest_until(NOW - 0.0005, {"B"}) <= NOW
    assert pacer.rest_until(NOW + 0.001, {"C"}) == NOW + 0.001 + PERIOD_S
