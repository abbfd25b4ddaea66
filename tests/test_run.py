"""What run.py decides to install, with the installers replaced. tests/systems runs them."""

import importlib.util
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


class Folder:
    def __init__(self, path):
        self.path, self.outcome = path, True
        path.mkdir()
        for name in ("run.py", "pyproject.toml", "constraints.txt"):
            shutil.copy(ROOT / name, path)

    def set_up(self, *extras):
        """Which of venv and pip it runs."""
        spec = importlib.util.spec_from_file_location("run", self.path / "run.py")
        self.run = run = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(run)
        steps = []

        def with_progress(_, command):
            steps.append(command[2])
            for file in Path(run.PYTHON), run.VENV / "pyvenv.cfg", self.link:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(str(self.path), encoding="utf-8")
            if command[2] == "pip" and self.outcome is KeyboardInterrupt:
                raise KeyboardInterrupt
            return command[2] == "venv" or self.outcome

        run.with_progress = with_progress
        run.set_up(list(extras))
        return steps

    @property
    def link(self):
        return self.run.site_packages() / "_editable_impl_gridparty.pth"


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "桌面")


def test_it_installs_once_and_then_only_what_is_new(folder):
    assert folder.set_up() == ["venv", "pip"]
    assert folder.set_up() == []
    assert folder.set_up("dev") == ["pip"]
    assert folder.set_up("dev") == folder.set_up() == []
    (folder.path / "constraints.txt").write_text("")
    assert folder.set_up() == ["pip"]


def test_the_sources_are_linked_in_ascii_and_found_after_a_move(folder, tmp_path):
    folder.set_up()
    folder.path = folder.path.rename(tmp_path / "elsewhere")
    assert folder.set_up() == []
    lines = folder.link.read_text(encoding="ascii").splitlines()
    assert [(folder.link.parent / line).resolve() for line in lines] == folder.run.SOURCES


def test_an_interrupted_install_begins_anew(folder):
    folder.set_up()
    (half := folder.link.with_name("half_a_package")).touch()
    folder.outcome = KeyboardInterrupt
    with pytest.raises(KeyboardInterrupt):
        folder.set_up("dev")
    folder.outcome = True
    assert folder.set_up() == ["venv", "pip"]
    assert not half.exists()


def test_failing_to_fetch_the_tools_leaves_the_game_playable(folder):
    folder.set_up()
    folder.outcome = False
    for _ in range(2):
        with pytest.raises(SystemExit, match="Check the network"):
            folder.set_up("dev")
    assert folder.set_up() == []


def test_another_python_gets_a_new_environment(folder, monkeypatch):
    folder.set_up()
    monkeypatch.setattr(sys, "version", "3.99.0")
    assert folder.set_up() == ["venv", "pip"]
