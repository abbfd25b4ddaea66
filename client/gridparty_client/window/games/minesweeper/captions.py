"""The line under the board that says what a player can do now."""

from gridparty.games.minesweeper.status import MinesweeperStatus
from gridparty_client.profile.i18n import tr, trn
from gridparty_client.window.games.base import ViewContext


def caption(context: ViewContext, status: MinesweeperStatus, playing: bool) -> str:
    players = [player for player in status.get("players", ()) if player["seat"] in context.players]
    fallen = [player for player in players if player["out"]]
    own = next((player for player in fallen if player["seat"] == context.seat), None)
    if (turn := status.get("turn")) is not None:
        if turn == context.seat:
            return tr("Your turn: find a mine")
        return tr("{name} is looking for a mine", name=context.name_of(turn))
    if not playing:
        return ""
    if context.variant == "versus":
        return tr("Frozen: that was a mistake") if own else tr("Flag mines to claim them")
    if status.get("start") is not None:
        return tr("Start at the marked cell.")
    if own and len(players) == 1:
        return tr("Out of lives: back in a moment")
    if own:
        return trn(
            "One safe move by your team brings you back sooner",
            "{n} safe moves by your team bring you back sooner",
            own["rescue"],
        )
    if fallen:
        return trn(
            "One safe move brings {name} back sooner",
            "{n} safe moves bring {name} back sooner",
            fallen[0]["rescue"],
            name=context.name_of(fallen[0]["seat"]),
        )
    return ""
