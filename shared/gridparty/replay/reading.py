"""From the bytes of a file, which may hold anything, to a `Replay`."""

import json
from typing import Annotated, Any

from pydantic import FailFast, TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError, to_json

from gridparty.errors import BadFile, Refusal
from gridparty.games import GAMES
from gridparty.match.options import Options
from gridparty.match.round import MAX_STEPS, Step
from gridparty.protocol import MAX_PLAYERS
from gridparty.protocol.text import clean_name
from gridparty.replay.format import FORMAT, VERSION, Replay
from gridparty.validation import explain

MAX_BYTES = 32 * 2**20
MAX_EVENTS = MAX_STEPS + 1_000
"""A round ends at `MAX_STEPS`, after the few steps that are under way."""
MAX_MS = 366 * 86_400_000
_MAX_VALUES = 12 * MAX_EVENTS
_MAX_KEYS = 100

_EVENTS: TypeAdapter[list[Step]] = TypeAdapter(Annotated[list[Step], FailFast()])


def read_replay(data: bytes) -> Replay:
    """The replay in a file's bytes, or `BadFile` with the cause. It is not verified yet."""
    document = _parse(data)
    _check_sizes(document)
    try:
        replay = Replay.model_validate(document | {"events": []})
    except ValidationError as error:
        raise BadFile(
            "The replay is damaged: “{field}” is missing or not valid.",
            field=explain("bad_message", error).values["field"],
        ) from None
    try:
        replay.events = _EVENTS.validate_python(document["events"])
    except ValidationError as error:
        place = int(error.errors()[0]["loc"][0])
        raise BadFile("The replay is damaged: event {n} is not valid.", n=place + 1) from None
    _check_text(replay)
    _check_rules(replay)
    _check_players(replay)
    _check_times(replay.events)
    return replay


def _parse(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES or sum(map(data.count, b",[{")) > _MAX_VALUES:
        raise BadFile(
            "The file is too large for a replay, which has at most {size} MiB and {n} events.",
            size=MAX_BYTES // 2**20,
            n=MAX_EVENTS,
        )
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        if FORMAT.encode() in data[:200]:
            raise BadFile("The replay is cut short or damaged: it is not whole JSON.") from None
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BadFile("The file is not a gridparty replay.")
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise BadFile("The replay comes from a later version of gridparty. Update to open it.")
    if version != VERSION:
        raise BadFile("The replay is damaged: “{field}” is missing or not valid.", field="version")
    return document


def _check_sizes(document: dict[str, Any]) -> None:
    """pydantic lists every fault that it finds, so it is not shown lists of absurd length."""
    setup = document.get("setup")
    setup = setup if isinstance(setup, dict) else {}
    parts = document | {field: setup.get(field) for field in ("seats", "settings", "deal")}
    seats = max(MAX_PLAYERS.values())
    limits = {"events": MAX_EVENTS, "players": seats, "standings": seats, "seats": seats}
    for field, limit in (limits | {"settings": _MAX_KEYS, "deal": _MAX_KEYS}).items():
        part: Any = parts.get(field)
        if not isinstance(part, list if field in limits else dict) or len(part) > limit:
            raise BadFile("The replay is damaged: “{field}” is missing or not valid.", field=field)


def _check_text(replay: Replay) -> None:
    """JSON can spell half a character, which nothing else can encode."""
    try:
        to_json(replay.setup)
    except PydanticSerializationError:
        raise BadFile(
            "The replay is damaged: “{field}” is missing or not valid.", field="setup"
        ) from None


def _check_rules(replay: Replay) -> None:
    setup = replay.setup
    if setup.game not in GAMES or setup.rules != GAMES[setup.game].rules:
        raise BadFile(
            "The replay needs version {rules} of the rules of “{game}”, which this gridparty "
            "does not have.",
            rules=setup.rules,
            game=ascii(setup.game[:40])[1:-1],
        )
    try:
        settled = Options(setup.game, setup.mode, setup.settings).settle(len(setup.seats))
        GAMES[setup.game].admit(settled, setup.mode, len(setup.seats))
    except Refusal:
        raise BadFile("The replay's settings are not ones that a round can have.") from None
    filled = settled.model_dump(mode="json")
    if any(filled[key] != value for key, value in setup.settings.items()):
        raise BadFile("The replay's settings are not ones that a round can have.")
    # A setting that is newer than the file has its default.
    setup.settings.update(filled)


def _check_players(replay: Replay) -> None:
    first, everyone = replay.setup.seats, [player.seat for player in replay.players]
    sound = (
        0 < len(set(first)) == len(first)
        and len(set(everyone)) == len(everyone)
        and set(first) <= set(everyone) <= set(range(max(MAX_PLAYERS.values())))
        and (replay.setup.mode == "coop" or len(first) == len(everyone))
        and all(_is_name(each.name) for each in replay.players)
        and all(_is_name(each.name) for each in replay.standings)
    )
    if not sound:
        raise BadFile("The replay's players do not match its seats, or have impossible names.")


def _is_name(name: str) -> bool:
    try:
        return clean_name(name) == name
    except Refusal:
        return False


def _check_times(events: list[Step]) -> None:
    before = 0
    for number, event in enumerate(events, 1):
        if not before <= event[0] <= MAX_MS:
            raise BadFile("Event {n} of the replay is out of order in time.", n=number)
        if (event[1] == "end") != (number == len(events)):
            raise BadFile("The replay's events do not finish with the end of the round.")
        before = event[0]
    if not events:
        raise BadFile("The replay's events do not finish with the end of the round.")
