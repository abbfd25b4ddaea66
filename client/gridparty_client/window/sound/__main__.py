"""Write the "music", or else all the effects and jingles, to stdout as a zip of WAV files."""

import io
import os
import sys
import zipfile

from gridparty_client.window.sound.score import MUSIC, PIECES
from gridparty_client.window.sound.synth import wav


def render(album: str) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for name, piece in PIECES.items():
            if (name == MUSIC) == (album == MUSIC):
                files.writestr(name, wav(piece.compose(), piece.peak))
    return archive.getvalue()


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    sys.stdout.buffer.write(render(sys.argv[1]))
