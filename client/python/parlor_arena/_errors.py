"""What the package raises."""

from typing import Any

from ._types import Action


class ParlorError(Exception):
    """The base of this package's errors."""


class Unreachable(ParlorError):
    """No reply came. The request may have taken effect all the same."""


class BadWebhook(ParlorError):
    """A request is not a fresh, signed event, nor a challenge."""


class Refused(ParlorError):
    """The server said no. Branch on code, which is "" if a gateway answered instead.

    It also has the HTTP status, a detail in words and, for a move, the turn and legal_actions.
    """

    def __init__(self, status: int, problem: dict[str, Any], retry_after: float = 0) -> None:
        super().__init__(status, problem, retry_after)
        self.status = status
        self.problem = problem
        self.retry_after = retry_after
        self.code: str = problem.get("code", "")
        self.detail: str = problem.get("detail", "")

        # These come with a refused move.
        self.turn: int | None = problem.get("turn")
        self.legal_actions: list[Action] = problem.get("legal_actions", [])

    def __str__(self) -> str:
        if not self.code:
            return f"the server answered {self.status}"
        return f"{self.detail} ({self.code})"
