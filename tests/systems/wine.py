"""Windows' own Python under Wine, in a prefix that is kept from run to run."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

import psutil

from tests.support.windows import ROOT, Window

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "gridparty-ci"
PYTHON, PREFIX = CACHE / "windows-python", CACHE / "wine"
SHIM = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
"""pydantic-core gets its random numbers from a library that Wine 8 lacks."""
PATIENCE_S = 900


def dos(path):
    return "Z:" + str(path).replace("/", "\\")


def environment(**more):
    """Of this process's variables, those for pip and the sandbox pass. Python's own do not."""
    variables = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "LC_", "LANG"))}
    for name in ("GRIDPARTY_HOME", "GRIDPARTY_VENV"):
        variables.pop(name, None)
    return variables | {
        "LC_ALL": "C.UTF-8",  # Wine then uses code page 1252, and takes any file name.
        "WINEPREFIX": str(PREFIX),
        "PIP_COMPILE": "0",  # Most modules are never imported, and files are slow under Wine.
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;winedbg.exe=d",
        "WINEPATH": f"{dos(PYTHON)};{dos(PYTHON / 'Library/bin')}",
        **{name: str(value) for name, value in more.items()},
    }


def for_window(desktop, home, **more):
    plain = {"SDL_AUDIODRIVER": "dummy", "SDL_FRAMEBUFFER_ACCELERATION": 0}
    return environment(DISPLAY=desktop.display, GRIDPARTY_HOME=dos(home), **plain, **more)


def run(*command, cwd=None, **variables):
    """What a Windows program prints. Python needs pipes for all of its standard streams."""
    done = subprocess.run(
        ["wine", *map(str, command)],
        input=b"",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=cwd,
        env=environment(**variables),
        timeout=PATIENCE_S,
    )
    output = done.stdout.decode("cp1252", "replace")
    assert done.returncode == 0, output
    return output


def start(display):
    """Wine's own services start here, so that they hold none of a test's pipes open."""
    if not (PYTHON / "python.exe").exists():
        # Python 3.12 needs a call that Wine 8 lacks.
        wanted = ["--platform", "win-64", "-c", "conda-forge", "python=3.11"]
        subprocess.run(["micromamba", "create", "-qy", "-p", PYTHON, *wanted], check=True)
    PREFIX.mkdir(parents=True, exist_ok=True)
    quiet = {"env": environment(DISPLAY=display), "stdout": subprocess.DEVNULL, "check": True}
    stop()
    subprocess.run(["wineserver", "--persistent"], stderr=subprocess.DEVNULL, **quiet)
    subprocess.run(["winecfg", "-v", "win10"], stderr=subprocess.DEVNULL, **quiet)
    (PREFIX / "shim.def").write_text(SHIM)
    library = PREFIX / "drive_c/windows/system32/bcryptprimitives.dll"
    link = ["x86_64-w64-mingw32-ld", "--shared", "-e", "0", PREFIX / "shim.def", "-o", library]
    subprocess.run(link, check=True)


def stop():
    """End this prefix's processes, and no others."""
    for order in ("--kill", "--wait"):
        subprocess.run(["wineserver", order], env=environment(), check=False)


def copy_checkout(folder):
    """The project's files as they are now, without what git ignores."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.run(listing, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, folder / name)


def processes_at(home):
    """The live processes that were started with this GRIDPARTY_HOME, and all that they started."""
    return [
        each
        for each in psutil.process_iter(["environ", "status"])
        if (each.info["environ"] or {}).get("GRIDPARTY_HOME") in (str(home), dos(home))
        and each.info["status"] != psutil.STATUS_ZOMBIE
    ]


class WineWindow(Window):
    """The probed window, under Wine. Its line is a TCP connection, since it can inherit none."""

    def __init__(self, desktop, checkout, home, *arguments):
        self.desktop, self.home = desktop, home
        self._log = home / "output.txt"
        variables = for_window(desktop, home, GRIDPARTY_PORT=0)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.settimeout(PATIENCE_S / 10)
            probe = ["-m", "tests.systems.probe", str(listener.getsockname()[1])]
            self.process = subprocess.Popen(
                ["wine", checkout / ".venv/Scripts/python.exe", *probe, *arguments],
                cwd=checkout,
                env=variables,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
            with self._log.open("wb") as log, self.process.stdout as output:
                self._copier = subprocess.Popen(["cat"], stdin=output, stdout=log)
            self._line, _ = listener.accept()
        self._answers = self._line.makefile("rb")
        desktop.windows.append(self)
        self.wait("True", PATIENCE_S / 5)
        self.id = desktop.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "gridparty")
        self.id = self.id.split()[0]

    def close(self):
        """The probe quits in good order when its line closes."""
        self._answers.close()
        self._line.close()
        self.process.stdin.close()
        try:
            return self.process.wait(PATIENCE_S / 10)
        finally:
            self.process.kill()
            self._copier.kill()
            self._copier.wait()
