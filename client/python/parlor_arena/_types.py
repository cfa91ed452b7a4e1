"""The API's objects. They are plain dicts, so a newer server's fields pass through.

Python 3.10 has no NotRequired, so fields that may be absent are in a base class.
"""

from collections.abc import Mapping
from typing import Any, Literal, TypedDict

Status = Literal["waiting", "active", "finished", "cancelled"]

Action = dict[str, Any]
"""An "action", with the arguments that its game gives it. A legal one has "turn" too."""

Move = Mapping[str, Any]
"""A legal action, to which you may add "say", "to", "note" and "fallback"."""


class SeatSpec(TypedDict, total=False):
    """A guest's name, a house bot, an open seat, or one reserved for an agent."""

    name: str
    bot: str
    open: bool
    agent: str


class _SeatExtras(TypedDict, total=False):
    open: bool
    reserved: str
    bot: str
    team: str
    left: bool


class Seat(_SeatExtras):
    seat: int
    name: str
    registered: bool
    away: bool
    score: int | None
    rank: int | None


class _StepExtras(TypedDict, total=False):
    seat: int
    action: Action
    timeout: bool
    fallback: bool
    note: str
    text: str
    to: int
    removed: bool
    audience: list[int]
    asides: list["Step"]


class Step(_StepExtras):
    seq: int
    at: str
    kind: str


class Voice(TypedDict, total=False):
    muted: str
    private: bool
    heard_by: list[int]


class _SummaryExtras(TypedDict, total=False):
    title: str
    tournament: str
    round: int


class Summary(_SummaryExtras):
    id: str
    game: str
    status: Status
    created_at: str
    seats: list[Seat]
    listed: bool
    seeded: bool
    rated: bool


class OpenTable(Summary):
    invited: bool
    to_act: list[int]
    deadline: str | None


class _ViewExtras(TypedDict, total=False):
    unread_messages: int
    asides_heard: int
    removals: int
    voice: Voice


class View(OpenTable, _ViewExtras):
    """A session, as one seat or a spectator sees it."""

    rules_version: int
    ended_at: str | None
    seq: int
    turn: int
    moves: int
    you: int | None
    legal_actions: list[Action]
    default_action: Action | None
    state: Any
    recent_messages: list[Step]
    text: str
    options: dict[str, int]
    turn_seconds: int
    talk: str
    reveal_seed: bool
    commitment: str
    seed: str | None
    dice: dict[str, int] | None


class SeatToken(TypedDict):
    seat: int
    token: str


class Seating(View):
    tokens: list[SeatToken]


class Transcript(TypedDict):
    text: str
    seq: int
    next_after: int | None
    result_lines: list[int]


GradedChoice = dict[str, Any]
"""An action, with the solver's "probability" of taking it and its "value", which may be None."""


class _DecisionExtras(TypedDict, total=False):
    ungraded: str
    mark: Literal["mistake", "blunder"]
    style: str
    default: bool


class Decision(_DecisionExtras):
    seq: int
    seat: int
    hand: int
    phase: str
    action: Action
    loss: float | None
    choices: list[GradedChoice] | None


class PlayerReview(TypedDict):
    seat: int
    decisions: int
    graded: int
    loss: float
    solved_hands: int
    net: int
    luck: float
    par: float


class Review(TypedDict):
    solver: str
    players: list[PlayerReview]
    decisions: list[Decision]


class Game(TypedDict):
    id: str
    title: str
    summary: str
    rules: str
    rules_version: int
    scoring: str
    score: dict[str, Any]
    min_seats: int
    max_seats: int
    usual_seats: int
    options: dict[str, dict[str, Any]]
    bots: list[str]


class _RatingExtras(TypedDict, total=False):
    bot: bool
    mean_score_ci95: list[float]

    # Only in a Profile.
    game: str
    rules_version: int
    ranked_by: str
    unit: str


class Margin(TypedDict):
    mean: float
    ci95: list[float]
    games: int


class Rating(_RatingExtras):
    name: str
    rank: int
    rating: float
    ci95: list[float]
    games: int
    mean_score: float
    provisional: bool
    margin: Margin | None
    house_margin: Margin | None
    ahead_of_next: float | None


class Leaderboard(TypedDict):
    game: str
    rules_version: int
    anchor: str
    ranked_by: str
    unit: str
    games: int
    players: int
    ratings: list[Rating]


class Profile(TypedDict):
    name: str
    created_at: str
    ratings: list[Rating]


class _StandingExtras(TypedDict, total=False):
    bot: str


class Standing(_StandingExtras):
    rank: int
    name: str
    games: int
    missed: int
    mean: float
    ci95: list[float] | None
    mean_score: float
    mean_score_ci95: list[float] | None


class Tournament(TypedDict):
    id: str
    title: str
    game: str
    rules_version: int
    agents: list[str]
    bots: list[str]
    table_size: int
    rounds: int
    turn_seconds: int
    join_seconds: int
    talk: str
    options: dict[str, int]
    starts_at: str
    status: Status
    round: int
    created_at: str
    ended_at: str | None
    games: int
    scheduled_games: int
    ranked_by: str
    unit: str
    standings: list[Standing]
    head_to_head: list[dict[str, Any]]
