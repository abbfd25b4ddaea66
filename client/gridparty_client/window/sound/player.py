"""Playing the score.

Synthesis in a thread would fight the window for the interpreter, so a child process does it. That
process imports this module on its way, which is why pygame is imported late.
"""

import io
import subprocess
import sys
import threading
import time
from typing import TYPE_CHECKING, Literal

from gridparty_client.window.sound import cache

if TYPE_CHECKING:
    import pygame

    from gridparty_client.profile.preferences import Preferences

CHANNELS = 12
FADE_MS = 400
START_DELAY = 0.25
"""Seconds that the first frame has the machine to itself."""
MIN_GAP = 0.04
"""Seconds. One effect many times at once, from a team or a bot, would only be louder."""


class Sound:
    """The window's sound. Effects that are asked for before they are ready are skipped."""

    def __init__(self, preferences: "Preferences") -> None:
        self.ready = threading.Event()
        """Set when all is loaded, or it is clear that there will be no sound."""
        self._preferences = preferences
        self._clips: dict[str, pygame.mixer.Sound] = {}
        self._played_at: dict[str, float] = {}
        self._music_channel: pygame.mixer.Channel | None = None
        self._music_wanted = self._music_playing = False
        self._synthesiser: subprocess.Popen[bytes] | None = None
        self._lock = threading.RLock()
        self._closed = threading.Event()
        self._loader = threading.Thread(target=self._serve, name="sound", daemon=True)
        self._loader.start()

    def play(self, name: str) -> None:
        clip, now = self._clips.get(name), time.monotonic()
        if clip and clip.get_volume() and now - self._played_at.get(name, 0) >= MIN_GAP:
            self._played_at[name] = now
            clip.play()

    def music(self, on: bool) -> None:
        """Start or stop the loop. Asking for what is already so changes nothing."""
        with self._lock:
            self._music_wanted = on
            clip, channel = self._clips.get("music"), self._music_channel
            if clip is None or channel is None:
                return
            audible = on and clip.get_volume() > 0
            if audible and not self._music_playing:
                channel.play(clip, loops=-1)
            elif self._music_playing and not audible:
                channel.fadeout(FADE_MS)
            self._music_playing = audible

    def jingle(self, outcome: Literal["win", "loss"]) -> None:
        """Stop the music for the end of a round."""
        self.music(False)
        self.play(outcome)

    def apply_volumes(self) -> None:
        """Follow the preferences, in what is already playing too."""
        chosen = self._preferences
        with self._lock:
            for name, clip in self._clips.items():
                volume = chosen.music_volume if name == "music" else chosen.effects_volume
                clip.set_volume(0 if chosen.muted else volume)
            self.music(self._music_wanted)

    def close(self) -> None:
        """Give the device back. Call it before `pygame.quit`."""
        with self._lock:
            self._closed.set()
            self._clips = {}
            if self._synthesiser:
                self._synthesiser.kill()
        self._loader.join()

    def _serve(self) -> None:
        """Hold the device from open to close: on Windows it belongs to the thread that opens it."""
        import pygame

        if self._closed.wait(START_DELAY):
            return
        try:
            pygame.mixer.init(buffer=512)
            pygame.mixer.set_num_channels(CHANNELS)
            pygame.mixer.set_reserved(1)
            self._music_channel = pygame.mixer.Channel(0)
            self._load("effects")
            self._load("music")
        except (pygame.error, OSError):
            pass  # No device: the game is played in silence.
        finally:
            self.ready.set()
        self._closed.wait()
        pygame.mixer.quit()

    def _load(self, album: str) -> None:
        import pygame

        waves = cache.cached(album) or cache.keep(album, self._synthesise(album))
        clips = {name: pygame.mixer.Sound(io.BytesIO(wave)) for name, wave in waves.items()}
        for clip in clips.values():
            clip.set_volume(0)
        with self._lock:
            if not self._closed.is_set():
                self._clips = self._clips | clips
                self.apply_volumes()

    def _synthesise(self, album: str) -> bytes:
        with self._lock:
            if self._closed.is_set():
                return b""
            self._synthesiser = subprocess.Popen(
                [sys.executable, "-P", "-m", "gridparty_client.window.sound", album],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        return self._synthesiser.communicate()[0]
