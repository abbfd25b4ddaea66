"""run.py's first minute, for real, and the bundle that it makes on Linux."""

import os
import subprocess
import sys

import pytest

import gridparty
from tests.client.videos.test_opening import evf  # noqa: F401
from tests.systems import bundles
from tests.systems.wine import copy_checkout

pytestmark = [pytest.mark.timeout(900), pytest.mark.skipif(sys.platform != "linux", reason="Linux")]

PYTHON = sys._base_executable


def unaided():
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A folder whose first install was killed half-way, and that then moved."""
    first = tmp_path_factory.mktemp("first") / "gridparty"
    copy_checkout(first)
    command = [PYTHON, "run.py", "--version"]
    variables = unaided() | {"GRIDPARTY_VENV": ""}
    options = {"env": variables, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=first, start_new_session=True, **options) as process:
        assert any("Fetching" in line for line in process.stderr)
        os.killpg(process.pid, 9)
    assert "Installing" in subprocess.run(command, cwd=first, check=True, **options).stderr
    return first.rename(tmp_path_factory.mktemp("second") / "桌面 x")


def test_it_plays_from_a_moved_folder_without_installing_again(checkout):
    command = [PYTHON, checkout / "run.py", "--version"]
    done = subprocess.run(command, env=unaided(), capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"gridparty {gridparty.__version__}\n", "")


async def test_the_bundle_plays_and_hosts(checkout, screen, home, tmp_path, evf):  # noqa: F811
    subprocess.run([PYTHON, "run.py", "bundle"], cwd=checkout, env=unaided(), check=True)
    [archive] = (checkout / "dist").iterdir()
    folder = bundles.unpack(archive, tmp_path / "朋友 x")
    (home / "run.evf").write_bytes(evf)

    def run(program, *arguments, **more):
        variables = {k: v for k, v in os.environ.items() if k.startswith("GRIDPARTY_")}
        variables |= {"DISPLAY": screen.display, "SDL_AUDIODRIVER": "dummy", "PATH": ""}
        variables |= {"GRIDPARTY_HOME": home, "SDL_FRAMEBUFFER_ACCELERATION": 0, **more}
        command = [folder / program, *arguments]
        return bundles.running(command, {name: str(value) for name, value in variables.items()})

    await bundles.play(run, screen, home / "run.evf")
