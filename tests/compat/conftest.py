"""gridparty 0.1.0 itself, taken from git's history."""

import asyncio
import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.postgres import postgres, require
from tests.support.servers import ServerProcess

__all__ = ["postgres"]

RELEASE = "d4566ed"
HERE = Path(__file__).parent
PACKAGES = ["shared/gridparty", "server/gridparty_server", "client/gridparty_client"]


class Version:
    """Runs servers and scripts with the packages in `site` or, with None, with today's."""

    def __init__(self, site=None):
        self._prefix = ("env", f"PYTHONPATH={site}") if site else ()

    def server(self, *flags):
        return ServerProcess(*flags, prefix=self._prefix)

    async def python(self, *words, check=True):
        command = [*self._prefix, sys.executable, *map(str, words)]
        done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
        assert not (check and done.returncode), done.stderr
        return done

    async def script(self, *words):
        """What a part of `program.py` prints."""
        return json.loads((await self.python(HERE / "program.py", *words)).stdout)


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """Installed as its wheel would be: its three packages side by side, ahead of today's."""
    require(shutil.which("git") and shutil.which("env"), "git and env")
    taken = subprocess.run(
        ["git", "archive", "--format=zip", RELEASE, *PACKAGES],
        cwd=HERE.parents[1],
        capture_output=True,
    )
    require(not taken.returncode, f"commit {RELEASE}: git fetch --unshallow")
    site = tmp_path_factory.mktemp("released")
    zipfile.ZipFile(io.BytesIO(taken.stdout)).extractall(site)
    for package in PACKAGES:
        (site / package).rename(site / Path(package).name)
    return Version(site)


@pytest.fixture
def today():
    return Version()
