"""Synthesised sound, kept in the data folder so that only the first launch pays for it.

An album is a zip of WAV files. Its name holds a checksum of the code that made it, so one from
another version is never played.
"""

import io
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from gridparty_client.profile import folders, private_file


def cached(album: str) -> dict[str, bytes]:
    """The album's WAV files by name, or none if it is missing or damaged."""
    try:
        return _unpack(_path(album).read_bytes())
    except OSError:
        return {}


def keep(album: str, archive: bytes) -> dict[str, bytes]:
    """Unpack a new album, and store it if the folder allows."""
    if waves := _unpack(archive):
        with suppress(OSError):
            path = _path(album)
            path.parent.mkdir(parents=True, exist_ok=True)
            for outdated in path.parent.glob(f"{album}-*.zip"):
                outdated.unlink()
            private_file.replace(path, archive)
    return waves


def _unpack(archive: bytes) -> dict[str, bytes]:
    try:
        files = zipfile.ZipFile(io.BytesIO(archive))
        return {name: files.read(name) for name in files.namelist()}
    except (zipfile.BadZipFile, EOFError, ValueError, RuntimeError):
        return {}


def _path(album: str) -> Path:
    code = b"".join(Path(__file__).with_name(n).read_bytes() for n in ("score.py", "synth.py"))
    return folders.data_dir() / "sounds" / f"{album}-{zlib.crc32(code):08x}.zip"
