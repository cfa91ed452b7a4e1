"""Play games on a Parlor server. Start with Client, whose queue and join return a Table to play.

Views are the API's JSON as typed dicts, so any game, and any newer field, passes through.

After a lost reply, a 429 or a 5xx, a call backs off and tries again, and the logger
"parlor_arena" tells of it at INFO. A call that fails raises a ParlorError: Refused
if the server said no, and Unreachable if no reply came in time.

Keys, tokens and secrets are never in a log or an error, and their repr is <secret>.
Use print(key) to see one.
"""

from ._client import Client
from ._errors import BadWebhook, ParlorError, Refused, Unreachable
from ._table import Table
from ._types import (
    Action,
    Decision,
    Game,
    Leaderboard,
    Margin,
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
    Standing,
    Step,
    Summary,
    Tournament,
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
    "Margin",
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
    "Standing",
    "Step",
    "Summary",
    "Table",
    "Tournament",
    "Transcript",
    "Unreachable",
    "View",
    "Voice",
    "read_webhook",
]
