"""What `gridparty` exports. Every name here keeps working in later versions."""

from gridparty.errors import (
    BadAddress,
    BadFile,
    GridpartyError,
    ProtocolError,
    Refusal,
    Unreachable,
)
from gridparty.games.base import BoardView
from gridparty.protocol.messages import (
    Ack,
    Chat,
    Cursor,
    Diff,
    Error,
    Hint,
    Joined,
    Latency,
    Message,
    Player,
    Progress,
    Ranking,
    Result,
    Room,
    Snapshot,
    Standing,
)
from gridparty.replica import Replica

__all__ = [
    "Ack",
    "BadAddress",
    "BadFile",
    "BoardView",
    "Chat",
    "Cursor",
    "Diff",
    "Error",
    "GridpartyError",
    "Hint",
    "Joined",
    "Latency",
    "Message",
    "Player",
    "Progress",
    "ProtocolError",
    "Ranking",
    "Refusal",
    "Replica",
    "Result",
    "Room",
    "Snapshot",
    "Standing",
    "Unreachable",
]
