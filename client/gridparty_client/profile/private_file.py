"""Writing a small file that only its owner may read and that several windows share."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

LOCK_WITHIN_S = 120
REPLACE_WITHIN_S = 2


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other windows from changing `path`. The lock ends with the process that holds it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = os.open(path.with_suffix(".lock"), os.O_CREAT | os.O_RDWR, 0o600)
    with ExitStack() as stack:
        stack.callback(os.close, lock)
        if sys.platform == "win32":
            import msvcrt

            # Its own waiting is in steps of a second, and ends after ten.
            _once_free(lambda: msvcrt.locking(lock, msvcrt.LK_NBLCK, 1), OSError, LOCK_WITHIN_S)
            stack.callback(msvcrt.locking, lock, msvcrt.LK_UNLCK, 1)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def replace(path: Path, content: bytes) -> None:
    """Leave either the old file or the whole new one, whatever happens meanwhile."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=path.name, suffix=".tmp")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        _once_free(lambda: Path(draft).replace(path), PermissionError, REPLACE_WITHIN_S)
    finally:
        Path(draft).unlink(missing_ok=True)


def _once_free(action: Callable[[], object], refusal: type[OSError], within_s: float) -> None:
    """Windows refuses, and does not wait, while a reader or a virus scanner has the file open."""
    deadline = time.monotonic() + within_s
    while True:
        try:
            action()
            return
        except refusal:
            if time.monotonic() > deadline:
                raise
        time.sleep(0.01)


def set_aside(path: Path) -> Path:
    """Move a damaged file to a name that nothing has yet."""
    names = (path.with_name(f"{path.stem}.damaged-{n}{path.suffix}") for n in count(1))
    return path.rename(next(name for name in names if not name.exists()))
