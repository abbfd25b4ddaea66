"""Draw the built-in Minesweeper skin, "garden": python -m scripts.make_skin"""

import pygame

from gridparty_client.window.games.minesweeper.skin import BUILT_IN, TILE_NAMES

SIDE = 16
INKS = {
    "k": "#33241c",
    "b": "#6b4a36",
    "m": "#54505e",
    "p": "#f5a3b5",
    "w": "#fffaf0",
    "r": "#e03a4a",
    "R": "#a82238",
    "g": "#245c2c",
    "y": "#ffd84a",
}
DIGIT_INKS = "#1f5fd0 #237a2e #d02c34 #6c34b0 #9a4a08 #087f88 #2a2020 #6c6670"
DIGITS = """
..##.. .####. #####. ##.##. ###### .####. ###### .####.
.###.. ##..## ....## ##.##. ##.... ##.... ....## ##..##
..##.. ....## ....## ##.##. #####. #####. ...##. ##..##
..##.. ...##. .####. ##.##. ....## ##..## ...##. .####.
..##.. ..##.. ....## ###### ....## ##..## ..##.. ##..##
..##.. .##... ....## ...##. ....## ##..## ..##.. ##..##
..##.. ##.... ....## ...##. ##..## ##..## ..##.. ##..##
.####. ###### #####. ...##. .####. .####. ..##.. .####.
"""
FLAG = """
.kw.......
.krrrw....
.krrrrrrw.
.krrrrrrrr
.krrrrRRR.
.kRRRR....
.kR.......
.k........
.k........
.k........
gggg......
"""
QUESTION = """
.wwww.
wwggww
gg..ww
...wwg
..wwg.
..ww..
..gg..
..ww..
..ww..
..gg..
"""
MOLE = """
....mmmm....
..mmmmmmmm..
..mmmmmmmm..
.mmwkmmkwmm.
.mmmmmmmmmm.
.mmmmppmmmm.
.mmmmppmmmm.
.mmmmwwmmmm.
.ppmmmmmmpp.
bppbbbbbbppb
bbbbbbbbbbbb
"""
DAISY = """
...www...
.w.www.w.
wwwyyywww
wwwyyywww
.w.www.w.
...www...
....g....
.gg.g.gg.
..ggggg..
....g....
"""
SPARKS = """
y.....yy.....y
.y..........y.
..............
..............
..............
y............y
"""
CROSS = "\n".join(
    "".join("k" if min(abs(x - y), abs(x + y - 11)) < 1 else "." for x in range(12))
    for y in range(12)
)


def ground(fill: str, light: str, shade: str, specks: list[tuple[int, int]]) -> pygame.Surface:
    tile = pygame.Surface((SIDE, SIDE))
    tile.fill(shade)
    tile.fill(light, (0, 0, SIDE - 1, SIDE - 1))
    tile.fill(fill, (1, 1, SIDE - 2, SIDE - 2))
    for speck in specks:
        tile.set_at(speck, pygame.Color(fill).lerp(shade, 0.5))
    return tile


def grass() -> pygame.Surface:
    tufts = [(3, 4), (4, 5), (5, 4), (10, 10), (11, 11), (12, 10), (11, 3), (4, 12)]
    return ground("#6cbc4c", "#98dc6c", "#3c8434", tufts)


def soil() -> pygame.Surface:
    return ground("#ecd6a8", "#ecd6a8", "#d0b480", [(2, 3), (13, 6), (3, 13)])


def stamp(
    tile: pygame.Surface, art: str, inks: dict[str, str] = INKS, top: int | None = None
) -> pygame.Surface:
    rows = art.split()
    left, top = (SIDE - len(rows[0])) // 2, top or (SIDE - len(rows)) // 2
    for y, row in enumerate(rows):
        for x, ink in enumerate(row):
            if ink != ".":
                tile.set_at((left + x, top + y), inks[ink])
    return tile


def tiles() -> dict[str, pygame.Surface]:
    digits = [
        stamp(soil(), " ".join(DIGITS.split()[place::8]), {"#": ink})
        for place, ink in enumerate(DIGIT_INKS.split())
    ]
    alarm = ground("#f0584c", "#f0584c", "#b02c34", [])
    pictures = [
        soil(),
        *digits,
        grass(),
        stamp(grass(), FLAG),
        stamp(grass(), QUESTION),
        stamp(soil(), MOLE),
        stamp(stamp(alarm, MOLE, top=4), SPARKS, top=1),
        stamp(stamp(soil(), FLAG), CROSS),
        stamp(grass(), DAISY),
    ]
    return dict(zip(TILE_NAMES, pictures, strict=True))


if __name__ == "__main__":
    folder = BUILT_IN / "garden"
    folder.mkdir(parents=True, exist_ok=True)
    for name, tile in tiles().items():
        pygame.image.save(tile, folder / f"{name}.png")
