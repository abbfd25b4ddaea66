"""The rules for text that people type: names, chat lines, seeds and passwords."""

import unicodedata
from collections.abc import Collection
from functools import lru_cache
from itertools import count

from gridparty.errors import Refusal
from gridparty.protocol import MAX_CHAT, MAX_NAME, MAX_SEED
from gridparty.seeds import normalise_seed

_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def _trim(text: str) -> str:
    return text.replace("\ufeff", "").strip()


def _is_blank(text: str) -> bool:
    return all(
        unicodedata.category(char) in {"Zs", "Cf", "Mn", "Me"} or char in _BLANK_LETTERS
        for char in text
    )


def _refuse_controls(text: str) -> None:
    for char in text:
        if (
            unicodedata.category(char) in _CONTROL_CATEGORIES
            or unicodedata.bidirectional(char) in _DIRECTION_CONTROLS
        ):
            raise Refusal("bad_message", "Text cannot hold control characters or line breaks.")


def clean_name(typed: str) -> str:
    name = _trim(typed)
    if len(name) > MAX_NAME:
        raise Refusal("bad_message", "A name has at most {n} characters.", n=MAX_NAME)
    if _is_blank(name):
        raise Refusal("bad_message", "A name cannot be blank.")
    _refuse_controls(name)
    return name


def clean_chat(typed: str) -> str:
    line = _trim(typed)
    if len(line) > MAX_CHAT:
        raise Refusal("bad_message", "A chat line has at most {n} characters.", n=MAX_CHAT)
    if _is_blank(line):
        raise Refusal("bad_message", "A chat line cannot be blank.")
    _refuse_controls(line)
    return line


def clean_seed(typed: str) -> str:
    """The seed that was meant, or "" for none."""
    seed = _trim(typed)
    if len(seed) > MAX_SEED:
        raise Refusal("bad_message", "A seed has at most {n} characters.", n=MAX_SEED)
    _refuse_controls(seed)
    return normalise_seed(seed)


def clean_password(typed: str) -> str:
    """The password that was meant, however a keyboard composed it, or "" for none."""
    return unicodedata.normalize("NFKC", _trim(typed))


@lru_cache(maxsize=4096)
def likeness(name: str) -> str:
    """What two names have in common if they look the same."""
    return unicodedata.normalize("NFKC", name).casefold()


def unique_name(name: str, taken: Collection[str]) -> str:
    """`name`, with a number after it if it has a twin in `taken`."""
    twins = {likeness(other) for other in taken}
    numbers = count(2)
    candidate = name
    while likeness(candidate) in twins:
        suffix = f" {next(numbers)}"
        candidate = name[: MAX_NAME - len(suffix)].rstrip() + suffix
    return candidate
