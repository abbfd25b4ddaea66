"""The server that solo play and `host` run as a child process. Every call here may block."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import threading
from pathlib import Path
from typing import IO, Any, Literal, Self

from gridparty.errors import GridpartyError, Unreachable
from gridparty_client.profile.folders import data_dir
from gridparty_client.sdk.address import Address, Server

Kind = Literal["solo", "host"]
Farewell = Literal["stop", "end", "linger"]
"""How to part with a server.

stop: it saves and exits, and guests wait for it to come back. end: guests are told that the game
is over. linger: it serves on, until nobody has been connected for two minutes.
"""

MAX_STORES = 8
"""Of each kind: so many windows on one machine can play solo, or host, at once."""
MAX_LOG = 2**20
START_TIMEOUT, STOP_TIMEOUT = 60.0, 5.0


class _CannotStart(Unreachable):
    cause = "other"


def store_names(kind: Kind) -> list[str]:
    return [kind, *(f"{kind}-{number}" for number in range(2, MAX_STORES + 1))]


def existing_stores() -> list[str]:
    """The stores that have ever been played on."""
    names = store_names("solo") + store_names("host")
    return [name for name in names if _path(name, "sqlite").exists()]


def _path(store: str, suffix: str) -> Path:
    return data_dir() / "games" / f"{store}.{suffix}"


class LocalServer:
    """A server on one of this user's stores.

    Only one process can have a store open. A new game moves on to the next store; an old one
    cannot, so it borrows the server that has its store, and starts its own when that one goes.
    """

    def __init__(self, store: str, *, public: bool, port: int | None = None) -> None:
        self.store = store
        self.public = public
        self.port = port
        self.addresses: list[str] = []
        """HOST:PORT, for others to join by."""
        self._host = "127.0.0.1"
        self._process: subprocess.Popen[bytes] | None = None

    @classmethod
    def for_new_game(cls, kind: Kind) -> Self:
        """Start a server on the first store that will open."""
        failures = []
        for store in store_names(kind):
            server = cls(store, public=kind == "host")
            try:
                server._start()
                return server
            except _CannotStart as failure:
                if failure.cause != "store":
                    raise
                failures.append(failure)
        raise failures[0]

    @property
    def address(self) -> Address:
        """How this machine reaches the server."""
        assert self.port is not None
        return Address((Server(self._host, self.port),))

    def ensure_running(self) -> None:
        """Have the store served: on the same port as before if possible, so guests can resume."""
        if self._process and self._process.poll() is None:
            return
        self.close("stop")
        try:
            self._start()
        except _CannotStart as failure:
            if failure.cause != "store" or not self._borrow():
                raise

    def close(self, farewell: Farewell = "stop") -> None:
        """Part with the server. A borrowed one is left to its owner."""
        process, self._process = self._process, None
        if process is None:
            return
        assert process.stdin
        with contextlib.suppress(OSError), process.stdin:
            if farewell != "stop":
                process.stdin.write(f"{farewell}\n".encode())
        if farewell == "linger":
            threading.Thread(target=process.wait, daemon=True).start()
            return
        try:
            process.wait(STOP_TIMEOUT)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()

    def _start(self) -> None:
        try:
            self._spawn(self.port if self.public else 0)
        except _CannotStart as failure:
            if failure.cause != "port_in_use":
                raise
            self._spawn(0)

    def _spawn(self, port: int | None) -> None:
        flags = ["--child", "--store", str(_path(self.store, "sqlite"))]
        if port is not None:
            flags += ["--port", str(port)]
        if not self.public:
            flags += ["--host", "127.0.0.1", "--no-discovery"]
        try:
            with _open_log(self.store) as log:
                self._process = _detached([sys.executable, "-Pm", "gridparty_server", *flags], log)
        except OSError as error:
            raise _CannotStart(
                "The game's server cannot start in {folder}: {reason}.",
                folder=str(data_dir()),
                reason=error.strerror or str(error),
            ) from None
        report = _first_line(self._process)
        if "port" not in report:
            self.close()
            raise self._failure(report)
        self._host = _own_host() if self.public else "127.0.0.1"
        self.port, self.addresses = report["port"], report["addresses"] if self.public else []
        note = {"version": 1, "host": self._host, "port": self.port, "addresses": self.addresses}
        with contextlib.suppress(OSError):
            _path(self.store, "json").write_text(json.dumps(note), encoding="utf-8")

    def _failure(self, report: dict[str, Any]) -> GridpartyError:
        if "template" not in report:
            return _CannotStart(
                "The game's server did not start. Its log is {path}.",
                path=str(_path(self.store, "log")),
            )
        failure = _CannotStart(report["template"], **report["values"])
        failure.cause = report["error"]
        return failure

    def _borrow(self) -> bool:
        """Use the server that last opened the store, if it is still there."""
        try:
            note = json.loads(_path(self.store, "json").read_bytes())
            socket.create_connection((note["host"], note["port"]), timeout=1).close()
            self._host, self.port, self.addresses = note["host"], note["port"], note["addresses"]
        except (OSError, ValueError, KeyError, TypeError):
            return False
        return True


def _own_host() -> str:
    bound = os.environ.get("GRIDPARTY_HOST", "").strip().strip("[]")
    return {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound)


def _open_log(store: str) -> IO[bytes]:
    path = _path(store, "log")
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and path.stat().st_size > MAX_LOG:
        path.write_bytes(b"")
    return path.open("ab")


def _detached(command: list[str], log: IO[bytes]) -> "subprocess.Popen[bytes]":
    """A child that the terminal's Ctrl-C does not reach, and that opens no console window."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=log,
        start_new_session=True,
        creationflags=flags,
    )


def _first_line(process: "subprocess.Popen[bytes]") -> dict[str, Any]:
    assert process.stdout
    watchdog = threading.Timer(START_TIMEOUT, process.kill)
    watchdog.daemon = True
    watchdog.start()
    try:
        with process.stdout:
            return dict(json.loads(process.stdout.readline()))
    except ValueError:
        return {}
    finally:
        watchdog.cancel()
