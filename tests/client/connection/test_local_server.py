"""This computer's own server: one for all of its windows, and gone with the last."""

import contextlib
import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from gridparty_client.connection.local_server import LocalServer, served_stores
from gridparty_client.profile.folders import data_dir
from tests.support.servers import ServerProcess


@pytest.fixture(autouse=True)
def _any_port(monkeypatch):
    monkeypatch.setenv("GRIDPARTY_PORT", "0")


def note():
    return json.loads((data_dir() / "games/solo.server.json").read_bytes())


def test_only_a_window_that_can_read_the_note_gives_orders():
    server = LocalServer.for_new_game()
    try:
        with socket.create_connection(("127.0.0.1", note()["port"]), 30) as stranger:
            answers = stranger.makefile("rb")
            answers.readline()
            stranger.sendall(b'guess\n{"order": "report"}\n')
            with contextlib.suppress(ConnectionError):
                assert answers.read() == b""
    finally:
        server.close()
    assert served_stores() == []


def test_a_stale_notes_secret_is_not_told_to_whoever_has_its_port_now():
    with socket.create_server(("127.0.0.1", 0)) as squatter, ThreadPoolExecutor() as pool:
        stale = {"port": squatter.getsockname()[1], "greeting": "old", "secret": "secret"}
        (data_dir() / "games").mkdir()
        (data_dir() / "games/solo.server.json").write_text(json.dumps(stale))
        asking = pool.submit(LocalServer().left_running)
        with squatter.accept()[0] as line:
            line.sendall(b"SSH-2.0\r\n")
            assert line.recv(100) == b""
        assert asking.result() == []


def test_a_window_that_only_looks_in_does_not_stop_a_server_that_is_starting():
    (data_dir() / "games").mkdir()
    starter, onlooker = LocalServer(), LocalServer()
    starter._spawn()
    assert onlooker.left_running() == []
    onlooker.close()
    first = note()
    starter.ensure_running()
    assert note() == first
    starter.close()


def test_a_new_game_moves_on_from_a_store_that_another_program_serves():
    (data_dir() / "games").mkdir()
    with ServerProcess("--store", data_dir() / "games/solo.sqlite"):
        server = LocalServer.for_new_game()
        server.close()
    assert server.store == "solo-2"


@pytest.mark.skipif(sys.platform != "linux", reason="it looks at descriptors in /proc")
def test_no_worker_inherits_a_pipe_that_is_being_read():
    """On Windows such a process hangs as it starts."""
    server = LocalServer.for_new_game()
    try:
        with ServerProcess() as child:
            [own] = [p for p in psutil.Process().children() if str(data_dir()) in str(p.cmdline())]
            for pid in own.pid, child.pid:
                assert os.readlink(f"/proc/{pid}/fd/0") == os.devnull  # noqa: PTH115
    finally:
        server.close()


def test_it_ends_when_its_window_is_killed():
    script = (
        "from gridparty_client.connection.local_server import LocalServer\n"
        "server = LocalServer.for_new_game(public=True); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as window:
        window.stdout.readline()
        with socket.create_connection(("127.0.0.1", note()["port"]), 60) as onlooker:
            answers = onlooker.makefile("rb")
            answers.readline()
            window.kill()
            with contextlib.suppress(ConnectionError):
                assert answers.read() == b""
    assert served_stores() == []
