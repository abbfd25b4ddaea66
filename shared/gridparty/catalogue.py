"""Making `GET /games` from the registries of games, modes and cups."""

from gridparty.cups import FORMATS, lists
from gridparty.cups.points import Points
from gridparty.games import GAMES
from gridparty.games.describe import describe
from gridparty.modes import MODES
from gridparty.palette import PALETTE
from gridparty.protocol import MAX_CHAT, MAX_NAME, MAX_PASSWORD, MAX_SEED
from gridparty.protocol.catalogue import Catalogue, CupFormatInfo, CupPreset, ModeInfo
from gridparty.protocol.requests import MAX_CUP_ROUNDS


def catalogue(server_id: str) -> Catalogue:
    return Catalogue(
        server_id=server_id,
        games=[describe(game) for game in GAMES.values()],
        modes=[ModeInfo.model_validate(mode, from_attributes=True) for mode in MODES.values()],
        cup_formats=[
            CupFormatInfo.model_validate(f, from_attributes=True) for f in FORMATS.values()
        ],
        cups=[
            CupPreset(name=name, format=Points.name, rounds=rounds)
            for name, rounds in lists.ready_made().items()
        ],
        palette=PALETTE,
        limits={
            "name": MAX_NAME,
            "seed": MAX_SEED,
            "chat": MAX_CHAT,
            "password": MAX_PASSWORD,
            "cup_rounds": MAX_CUP_ROUNDS,
        },
    )
