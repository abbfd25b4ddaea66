"""What a client may send. The server validates these strictly."""

from typing import TYPE_CHECKING, Annotated, Literal, Union

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError

from gridparty.errors import Refusal
from gridparty.games import GAMES
from gridparty.games.base import Action, Json, Level, Mode
from gridparty.protocol import COLOURS, MAX_PASSWORD, PROTOCOL
from gridparty.protocol.text import clean_chat, clean_name, clean_password, clean_seed
from gridparty.validation import Strict, explain

if TYPE_CHECKING:
    AnyAction = Action
    GameName = str
else:
    _ACTIONS = tuple(action for game in GAMES.values() for action in game.actions)
    AnyAction = Annotated[Union[_ACTIONS], Field(discriminator="kind")]  # noqa: UP007
    GameName = Literal[tuple(GAMES)]

Count = Annotated[int, Field(ge=0, le=2**53 - 1)]
Name = Annotated[str, AfterValidator(clean_name)]
Seed = Annotated[str, AfterValidator(clean_seed)]
Password = Annotated[str, Field(max_length=MAX_PASSWORD), AfterValidator(clean_password)]
Position = Annotated[float, Field(ge=0, le=256)]


class Hello(Strict):
    """A connection's first message."""

    protocol: int


class Create(Hello):
    """Make a room, and take seat 0 as its host."""

    type: Literal["create"] = "create"
    name: Name
    game: GameName
    mode: Mode
    settings: Json | None = None
    seed: Seed | None = None
    password: Password | None = Field(None, repr=False)
    unlisted: bool = False
    server_password: Password | None = Field(None, repr=False)
    """For a server that does not let just anyone make rooms."""


class Join(Hello):
    """Take the lowest free seat, or watch."""

    type: Literal["join"] = "join"
    name: Name
    spectate: bool = False
    password: Password | None = Field(None, repr=False)
    bot: bool = False


class Resume(Hello):
    """Take a seat back."""

    type: Literal["resume"] = "resume"
    token: str = Field(repr=False)


class Start(Strict):
    """Host: start a round."""

    type: Literal["start"] = "start"


class Finish(Strict):
    """Host: end the round now."""

    type: Literal["finish"] = "finish"


class Pause(Strict):
    """Ask for a pause, or end it."""

    type: Literal["pause"] = "pause"
    paused: bool


class Act(Strict):
    """Make a move. It gets exactly one answer."""

    type: Literal["act"] = "act"
    n: Annotated[Count, Field(ge=1)]
    action: AnyAction
    round: Count | None = None
    seen: Count | None = None


class Sync(Strict):
    """Ask for a new snapshot of each board."""

    type: Literal["sync"] = "sync"


class Leave(Strict):
    """Give the seat up."""

    type: Literal["leave"] = "leave"


class Configure(Strict):
    """Host: change the room. What is left out stays as it is.

    `settings` are laid over those chosen so far, unless `reset` is set or the game changes.
    An empty `seed` or `password` removes it. Only `password` and `unlisted` can change during
    a round or a series; `end_series` gives the series up first.
    """

    type: Literal["configure"] = "configure"
    game: GameName | None = None
    mode: Mode | None = None
    settings: Json | None = None
    reset: bool = False
    seed: Seed | None = None
    password: Password | None = Field(None, repr=False)
    unlisted: bool | None = None
    end_series: bool = False


class Ready(Strict):
    """Show or clear one's ready mark."""

    type: Literal["ready"] = "ready"
    ready: bool


class PickColour(Strict):
    """Take a colour that nobody else has."""

    type: Literal["colour"] = "colour"
    colour: int = Field(ge=0, lt=COLOURS)


class Spectate(Strict):
    """Give up one's seat to watch, or take a seat. Answered with a new `joined`."""

    type: Literal["spectate"] = "spectate"
    spectate: bool


class Kick(Strict):
    """Host: remove a player or a bot by `seat`, or a spectator by `name`."""

    type: Literal["kick"] = "kick"
    seat: Count | None = None
    name: Name | None = None


class HandOver(Strict):
    """Host: make another player the host."""

    type: Literal["hand_over"] = "hand_over"
    seat: Count


class AddBot(Strict):
    """Host: seat a bot that the server runs."""

    type: Literal["add_bot"] = "add_bot"
    level: Level = "medium"


class Say(Strict):
    """Send a chat line to the room."""

    type: Literal["chat"] = "chat"
    text: Annotated[str, AfterValidator(clean_chat)]


class Point(Strict):
    """Co-op: show teammates one's cursor, in cells from the top left; no position hides it.

    `look` adds a "look here" ping.
    """

    type: Literal["cursor"] = "cursor"
    x: Position | None = None
    y: Position | None = None
    look: bool = False


class AskHint(Strict):
    """Co-op: ask for a hint, which makes the round unranked. After a loss: was it a guess?"""

    type: Literal["hint"] = "hint"


Request = (
    Create
    | Join
    | Resume
    | Start
    | Finish
    | Pause
    | Act
    | Sync
    | Leave
    | Configure
    | Ready
    | PickColour
    | Spectate
    | Kick
    | HandOver
    | AddBot
    | Say
    | Point
    | AskHint
)

REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])


class _Envelope(BaseModel, strict=True):
    """The little that can still be made out in a request that failed validation."""

    type: str | None = None
    protocol: int | None = None
    n: Count | None = None


def _envelope(frame: bytes | str) -> _Envelope:
    try:
        return _Envelope.model_validate_json(frame)
    except ValidationError:
        return _Envelope()


def _check_protocol(spoken: int | None) -> None:
    if spoken not in (None, PROTOCOL):
        raise Refusal(
            "protocol_version",
            "This server speaks protocol {n}. Use the same version of gridparty as the host.",
            n=PROTOCOL,
        )


def parse_request(frame: bytes | str) -> Request:
    """The request in a frame, or a `Refusal` that names its fault."""
    try:
        request: Request = REQUEST.validator.validate_json(frame)
    except ValidationError as error:
        _check_protocol(_envelope(frame).protocol)
        raise explain("bad_message", error, skip=1) from None
    if type(request) is not Act and isinstance(request, Hello):
        _check_protocol(request.protocol)
    return request


def act_number(frame: bytes | str) -> int | None:
    """The `n` of a frame that was meant as an act, so that its refusal can carry it."""
    envelope = _envelope(frame)
    return envelope.n if envelope.type == "act" else None
