"""Who is in the room, and what can be done about each of them."""

from functools import partial
from typing import TYPE_CHECKING

from gridparty.games.base import Level
from gridparty.protocol import COLOURS
from gridparty.protocol.messages import Player
from gridparty_client.profile.i18n import N_, tr
from gridparty_client.window.screens.base import Dialog
from gridparty_client.window.screens.dialogs import Answer, Question
from gridparty_client.window.widgets import Box, Ui, badge, hotspot, icon, label, scroll, section

if TYPE_CHECKING:
    from gridparty_client.window.screens.room.scene import VisitScene

_LEVELS: dict[Level, str] = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard")}
_SLOW_MS = 200


def draw_roster(ui: Ui, box: Box, visit: "VisitScene", *, in_play: bool = False) -> None:
    room = visit.room
    height = max(24, min(34, box.height / max(1, len(room.players) + len(room.spectators))))
    with scroll(ui, box, "roster") as rows:
        for player in room.players:
            draw = partial(_player, ui, visit, player, in_play)
            section(ui, rows.cut_top(height), f"seat:{player.seat}", player, draw, ui.theme.panel)
        for name in room.spectators:
            draw = partial(_spectator, ui, visit, name)
            section(ui, rows.cut_top(height), f"spectator:{name}", name, draw, ui.theme.panel)


def _spectator(ui: Ui, visit: "VisitScene", name: str, row: Box) -> None:
    if visit.is_host:
        ask = partial(_ask_about_spectator, visit, name)
        hotspot(ui, row, name, ask, flat=True, key=f"spectator:{name}")
    icon(ui, row.cut_left(32, 4), "eye")
    label(ui, row, name, colour=ui.theme.muted, elastic=True)


def _player(ui: Ui, visit: "VisitScene", player: Player, in_play: bool, row: Box) -> None:
    theme, room = ui.theme, visit.room
    mine = player.seat == visit.replica.seat
    if visit.is_host or mine:
        do = partial(_pick_colour, visit) if mine else partial(_ask_about, visit, player)
        tip = tr("Change your colour") if mine else ""
        hotspot(ui, row, player.name, do, flat=True, key=f"player:{player.seat}", tip=tip)
    badge(ui, row.cut_left(32, 4), player.colour, min(24, row.height - 4))
    if not in_play:
        mark = row.cut_right(24, 2)
        if player.ready:
            icon(ui, mark, "check", theme.green)
    if not player.connected:
        label(ui, row.cut_right(48), tr("away"), size=12, colour=theme.red, align="right")
    elif player.bot:
        icon(ui, row.cut_right(22), "bot")
    elif player.ping_ms is not None and not visit.private:
        tone = theme.red if player.ping_ms > _SLOW_MS else theme.muted
        ping = tr("{n} ms", n=player.ping_ms)
        label(ui, row.cut_right(48), ping, size=12, colour=tone, align="right", elastic=True)
    if wins := next((entry.wins for entry in room.tally if entry.seat == player.seat), 0):
        label(ui, row.cut_right(18), str(wins), size=14, bold=True, colour=theme.accent)
        icon(ui, row.cut_right(20, 2), "trophy", theme.accent, 15)
    crown = 22 if player.seat == room.host and not visit.private else 0
    name = Box(row.x, row.y, row.width - crown, row.height)
    tone = theme.text if player.connected else theme.muted
    row.cut_left(label(ui, name, player.name, colour=tone, bold=mine, elastic=True))
    if crown:
        icon(ui, row.cut_left(crown + 4), "crown", theme.accent, 15)


def _ask_about(visit: "VisitScene", player: Player) -> None:
    kick = partial(visit.link.kick, seat=player.seat)
    answers = [Answer(tr("Remove from the room"), kick, grave=True)]
    if player.connected and not player.bot:
        hand_over = partial(visit.link.hand_over, player.seat)
        answers.insert(0, Answer(tr("Make host"), hand_over, icon="crown"))
    visit.app.push(Question(visit.app, player.name, "", answers))


def _ask_about_spectator(visit: "VisitScene", name: str) -> None:
    kick = Answer(tr("Remove from the room"), partial(visit.link.kick, name=name), grave=True)
    visit.app.push(Question(visit.app, name, "", [kick]))


def ask_for_bot(visit: "VisitScene") -> None:
    answers = [Answer(tr(name), partial(visit.link.add_bot, key)) for key, name in _LEVELS.items()]
    sentence = tr("How well should it play? It sees only what you see.")
    visit.app.push(Question(visit.app, tr("Add a bot"), sentence, answers))


def _pick_colour(visit: "VisitScene") -> None:
    visit.app.push(_Colours(visit))


class _Colours(Dialog):
    def __init__(self, visit: "VisitScene") -> None:
        super().__init__(visit.app)
        self.visit = visit

    def draw(self, ui: Ui) -> None:
        box = self.frame(ui, tr("Change your colour"), 8 * 52, 2 * 52)
        owners = {player.colour: player for player in self.visit.room.players}
        for colour, cell in enumerate(box.grid(COLOURS // 2, 2, 4)):
            owner = owners.get(colour)
            mine = owner is not None and owner.seat == self.visit.replica.seat
            face = hotspot(
                ui,
                cell,
                owner.name if owner else "",
                partial(self._pick, colour),
                colour=ui.theme.text if mine else None,
                flat=True,
                enabled=owner is None or mine,
                default=mine,
                key=f"colour:{colour}",
                tip=owner.name if owner else "",
            )
            badge(ui, face, colour, 38 if owner is None or mine else 18)

    def _pick(self, colour: int) -> None:
        self.visit.link.pick_colour(colour)
        self.back()
