"""Living with earlier versions: their clients, their stored rooms and their rules."""

import json
from dataclasses import dataclass

import pytest
from pydantic import ValidationError

from gridparty import BadFile, Refusal
from gridparty.games import GAMES
from gridparty.games.describe import describe
from gridparty.games.twenty48.actions import Slide
from gridparty.match import events
from gridparty.match.match import Match
from gridparty.match.state import STATE
from gridparty.protocol import Close
from gridparty.protocol.legacy import FIRST_SETTINGS
from gridparty.protocol.requests import CupPlan
from gridparty.replay import read_replay, verify_replay
from tests.support.party import Party
from tests.support.replays import file_of

CUP = CupPlan.model_validate({"format": "points", "rounds": [{"game": "snake"}]})
TOO_NEW = [{"mode": "versus"}, {"settings": {"teams": 2}}, {"cup": CUP}]


def reload(party, change=lambda saved: None):
    saved = json.loads(STATE.dump_json(party.state))
    change(saved)
    party.match = Match(STATE.validate_json(json.dumps(saved)))
    party.state = party.match.state


@pytest.mark.parametrize("mode", ["coop", "race"])
@pytest.mark.parametrize("game", GAMES)
def test_an_old_client_is_let_into_a_room_with_the_new_defaults_and_sent_no_new_setting(game, mode):
    size = {"size": 4} if game == "2048" else {"width": 16}
    party = Party(1, game, mode, protocol=2, **describe(GAMES[game]).defaults[mode] | size)
    old = party.enter(protocol=1)
    party.start().digest()
    assert party.room(old).settings.keys() == (FIRST_SETTINGS | GAMES[game].first_settings) - {
        "layout"
    }
    assert party.room(0).settings["pauses"] == 2
    assert "ranking" not in party.heard(old)


@pytest.mark.parametrize("change", TOO_NEW)
def test_an_old_client_is_kept_out_of_what_it_cannot_read_and_the_host_is_warned(change):
    party = Party(1, "snake", protocol=2)
    old = party.enter("old", protocol=1)
    with pytest.raises(Refusal, match="put old out") as warning:
        party.do(events.Configured, 0, **change)
    party.do(events.Configured, 0, exclude_older=True, **change)
    close, error = party.closed[old]
    assert (warning.value.code, close, error.code) == (
        "would_exclude",
        Close.REFUSED,
        "protocol_version",
    )
    with pytest.raises(Refusal, match="open the room's link"):
        party.enter(protocol=1, spectate=True)
    with pytest.raises(Refusal, match="open the room's link"):
        party.do(events.Returned, 0, protocol=1)


def test_a_race_has_16_seats_while_an_old_client_is_there_and_64_otherwise():
    party = Party(15, protocol=2)
    old = party.enter(protocol=1)
    with pytest.raises(Refusal, match="All 16 seats"):
        party.enter()
    party.do(events.Left, old)
    for _ in range(49):
        party.enter()
    with pytest.raises(Refusal, match="All 64 seats"):
        party.enter()
    with pytest.raises(Refusal, match="newer gridparty"):
        party.enter(protocol=1, spectate=True)


def test_a_room_stored_before_a_status_key_or_a_setting_was_added_plays_on():
    def forget(saved):
        played = saved["play"]["round"]
        del played["tables"]["0"]["status"]["lives"], played["setup"]["settings"]["pauses"]

    party = Party(1, mode="coop").start()
    reload(party, forget)
    party.open(0)
    assert party.ranks() == [(0, 1, "won")]


def test_a_series_stored_by_seat_goes_on():
    party = Party(2, rounds=3).start()
    party.open(1), party.wait(5), party.open(0)
    reload(party, lambda saved: saved["series"].update(wins={"0": 0, "1": 1}))
    party.start().open(1), party.wait(5), party.open(0)
    assert party.result().series_winner == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda saved: saved["options"].update(mode="later"),
        lambda saved: saved["play"]["round"]["setup"].update(rules=99),
        lambda saved: saved["play"]["round"]["tables"]["0"]["board"].__setitem__(0, "later"),
    ],
)
def test_a_room_from_a_later_version_fails_validation_with_the_cause(change):
    with pytest.raises(ValidationError, match=r"this version lacks|no kind of board"):
        reload(Party(1).start(), change)


def test_rounds_and_replays_keep_the_rules_that_they_began_with(monkeypatch):
    first = GAMES["2048"]

    @dataclass(slots=True, kw_only=True)
    class DoubleBoard(first.board_types["2048"]):
        def share(self, seat):
            return 1000

    class Second(type(first)):
        rules, earlier, board_types = 2, (first,), {"2048/2": DoubleBoard}

        def board(self, *arguments):
            board = first.board(*arguments)
            return DoubleBoard(**{key: getattr(board, key) for key in board.__dataclass_fields__})

    party = Party(1, "2048", "coop", layout=[[2, 2, 0], [0] * 3, [0] * 3]).start()
    monkeypatch.setitem(GAMES, "2048", Second())
    files = []
    for _ in range(2):
        reload(party)
        party.act(0, Slide(dir="left"))
        files.append(file_of(party))
        party.start()
    replays = list(map(read_replay, files))
    assert [(each.setup.rules, each.standings[0].share) for each in replays] == [(1, 4), (2, 1000)]
    list(map(verify_replay, replays))
    monkeypatch.undo()
    with pytest.raises(BadFile, match="version 2 of the rules"):
        read_replay(files[1])


def test_a_replay_is_version_1_with_nothing_new_in_sight_unless_it_needs_more():
    party = Party(1, mode="coop").start()
    party.open(0)
    written, game = json.loads(file_of(party)), GAMES["minesweeper"]
    assert written["version"] == 1
    assert written["setup"]["settings"].keys() == FIRST_SETTINGS | game.first_settings
    assert written["standings"][0]["figures"].keys() <= game.first_figures
    assert read_replay(file_of(party)).standings == party.result().standings
    assert json.loads(file_of(Party(2, protocol=2, teams=2).start()))["version"] == 2
