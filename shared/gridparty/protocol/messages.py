"""What the server sends. Clients ignore fields and message types that they do not know."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from gridparty.errors import ProtocolError, Refusal, Values
from gridparty.games.base import Advice, Json, Mode, Outcome

Phase = Literal["lobby", "countdown", "playing", "paused", "finished"]


class Output(BaseModel):
    """Something that the server writes."""

    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)


class Joined(Output):
    """The first answer: who you are in which room. `n` is the seat's highest applied act."""

    type: Literal["joined"] = "joined"
    room: str
    seat: int | None
    token: str = Field(repr=False)
    n: int
    server: str
    nodes: list[str] = Field(default_factory=list)
    """A cluster's other addresses, through any of which the room can be reached."""


class Player(Output):
    seat: int
    name: str
    connected: bool
    colour: int = 0
    ready: bool = False
    bot: bool = False
    playing: bool = False
    """Has a part in the current or last round. Someone who joins a race late has none."""
    ping_ms: int | None = None


class Wins(Output):
    seat: int
    wins: int


class Room(Output):
    """The whole room, after `joined` and on each change."""

    type: Literal["room"] = "room"
    game: str
    mode: Mode
    settings: Json
    phase: Phase
    round: int
    host: int
    players: list[Player]
    seed_hash: str | None
    elapsed_ms: int
    ends_at_ms: int | None
    clock_running: bool = False
    countdown_ms: int | None = None
    """What is left of the countdown."""
    paused_by: list[int] = Field(default_factory=list)
    """Who has asked for a pause. It is empty in a pause that a restart caused."""
    spectators: list[str] = Field(default_factory=list)
    next_seed: str | None = None
    """A seed that the host typed for the next round."""
    has_layout: bool = False
    locked: bool = False
    unlisted: bool = False
    ranked: bool = True
    """Whether the round in play, or else the next one, can set a record."""
    in_series: bool = False
    tally: list[Wins] = Field(default_factory=list)


class Snapshot(Output):
    """A whole board. It replaces all that the client holds of it."""

    type: Literal["snapshot"] = "snapshot"
    board: int
    round: int
    version: int
    width: int
    height: int
    cells: list[int]
    status: Json


class Diff(Output):
    """One step of a board: its changed cells, as `[index, value]`, and changed status keys."""

    type: Literal["diff"] = "diff"
    board: int
    version: int
    seat: int | None
    n: int | None
    action: Json | None
    cells: list[tuple[int, int]]
    status: Json


class Progress(Output):
    """The whole status of a board that the receiver may not see."""

    type: Literal["progress"] = "progress"
    board: int
    status: Json


class Ack(Output):
    """The answer to an act that has no diff of its own."""

    type: Literal["ack"] = "ack"
    n: int


class Error(Output):
    """A refusal. `message` is `template` filled in with `values`, for those who translate."""

    type: Literal["error"] = "error"
    code: str
    message: str
    n: int | None = None
    template: str = ""
    values: Values = Field(default_factory=dict)

    @classmethod
    def of(cls, refusal: Refusal, n: int | None = None) -> "Error":
        return cls(
            code=refusal.code,
            message=str(refusal),
            n=n,
            template=refusal.template,
            values=refusal.values,
        )


class Standing(Output):
    seat: int
    name: str
    rank: int
    outcome: Outcome
    score: int
    time_ms: int
    ping_ms: int | None = None
    share: int = 0
    """This player's contribution, in the game's own unit."""
    figures: dict[str, int | float] = Field(default_factory=dict)
    bot: bool = False
    forfeit: bool = False


class Result(Output):
    """How a round ended. `replay` is an id for `/replays/ID`."""

    type: Literal["result"] = "result"
    seed: str
    standings: list[Standing]
    tally: list[Wins]
    series_winner: int | None
    replay: str
    ranked: bool = False


class Chat(Output):
    """A chat line. `seat` is null for a spectator's."""

    type: Literal["chat"] = "chat"
    seat: int | None
    name: str
    text: str


class Cursor(Output):
    """A teammate's cursor, in cells from the top left."""

    type: Literal["cursor"] = "cursor"
    seat: int
    x: float | None
    y: float | None
    look: bool


class Hint(Output):
    """Advice on the board as it was at `version`, for the whole team. `seat` asked for it."""

    type: Literal["hint"] = "hint"
    seat: int
    version: int
    message: str
    advice: Advice


class Latency(Output):
    """A player's round trip to the server, when it has changed noticeably."""

    type: Literal["latency"] = "latency"
    seat: int
    ping_ms: int


Message = (
    Joined
    | Room
    | Snapshot
    | Diff
    | Progress
    | Ack
    | Error
    | Result
    | Chat
    | Cursor
    | Hint
    | Latency
)

MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def encode(message: Output) -> bytes:
    return message.__pydantic_serializer__.to_json(message)


def parse_message(frame: bytes | str) -> Message | None:
    """The message in a frame, or None for a type from a later version."""
    try:
        return MESSAGE.validate_json(frame)
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "union_tag_invalid":
            return None
        raise ProtocolError(
            "The server sent something that is not gridparty's protocol: {reason}.",
            reason=fault["msg"],
        ) from None
