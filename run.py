"""Set gridparty up in ./.venv, with nothing but Python 3.11 or later, and run it.

python run.py [ARGUMENTS]          play: the `gridparty` command
python run.py server [ARGUMENTS]   the headless server: `gridparty-server`
python run.py test [ARGUMENTS]     the tests: pytest
python run.py lint                 ruff, mypy and import-linter
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def set_up(*, tools: bool) -> None:
    """Install what is missing. A stamp remembers which requirements were installed."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / ("tools.stamp" if tools else "game.stamp")
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Setting up in {VENV}. This takes a minute, once.", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Python could not make an environment. On Debian or Ubuntu, install python3-venv.")
    project = ".[dev,cluster]" if tools else "."
    install = ["-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", project]
    if subprocess.call([BIN / "python", *install], cwd=ROOT):
        sys.exit("The installation failed, as pip says above. Check the network, and run it again.")
    stamp.write_text(digest)


def become(program: str, arguments: list[str]) -> int:
    """Hand over to the program, so that signals reach it. Windows cannot, and waits instead."""
    command = [str(BIN / program), *arguments]
    return subprocess.call(command) if os.name == "nt" else os.execv(command[0], command)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("gridparty needs Python 3.11 or later.")
    command = arguments[0] if arguments else ""
    set_up(tools=command in ("test", "lint"))
    if command == "lint":
        return max(subprocess.call([BIN / tool, *flags], cwd=ROOT) for tool, *flags in LINTERS)
    if command == "test":
        os.chdir(ROOT)
        return become("pytest", arguments[1:])
    if command == "server":
        return become("gridparty-server", arguments[1:])
    return become("gridparty", arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
