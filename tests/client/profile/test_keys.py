import json
import sys
from pathlib import Path

import pytest

from gridparty.errors import BadFile
from gridparty_client.profile import keys, private_file
from gridparty_client.profile.folders import config_dir

RED, BLUE = keys.Key("a:1", "one", "red's", "r"), keys.Key("a:1", "two", "blue's", "b")


def test_keys_are_kept_by_address_and_id_and_in_private():
    for key in RED, BLUE, keys.Key("b:1", "one", "other", "o"):
        keys.remember(key)
    assert keys.keys_at("a:1") == [BLUE, RED]
    keys.forget("a:1", "two")
    assert keys.keys_at("a:1") == [RED]
    assert "red's" not in repr(RED)
    if sys.platform != "win32":
        assert (config_dir() / keys.FILE_NAME).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("text", ["{", "[]", '{"version": 1, "keys": [{"address": 1}]}'])
def test_a_damaged_file_is_set_aside(text):
    (config_dir() / keys.FILE_NAME).write_text(text)
    assert keys.keys_at("a:1") == []
    keys.remember(RED)
    assert keys.keys_at("a:1") == [RED]
    assert (config_dir() / "keys.damaged-1.json").read_text() == text


def test_a_newer_file_is_left_alone():
    (path := config_dir() / keys.FILE_NAME).write_text('{"version": 2}')
    with pytest.raises(BadFile, match="newer"):
        keys.remember(RED)
    assert json.loads(path.read_text()) == {"version": 2}


def test_a_file_is_replaced_once_its_reader_has_let_go(monkeypatch, tmp_path):
    """Windows refuses to rename over a file that is open."""
    refusals, rename = [PermissionError(), PermissionError()], Path.replace

    def replace(draft, target):
        if refusals:
            raise refusals.pop()
        return rename(draft, target)

    monkeypatch.setattr(Path, "replace", replace)
    private_file.replace(tmp_path / "file", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]
