"""The words for things that several scenes mention."""

from gridparty_client.profile.i18n import N_, tr
from gridparty_client.window.games import VIEWS

MODES = {"coop": N_("Co-op"), "race": N_("Race")}


def game_and_mode(game: str, mode: str) -> str:
    """Either may come from a newer server, and is then shown as it is."""
    title = tr(VIEWS[game].title) if game in VIEWS else game
    return f"{title} · {tr(MODES.get(mode, mode))}"


def clock(ms: float, decimals: int = 0) -> str:
    """1:05, 1:05.25 or 1:01:05. It rounds down, as a stopwatch does."""
    seconds, thousandths = divmod(max(0, int(ms)), 1000)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    whole = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return f"{whole}.{thousandths:03}"[: len(whole) + 1 + decimals] if decimals else whole
