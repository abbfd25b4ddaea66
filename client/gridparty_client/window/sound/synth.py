"""A very small synthesiser. A signal is a list of samples, at `RATE` a second."""

import io
import random
import wave
from array import array
from collections.abc import Callable, Iterable
from functools import cache
from math import exp, sin, sqrt, tau
from operator import add

RATE = 22_050
CLICK_GUARD = 0.004
"""Seconds of fade that keep a signal's ends from clicking."""

Signal = list[float]
Instrument = Callable[[str, float], Signal]
"""Plays a note, such as "Bb4", for some seconds."""

_SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


def hertz(note: str) -> float:
    semitones = _SEMITONES[note[0]] + {"#": 1, "b": -1}.get(note[1], 0)
    return 440 * 2 ** (int(note[-1]) - 4 + semitones / 12)


def sample(shape: Callable[[float], float], seconds: float, fade: float = CLICK_GUARD) -> Signal:
    """`shape` of time, faded in and out."""
    return _faded([shape(i / RATE) for i in range(int(seconds * RATE))], fade)


def _faded(signal: Signal, seconds: float) -> Signal:
    length = int(seconds * RATE)
    for i in range(length):
        signal[i] *= i / length
        signal[-1 - i] *= i / length
    return signal


@cache
def bell(note: str, seconds: float) -> Signal:
    """A struck bar: bright for a moment, then nearly pure."""
    pitch = tau * hertz(note)
    return sample(
        lambda t: sin(pitch * t + 1.1 * exp(-14 * t) * sin(3 * pitch * t)) * exp(-5 * t / seconds),
        seconds,
    )


@cache
def keys(note: str, seconds: float) -> Signal:
    """A soft electric piano, which also makes a round bass."""
    pitch = tau * hertz(note)
    return sample(
        lambda t: sin(pitch * t + 1.2 * exp(-3 * t) * sin(pitch * t)) * exp(-4 * t / seconds),
        seconds,
        fade=0.008,
    )


def glide(start: float, end: float, seconds: float) -> Signal:
    """A dying tone that slides between two frequencies."""
    slope = (end - start) / seconds / 2
    return sample(lambda t: sin(tau * (start + slope * t) * t) * exp(-4 * t / seconds), seconds)


def noise(seconds: float, brightness: float, fade: float = CLICK_GUARD) -> Signal:
    """A dying hiss. `brightness` runs from near 0, a rumble, to 1."""
    chance = random.Random(0)
    level = 0.0

    def shape(t: float) -> float:
        nonlocal level
        level += brightness * (chance.uniform(-1, 1) - level)
        return level / sqrt(brightness) * exp(-5 * t / seconds)

    return sample(shape, seconds, fade)


def mix(parts: Iterable[tuple[float, float, Signal]]) -> Signal:
    """The sum of parts, each `(start in seconds, gain, signal)`."""
    total: Signal = []
    for seconds, gain, signal in parts:
        start = int(seconds * RATE)
        end = start + len(signal)
        total += [0.0] * (end - len(total))
        total[start:end] = [a + gain * b for a, b in zip(total[start:end], signal, strict=True)]
    return total


def run(instrument: Instrument, notes: str, step: float, ring: float) -> Signal:
    """Notes one `step` apart, each ringing for `ring` seconds. A dot is a rest."""
    return mix(
        (i * step, 1, instrument(note, ring)) for i, note in enumerate(notes.split()) if note != "."
    )


def looped(signal: Signal, seconds: float) -> Signal:
    """Exactly `seconds` long, with what rings on after that laid over the start."""
    length = int(seconds * RATE)
    loop, tail = signal[:length], signal[length:]
    loop[: len(tail)] = map(add, loop, tail)
    return loop + [0.0] * (length - len(loop))


def wav(signal: Signal, peak: float) -> bytes:
    """A 16-bit WAV file whose loudest sample is `peak` of full scale."""
    gain = 32_767 * peak / max(max(signal), -min(signal))
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(array("h", [int(gain * value) for value in signal]).tobytes())
    return content.getvalue()
