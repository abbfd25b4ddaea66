"""A game's ladder."""

from gridparty.protocol.people import Ladder, Rung
from gridparty_client.connection.sources import Contact
from gridparty_client.profile.i18n import tr, trn
from gridparty_client.sdk import people
from gridparty_client.window.screens.club.pane import Pane, draw_empty
from gridparty_client.window.widgets import Box, Ui, panel, paragraph, scroll


class LadderPane(Pane[Ladder]):
    async def fetch(self, contact: Contact) -> Ladder:
        return await people.fetch_ladder(
            contact.address, self.game, player=contact.player_id, offset=self.offsets[-1]
        )

    def draw_value(self, ui: Ui, box: Box, value: Ladder) -> None:
        how = tr("Ratings start at 1000, and move in races and versus rounds between people.")
        if not value.rows:
            draw_empty(ui, box, f"{tr('Nobody is on this ladder yet.')} {how}")
            return
        panel(ui, box)
        box = box.inset(12, 10)
        paragraph(ui, box.cut_top(22, 4).inset(10, 2), how, size=13, colour=ui.theme.muted)
        if value.own and value.own not in value.rows:
            self._draw_rung(ui, box.cut_bottom(36, 6), value.own, own=True)
        with scroll(ui, box, f"ladder:{self.game}") as rows:
            for rung in value.rows:
                self._draw_rung(ui, rows.cut_top(36, 2), rung, own=rung == value.own)
            self.draw_pager(ui, rows, value.next_offset)

    def _draw_rung(self, ui: Ui, box: Box, rung: Rung, *, own: bool) -> None:
        cells = trn("One round", "{n} rounds", rung.rounds), str(rung.rating)
        self.draw_person(ui, box, str(rung.place), rung.player_id, rung.name, *cells, own=own)
