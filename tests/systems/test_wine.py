"""Windows' Python under Wine, set up by run.py in a folder with a space and Chinese in its name."""

import contextlib
import struct
import sys
from functools import partial

import psutil
import pytest

import gridparty
from gridparty import Diff, Joined
from gridparty_client import Client
from tests.client.videos.test_opening import evf  # noqa: F401
from tests.support.needs import need
from tests.support.sdk import hear
from tests.support.windows import RIGHT
from tests.systems import bundles, wine

pytestmark = [pytest.mark.timeout(900), pytest.mark.skipif(sys.platform != "linux", reason="Wine")]

SMALL = ["minesweeper", "--preset", "beginner", "--no-guess", "--countdown", "0"]
COVERED, FLAG = 9, 10
QUICK_SUITE = [
    "tests/client/sdk",
    "tests/client/connection/test_local_server.py",
    "tests/client/connection/test_background.py::test_games_alone_and_hosted_are_one_history",
    "tests/client/profile",
    "tests/client/test_cli.py",
    "tests/client/test_preferences.py",
]
TEST_TOOLS = ["pytest", "pytest-asyncio", "pytest-timeout", "hypothesis", "psutil"]


@pytest.fixture(scope="module")
def checkout(screen, tmp_path_factory):
    need("wine", "micromamba", "x86_64-w64-mingw32-ld", "git")
    folder = tmp_path_factory.mktemp("wine") / "桌面 x" / "gridparty"
    wine.copy_checkout(folder)
    # Wine's desktop is shared, and has no screen if the program that starts it is given none.
    with pytest.MonkeyPatch.context() as patch, contextlib.ExitStack() as stack:
        patch.setenv("DISPLAY", screen.display)
        stack.callback(wine.stop)
        wine.start(screen.display)
        run_py = partial(wine.run, wine.PYTHON / "python.exe", "run.py", cwd=folder)
        assert "Fetching" in run_py("bundle", "--help")
        assert run_py("--version").split() == ["gridparty", gridparty.__version__]
        yield folder


@pytest.fixture
def open_window(screen, checkout, home):
    yield lambda *arguments: wine.WineWindow(screen, checkout, home, *arguments)
    while screen.windows:
        assert screen.windows.pop().close() == 0


def test_a_window_plays_a_board_without_guesses_and_takes_a_hint(open_window):
    window = open_window("play", *SMALL)
    window.wait("phase == 'playing' and room.settings['no_guess']")
    window.click_cell(4, 4)
    window.wait(f"board.cells.count({COVERED}) < 81")
    window.press("h")
    window.wait("view.advising")


def test_a_window_races_a_bot(open_window):
    window = open_window("host", *SMALL, "--mode", "race", "--grace", "0")
    window.click_widget("Add a bot")
    window.click_widget("Hard")
    window.wait("len(room.players) == 2")
    window.click_widget("Start")
    assert window.wait("replica.result", patience=120)["standings"][0]["bot"]


async def test_a_linux_guest_joins_and_a_killed_server_loses_nothing(open_window, home):
    window = open_window("host", *SMALL)
    async with Client.join(window.wait("room and link.addresses")[0], name="guest") as guest:
        window.wait("len(room.players) == 2")
        window.click_widget("Start")
        window.wait("phase == 'playing'")
        cell = window.ask("board.cells").index(COVERED)
        window.click_cell(cell % 9, cell // 9, RIGHT)
        await hear(guest, lambda message: isinstance(message, Diff))
        seen = list(guest.replica.board.cells)
        assert seen[cell] == FLAG

        servers = [p for p in wine.processes_at(home) if "gridparty_server.local" in p.cmdline()]
        assert servers
        for server in servers:
            with contextlib.suppress(psutil.NoSuchProcess):  # One is the other's launcher.
                server.kill()
        await hear(guest, lambda message: isinstance(message, Joined))
        await hear(guest, lambda message: getattr(message, "phase", "") == "playing")
        assert guest.replica.board.cells == seen
        cell = seen.index(COVERED)
        guest.act({"kind": "mark", "x": cell % 9, "y": cell // 9, "mark": "flag"})
        seen[cell] = FLAG
        await hear(guest, lambda _: not guest.unanswered)
        window.wait(f"board.cells == {seen}")


def test_the_quick_part_of_the_suite(checkout):
    python = checkout / ".venv/Scripts/python.exe"
    wine.run(
        python, "-m", "pip", "install", "-q", "-c", "constraints.txt", *TEST_TOOLS, cwd=checkout
    )
    output = wine.run(python, "-m", "pytest", "-q", "--tb=short", *QUICK_SUITE, cwd=checkout)
    assert " passed" in output


def opens_a_console(program):
    """By the subsystem in its PE header."""
    image = program.read_bytes()
    [header] = struct.unpack_from("<I", image, 0x3C)
    return struct.unpack_from("<H", image, header + 92) == (3,)


async def test_the_bundle_plays_and_hosts(checkout, screen, home, tmp_path, evf):  # noqa: F811
    wine.run(wine.PYTHON / "python.exe", "run.py", "bundle", cwd=checkout)
    [archive] = (checkout / "dist").iterdir()
    folder = bundles.unpack(archive, tmp_path / "朋友 x")
    assert opens_a_console(folder / "gridparty-server.exe")
    assert not opens_a_console(folder / "gridparty.exe")
    (home / "run.evf").write_bytes(evf)

    def run(program, *arguments, **more):
        variables = wine.for_window(screen, home, WINEPATH="", **more)
        return bundles.running(["wine", folder / f"{program}.exe", *arguments], variables)

    await bundles.play(run, screen, wine.dos(home / "run.evf"))
