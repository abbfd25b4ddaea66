"""Gathering the licences of all that the bundle holds."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

HERE = Path(__file__).parent
_LICENCE = re.compile(r"licen[cs]e|copying|notice|lgpl", re.IGNORECASE)
_ALWAYS = ("pyinstaller",)
"""Its bootloader is in each program."""


def gather(sources: list[Path], folder: Path) -> None:
    """Fill `folder` with a folder for each package that any of these files comes from."""
    shutil.rmtree(folder, ignore_errors=True)
    held = {source.resolve() for source in sources}
    packages = [each for each in distributions() if _is_held(each, held)]
    texts = {
        "gridparty": [HERE.parent / "LICENSE"],
        "python": _pythons(),
        **dict(_of_conda(held)),
        **dict(_of_debian(held)),
        **{each.name: _texts_of(each) for each in packages},
    }
    for name, files in texts.items():
        (folder / name).mkdir(parents=True)
        for number, file in enumerate(files):
            target = folder / name / file.name
            shutil.copyfile(file, f"{target}.{number}" if target.exists() else target)
    lines = sorted(f"{each.name} {each.version}: {_terms_of(each)}" for each in packages)
    index = (HERE / "NOTICE.txt").read_text(encoding="utf-8") + "\n".join(lines)
    (folder / "NOTICE.txt").write_text(index + "\n", encoding="utf-8")


def _is_held(package: Distribution, held: set[Path]) -> bool:
    root = Path(str(package.locate_file(""))).resolve()
    files = (root / file for file in package.files or ())
    return package.name in _ALWAYS or (package.name != "gridparty" and not held.isdisjoint(files))


def _texts_of(package: Distribution) -> list[Path]:
    """Its licence files. One that ships none states its terms in its metadata."""
    files = [Path(str(file.locate())) for file in package.files or ()]
    texts = [file for file in files if _LICENCE.search(file.name) and ".py" not in file.suffix]
    return texts or [file for file in files if file.name == "METADATA"]


def _terms_of(package: Distribution) -> str:
    metadata = package.metadata
    classes = [each for each in metadata.get_all("Classifier", []) if each.startswith("License")]
    stated = [
        *metadata.get_all("License-Expression", []),
        *classes,
        *metadata.get_all("License", []),
    ]
    return str(stated[0]).splitlines()[0].split(" :: ")[-1] if stated else "see its folder"


def _pythons() -> list[Path]:
    folders = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
    return [file for folder in folders for file in folder.glob("LICENSE*")]


def _of_conda(held: set[Path]) -> Iterator[tuple[str, list[Path]]]:
    """A conda Python's libraries are packages of their own."""
    base = Path(sys.base_prefix).resolve()
    for record in base.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if not held.isdisjoint(base / file for file in package["files"]):
            texts = Path(package.get("extracted_package_dir", ""), "info", "licenses")
            files = [file for file in texts.rglob("*") if file.is_file()]
            yield f"conda-{package['name']}", files or [record]


def _of_debian(held: set[Path]) -> Iterator[tuple[str, list[Path]]]:
    """The system's libraries that Python links to, where dpkg can say whose they are."""
    names = [f"*/{file.name}" for file in held if str(file).startswith(("/usr/lib", "/lib"))]
    libraries = [name for name in names if ".so" in name]
    if libraries and shutil.which("dpkg-query"):
        found = subprocess.run(["dpkg-query", "-S", *libraries], capture_output=True, text=True)
        for name in {line.split(":")[0] for line in found.stdout.splitlines()}:
            yield name, list(Path("/usr/share/doc", name).glob("copyright"))
