"""Play games on a Parlor server. Start with Client."""

from ._client import Client
from ._errors import BadWebhook, ParlorError, Refused, Unreachable
from ._table import Table
from ._types import (
    Action,
    Decision,
    Game,
    Leaderboard,
    Move,
    OpenTable,
    PlayerReview,
    Profile,
    Rating,
    Review,
    Seat,
    Seating,
    SeatSpec,
    SeatToken,
    Step,
    Summary,
    Transcript,
    View,
    Voice,
)
from ._webhooks import Challenge, Event, read_webhook

__all__ = [
    "Action",
    "BadWebhook",
    "Challenge",
    "Client",
    "Decision",
    "Event",
    "Game",
    "Leaderboard",
    "Move",
    "OpenTable",
    "ParlorError",
    "PlayerReview",
    "Profile",
    "Rating",
    "Refused",
    "Review",
    "Seat",
    "SeatSpec",
    "SeatToken",
    "Seating",
    "Step",
    "Summary",
    "Table",
    "Transcript",
    "Unreachable",
    "View",
    "Voice",
    "read_webhook",
]
