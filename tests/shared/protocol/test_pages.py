"""A list from a later server costs a client only the rows that it cannot read."""

import json

import pytest
from pydantic import ValidationError

from gridparty.protocol.pages import Leaderboard, RoomList

ROOM = {"code": "K7MXA", "game": "snake", "mode": "race", "phase": "lobby", "players": 1}
TABLE = {"game": "snake", "mode": "race", "players": 1, "settings": {}, "by": "time", "records": []}


def test_unreadable_rows_are_skipped():
    rooms = json.dumps({"rooms": [ROOM | {"phase": "draft"}, ROOM, None]})
    assert [room.phase for room in RoomList.model_validate_json(rooms).rooms] == ["lobby"]
    tables = json.dumps({"tables": [TABLE, TABLE | {"by": "style"}]})
    assert [table.by for table in Leaderboard.model_validate_json(tables).tables] == ["time"]


def test_what_is_no_list_is_still_refused():
    with pytest.raises(ValidationError):
        RoomList.model_validate_json('{"rooms": 3}')
