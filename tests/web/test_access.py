"""What a device asks for: less motion, and its language."""

import pytest

from gridparty.locales import LANGUAGES
from tests.support.browsers import in_browser

pytestmark = in_browser
ROUNDS = {
    "2048": ([[0] * 4, [0, 2, 2, 0], [0] * 4, [0] * 4], {"kind": "slide", "dir": "left"}),
    "minesweeper": (["*...", "....", "...*"], {"kind": "reveal", "x": 0, "y": 0}),
}
PICTURES = """new Set([20, 40, 60].map((ms) => {
    view.draw(ms);
    return view.canvas.toDataURL();
})).size"""


@pytest.mark.parametrize(("motion", "pictures"), [("no-preference", 3), ("reduce", 1)])
@pytest.mark.parametrize("game", ROUNDS)
async def test_a_move_is_animated_unless_the_device_asks_for_less(site, game, motion, pictures):
    phone, (layout, action) = await site.phone(options={"reduced_motion": motion}), ROUNDS[game]
    await phone.play(game, layout=layout, **{"lives": 3} if game == "minesweeper" else {})
    await phone.ask("void (view.context.now = () => 0)")
    await phone.ask("view.context.act(values)", action)
    await phone.wait("view.board.version === 1")
    await phone.ask("void (await load('games/minesweeper/feedback.js'))")
    assert await phone.ask(PICTURES) == pictures


async def test_the_page_offers_the_languages_that_the_server_has(site):
    assert await site.run("kit/i18n.js", "(module) => module.LANGUAGES") == LANGUAGES
