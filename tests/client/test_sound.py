import time
from array import array
from itertools import pairwise

import pygame
import pytest

from gridparty_client.profile.preferences import Preferences
from gridparty_client.window.sound import Sound, __main__, cache, score, synth

EFFECTS = [name for name in score.PIECES if name != score.MUSIC]


class Tape:
    """What SDL's disk driver has been given to play."""

    def __init__(self, path):
        self.path = path

    def peak(self, seconds):
        """The loudest sample of what is recorded next."""
        rate, _, channels = pygame.mixer.get_init()
        length = int(seconds * rate) * channels * 2
        start = self.path.stat().st_size // 2 * 2
        while self.path.stat().st_size < start + length:
            time.sleep(0.005)
        with self.path.open("rb") as file:
            file.seek(start)
            return max(map(abs, array("h", file.read(length))))

    def settle(self):
        while any(pygame.mixer.Channel(n).get_busy() for n in range(12)):
            self.peak(0.05)
        self.peak(0.1)


@pytest.fixture(scope="class")
def studio(tmp_path_factory):
    home = tmp_path_factory.mktemp("sound")
    pygame.mixer.quit()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRIDPARTY_HOME", str(home))
        patch.setenv("SDL_AUDIODRIVER", "disk")
        patch.setenv("SDL_DISKAUDIOFILE", str(home / "tape.raw"))
        preferences = Preferences()
        sound = Sound(preferences)
        assert sound.ready.wait(120)
    yield sound, preferences, Tape(home / "tape.raw")
    sound.close()


class TestWithADevice:
    @pytest.fixture(autouse=True)
    def _quiet(self, studio):
        self.sound, self.preferences, self.tape = studio
        self.choose(muted=False, effects_volume=1, music_volume=1)
        self.sound.music(False)
        pygame.mixer.stop()
        self.tape.settle()

    def choose(self, **choices):
        vars(self.preferences).update(choices)
        self.sound.apply_volumes()

    def loudness(self, effect):
        start = self.tape.path.stat().st_size // 2 * 2
        self.sound.play(effect)
        self.tape.peak(0.15)
        return max(map(abs, array("h", self.tape.path.read_bytes()[start:])))

    @pytest.mark.parametrize("effect", EFFECTS)
    def test_each_effect_reaches_the_device(self, effect):
        assert self.loudness(effect) > 1000

    def test_volume_scales_an_effect(self):
        loud = self.loudness("flag")
        self.tape.settle()
        self.choose(effects_volume=0.25)
        assert self.loudness("flag") == pytest.approx(loud / 4, rel=0.05)

    def test_mute_is_silence_and_the_music_comes_back(self):
        self.sound.music(True)
        assert self.tape.peak(0.3) > 1000
        self.choose(muted=True)
        self.tape.peak(0.1)
        assert self.loudness("explosion") == 0
        self.choose(muted=False)
        self.tape.peak(0.5)
        assert self.tape.peak(0.5) > 1000

    def test_a_jingle_stops_the_music(self):
        self.sound.music(True)
        self.sound.jingle("win")
        assert self.tape.peak(1) > 1000
        self.tape.settle()
        assert self.tape.peak(0.2) == 0


def test_the_music_loops_without_a_click():
    loop = score.music()
    assert len(loop) == len(score.SONG) * score.BAR * synth.RATE
    assert abs(loop[0] - loop[-1]) <= max(abs(a - b) for a, b in pairwise(loop[-200:]))


def test_with_no_audio_device_it_plays_in_silence(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    pygame.mixer.quit()
    sound = Sound(Preferences())
    assert sound.ready.wait(60)
    sound.music(True)
    sound.play("flag")
    sound.jingle("loss")
    sound.apply_volumes()
    assert pygame.mixer.get_init() is None
    sound.close()


def test_closing_at_once_leaves_the_device_free(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.mixer.quit()
    sound = Sound(Preferences())
    sound.close()
    sound.play("flag")
    assert pygame.mixer.get_init() is None


def test_an_album_is_kept_and_a_damaged_one_is_not_used():
    waves = cache.keep("effects", __main__.render("effects"))
    assert list(cache.cached("effects")) == list(waves) == EFFECTS
    path = cache._path("effects")
    path.write_bytes(path.read_bytes()[:5000])
    assert cache.cached("effects") == {}
