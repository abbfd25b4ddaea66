"""A Postgres of a test's own, on a loopback port, from the system's binaries."""

import asyncio
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

import pytest

PASSWORD = "s3cret-of-the-database"


def require(found, what):
    """Skip for want of a program, except in CI, where nothing may be skipped unseen."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]


def binaries():
    """The folder of the newest Postgres that is installed, or None."""
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(debian, key=lambda path: float(path.parts[-3]), default=shutil.which("initdb"))
    return newest and Path(newest).resolve().parent


class Postgres:
    """Without `fsync`, a commit survives a crash of Postgres, though not of the machine."""

    def __init__(self, *, user="gridparty", password=PASSWORD, fsync=False):
        self.port = free_port()
        self.user, self.password = user, password
        self._fsync = fsync
        self._account = {}
        self.process = None

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="postgres-", dir=self._place()))
        (self._folder / "password").write_text(self.password)
        if os.geteuid() == 0:  # Postgres refuses to run as root.
            self._account = {"user": "nobody", "extra_groups": []}
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, "nobody")
        flags = "-D data --no-sync -E UTF8 --locale C -A scram-sha-256 --pwfile password -U"
        made = self._run("initdb", *flags.split(), self.user, stdout=subprocess.DEVNULL)
        assert made.wait() == 0
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        if self.process:
            return
        flags = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        flags += ["-c", f"fsync={self._fsync}"]
        log = self._folder / "log"
        with log.open("w") as file:
            self.process = self._run("postgres", *flags, stderr=file)
        ask = [binaries() / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        while subprocess.run(ask).returncode:
            assert self.process.poll() is None, log.read_text()

    def crash(self):
        """Stop with no checkpoint, so that the next start recovers from the log."""
        if process := self.process:
            self.process = None
            process.send_signal(signal.SIGQUIT)
            process.wait(30)

    def dsn(self, database):
        password = quote(self.password, safe="")
        return f"postgresql://{self.user}:{password}@127.0.0.1:{self.port}/{database}"

    async def emptied(self):
        """The address of a database with no store in it. Quicker than making a new one."""
        others = "pg_stat_activity WHERE datname = 'postgres' AND pid <> pg_backend_pid()"
        await sql(self.dsn("postgres"), f"SELECT pg_terminate_backend(pid, 5000) FROM {others}")
        await sql(self.dsn("postgres"), "DROP SCHEMA IF EXISTS gridparty CASCADE")
        return self.dsn("postgres")

    async def new_database(self, name, options=""):
        await sql(self.dsn("postgres"), f"CREATE DATABASE {name} {options}")
        return self.dsn(name)

    def _place(self):
        """Memory, where there is space: on some disks, deleting its files takes seconds."""
        memory = Path("/dev/shm")
        roomy = memory.is_dir() and shutil.disk_usage(memory).free > 2**30
        return memory if roomy and not self._fsync else None

    def _run(self, program, *flags, **streams):
        command = [binaries() / program, *flags]
        return subprocess.Popen(command, cwd=self._folder, **self._account, **streams)


async def sql(dsn, statement, *values):
    """The rows of one statement, as tuples."""
    import asyncpg

    db = await asyncpg.connect(dsn, server_settings={"search_path": "gridparty, public"})
    try:
        return [tuple(row) for row in await db.fetch(statement, *values)]
    finally:
        await db.close()


def require_postgres():
    require(find_spec("asyncpg"), "asyncpg: pip install '.[cluster]'")
    require(os.name == "posix" and binaries(), "Postgres: apt-get install postgresql")


_RUNNING = pytest.StashKey()


@pytest.fixture
def postgres(pytestconfig):
    """One for the whole run, however many folders' `conftest.py` import this."""
    if _RUNNING not in pytestconfig.stash:
        require_postgres()
        pytestconfig.stash[_RUNNING] = Postgres().__enter__()
        pytestconfig.add_cleanup(pytestconfig.stash[_RUNNING].__exit__)
    pytestconfig.stash[_RUNNING].start()
    return pytestconfig.stash[_RUNNING]


async def eventually(condition, within_s=30):
    """Poll what gives no event to wait on, such as another process's view of the cluster."""
    async with asyncio.timeout(within_s):
        while not (value := await condition()):
            await asyncio.sleep(0.05)
    return value


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    """A test that asks for this, or for `location`, runs on both stores."""
    return request.getfixturevalue("postgres") if request.param == "postgres" else None


@pytest.fixture
async def location(database, tmp_path):
    """An empty store, for `--store`."""
    return await database.emptied() if database else str(tmp_path / "store.db")
