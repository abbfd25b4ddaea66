"""The container files, read so that their own commands can be run without a container engine."""

import contextlib
import json
import re
import shutil
import subprocess
import sysconfig
import tempfile
import tomllib
import venv
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

from tests.support.postgres import require

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def instructions(keyword):
    """The arguments of each of the Dockerfile's instructions of one kind."""
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    return re.findall(rf"^{keyword} (.*)", text, re.MULTILINE)


def image_packages():
    [command] = [run for run in instructions("RUN") if "--constraint" in run]
    return command.partition("constraints.txt")[2].split()


def compose(*flags, dot_env="", **variables):
    """The services that Compose would start, given only this .env file and these variables."""
    program = require(shutil.which("docker-compose"), "docker-compose, such as conda-forge's")
    command = [program, *flags, "config", "--format", "json"]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(ROOT / "docker-compose.yml", folder)
        if dot_env:
            Path(folder, ".env").write_text(dot_env)
        done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout.replace("$$", "$").replace(folder, str(ROOT)))["services"]


class Image:
    """A Python that can import only what the Dockerfile copies and installs."""

    def __init__(self, folder):
        self._bin = folder / "bin"
        venv.create(folder, symlinks=True)
        site = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
        for name in image_packages():
            self._link(name, site)
        for copy in instructions("COPY"):
            for source in map(ROOT.joinpath, copy.split()[:-1]):
                for marker in source.glob("*/__init__.py"):
                    (site / marker.parent.name).symlink_to(marker.parent)
        for name, target in PROJECT["scripts"].items():
            module, function = target.split(":")
            (script := self._bin / name).write_text(
                f"#!{self._bin}/python\nimport {module}\n"
                f"if __name__ == '__main__':\n    raise SystemExit({module}.{function}())\n"
            )
            script.chmod(0o755)

    def environment(self, variables):
        built_in = dict(pair.split("=") for line in instructions("ENV") for pair in line.split())
        return built_in | variables | {"PATH": str(self._bin), "GRIDPARTY_HOST": "127.0.0.1"}

    @contextlib.contextmanager
    def running(self, variables):
        [entry_point] = map(json.loads, instructions("ENTRYPOINT"))
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(entry_point, env=self.environment(variables), **streams) as process:
            try:
                yield process
            finally:
                process.kill()

    def healthy(self, variables):
        [check] = instructions("HEALTHCHECK")
        command = json.loads(check.partition("CMD")[2])
        done = subprocess.run(command, env=self.environment(variables), capture_output=True)
        return done.returncode == 0

    def _link(self, name, site):
        package = distribution(name)
        for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (site / top).exists():
                (site / top).symlink_to(package.locate_file(top))
        for need in map(Requirement, package.requires or []):
            if need.marker is None or need.marker.evaluate({"extra": ""}):
                self._link(need.name, site)
