"""Real `gridparty` windows on a virtual screen, worked through X as a person would.

    from tests.support.windows import desktop  # noqa: F401

    def test_it(desktop):
        window = desktop.open("play", "snake", name="red")
        window.wait("phase == 'playing'")
        window.press("Up")
        window.click_widget("Pause")

`ask` and `wait` take an expression that runs inside the window: `probe.scope` has its names.
"""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.needs import need

ROOT = Path(__file__).parents[2]
PATIENCE = 45
LEFT, MIDDLE, RIGHT, WHEEL_UP, WHEEL_DOWN = range(1, 6)


class Window:
    """Places are pixels from the window's top left. Keys have X's names: "Left", "ctrl+v"."""

    def __init__(self, desktop, arguments, home, environment):
        self.desktop, self.home = desktop, home
        self._log = home / f"output-{len(desktop.windows)}.txt"
        self._line, theirs = socket.socketpair()
        self._answers = self._line.makefile("rb")
        with theirs, self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "tests.support.probe", str(theirs.fileno()), *arguments],
                cwd=ROOT,
                env=environment,
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.id = None

    @property
    def output(self):
        """All that the window and its children have printed."""
        return self._log.read_text(errors="replace")

    # Looking.

    def ask(self, expression):
        """The value of `expression` now, as JSON has it."""
        answer = self._question(expression, 0)
        assert "error" not in answer, answer["error"]
        return answer["value"]

    def wait(self, expression, patience=PATIENCE):
        """The value of `expression` once it is true. Until then it may raise."""
        answer = self._question(expression, patience)
        assert answer.get("value"), (
            f"never true: {expression}\n{answer}\n{self.ask('scene, texts')}\n{self.output}"
        )
        return answer["value"]

    def wait_text(self, part):
        """The first text on screen that holds `part`, once there is one."""
        return self.wait(f"[text for text in texts if {part!r} in text]")[0]

    def widget(self, name):
        """The enabled control with that key or label, once it shows."""
        match = f"w['enabled'] and {name!r} in (w['key'], w['label'])"
        return self.wait(f"[w for w in widgets if {match}]")[0]

    def cell(self, x, y):
        """The middle of a cell of the large board."""
        left, top, width, height, columns, rows = self.wait(
            "app.board_rect() and (*app.board_rect(), view.board.width, view.board.height)"
        )
        return int(left + (x + 0.5) * width / columns), int(top + (y + 0.5) * height / rows)

    def screenshot(self, path):
        need("import")
        self.focus()
        self.ask("True")
        self.desktop.run("import", "-silent", "-window", self.id, path)
        return Path(path)

    def _question(self, expression, patience):
        self._line.settimeout(patience + PATIENCE)
        answer = b""
        with suppress(ConnectionError):
            question = json.dumps({"expression": expression, "patience": patience})
            self._line.sendall(question.encode() + b"\n")
            answer = self._answers.readline()
        assert answer, f"the window has closed:\n{self.output}"
        return json.loads(answer)

    # Doing. Each returns when the window has handled the input.

    def focus(self):
        if self.desktop.front is not self:
            self.desktop.front = self
            self.desktop.run("xdotool", "windowraise", self.id, "windowfocus", "--sync", self.id)
            self.wait("pygame.key.get_focused()")

    def move(self, place):
        self._do(*self._to(place))

    def click(self, place, button=LEFT):
        self._do(*self._to(place), "click", "--delay", 0, button)

    def click_cell(self, x, y, button=LEFT):
        self.click(self.cell(x, y), button)

    def click_widget(self, name):
        left, top, width, height = self.widget(name)["rect"]
        self.click((left + width // 2, top + height // 2))

    def mouse_down(self, button=LEFT):
        self._do("mousedown", button)

    def mouse_up(self, button=LEFT):
        self._do("mouseup", button)

    def drag(self, start, end, button=LEFT):
        self._do(*self._to(start), "mousedown", button)
        self.move([(a + b) // 2 for a, b in zip(start, end, strict=True)])
        self._do(*self._to(end), "mouseup", button)

    def press(self, *keys):
        self._do("key", *keys)

    @contextmanager
    def holding(self, key):
        self._do("keydown", key)
        try:
            yield
        finally:
            self._do("keyup", key)

    def type(self, text):
        self._do("type", "--", text)

    def resize(self, width, height):
        self._do("windowsize", self.id, width, height)
        self.wait(f"app.display.surface.size == {(width, height)}")

    def _to(self, place):
        return "mousemove", "--window", self.id, "--", int(place[0]), int(place[1])

    def _do(self, *command):
        self.focus()
        self.desktop.run("xdotool", *command)
        with suppress(AssertionError):  # The input may be meant to close the window.
            self.ask("True")

    # Ending.

    def close(self):
        """Quit in good order, without the questions that the close button asks."""
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.kill()

    def kill(self):
        """Crash."""
        self.process.kill()
        self.process.wait()
        self._answers.close()
        self._line.close()


class Desktop:
    """A screen with no window manager. The window that is being worked lies on top."""

    def __init__(self, folder, size=(1920, 1080)):
        self.folder, self.size = Path(folder), size
        self.windows, self.front = [], None

    def __enter__(self):
        screen = "{}x{}x24".format(*self.size)
        self._xvfb = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        with self._xvfb.stdout as output:
            number = output.readline().strip()
        assert number, "Xvfb did not start"
        self.display = f":{number}"
        return self

    def __exit__(self, *_):
        with ExitStack() as stack:
            stack.callback(self._xvfb.wait)
            stack.callback(self._xvfb.terminate)
            for window in self.windows:
                stack.callback(window.close)

    def run(self, *command, **options):
        """Run a program on this screen, and return what it printed."""
        return subprocess.run(
            [str(part) for part in command],
            env=os.environ | {"DISPLAY": self.display},
            stdout=subprocess.PIPE,
            text=True,
            check=True,
            timeout=PATIENCE,
            **options,
        ).stdout

    def open(self, *arguments, home=None, env=None, **preferences):
        """Run `gridparty ARGUMENTS` until its first frame.

        It has a new home with these `preferences`, or else an earlier window's `home`. It has no
        audio device unless `env` gives it one.
        """
        if home is None:
            home = self.folder / f"home-{len(self.windows)}"
            home.mkdir(parents=True)
            saved = {"version": 1, "language": "en"} | preferences
            (home / "preferences.json").write_text(json.dumps(saved))
        environment = os.environ | {
            "DISPLAY": self.display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "absent",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
            "GRIDPARTY_HOME": str(home),
            "GRIDPARTY_HOST": "127.0.0.1",
            "GRIDPARTY_DISCOVERY": "0",
        }
        window = Window(self, map(str, arguments), Path(home), environment | (env or {}))
        self.windows.append(window)
        window.ask("True")
        found = self.run(
            "xdotool", "search", "--sync", "--onlyvisible", "--pid", window.process.pid
        )
        window.id = found.split()[0]
        window.focus()
        return window


@pytest.fixture
def desktop(tmp_path):
    """A `Desktop`. The test fails if any of its windows met a fault."""
    need("Xvfb", "xdotool")
    with Desktop(tmp_path) as screen:
        yield screen
    for window in screen.windows:
        fault = window.home / "fault.log"
        assert not fault.exists(), fault.read_text()
        assert "Traceback" not in window.output, window.output
