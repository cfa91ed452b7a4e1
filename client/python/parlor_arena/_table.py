"""One session, and the loop that plays it."""

import secrets
import time
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from typing import Any, cast

from ._errors import ParlorError, Refused
from ._push import Watch
from ._secret import Secret
from ._transport import Transport, api_path
from ._types import Move, Review, Step, Transcript, View

_WAIT_SECONDS = 25

# This spaces out the requests to a server that answers waits early.
_LEAST_WAIT_SECONDS = 0.5

_BUSY_GAP_SECONDS = 5

_TOO_LATE = ("stale_turn", "not_active", "not_your_turn")


class Table:
    """One session, as one seat or a spectator deals with it. A Client makes it."""

    def __init__(self, transport: Transport, session_id: str, token: Secret, seen: View | None = None) -> None:
        self.id = session_id
        self.token: str = token
        self._transport = transport
        self._seen = seen

    def __repr__(self) -> str:
        return f"Table({self.id!r})"

    def view(self) -> View:
        """Return the session as it is now."""
        return self._note(self._call("GET"))

    def wait(self, seen: View | None = None) -> View:
        """Return once this seat is to act or, given a view, once there is a newer one.

        It returns at the end too. It holds a request open, which play does not.
        """
        while (view := self._hold(seen)) is None:
            pass
        return view

    def act(self, move: Move) -> View:
        """Play a move, which names its turn as every legal action does."""
        if move.get("turn") is None:
            raise ValueError('a move needs its "turn", or a retry could play it twice')
        return self._note(self._call("POST", "actions", body=move))

    def say(self, text: str, *, to: int | None = None, turn: int | None = None) -> Step:
        """Send a message. It waits out the limit on messages only if that can help.

        If the seat's voice was private when this Table last saw the session, the
        message is for that turn alone, so that no delay or retry makes it public.
        """
        if turn is None and self._seen and _is_private(self._seen):
            turn = self._seen["turn"]

        def is_final(refusal: Refused) -> bool:
            if refusal.code != "rate_limited":
                return False
            if turn is not None:
                return True
            view = self.view()
            return bool(view["legal_actions"]) or _has_ended(view) or _is_private(view)

        step: Step = self._transport.call(
            "POST",
            api_path("sessions", self.id, "messages"),
            self.token,
            {"text": text, "to": to, "turn": turn},
            idempotency_key=secrets.token_hex(16),
            is_final=is_final,
        )
        return step

    def steps(self, after: int = 0) -> Iterator[Step]:
        """Yield the steps so far, oldest first."""
        return self._pages("steps", after)

    def messages(self, after: int = 0) -> Iterator[Step]:
        """Yield only the chat among those steps."""
        return self._pages("messages", after)

    def transcript(self, after: int = 0) -> Transcript:
        """Return a page of the game in words. Pass its "seq" as after for the next."""
        return cast(Transcript, self._call("GET", "transcript", after=after))

    def review(self) -> Review:
        """Return a finished game's moves, graded against its solver."""
        return cast(Review, self._call("GET", "review"))

    def play(self, decide: Callable[[View], Move]) -> View:
        """Call decide once at each of this seat's turns, and return the ended session.

        A move that comes too late is dropped, and play goes on. Any other refusal,
        or an error from decide, stops it.

        It waits on the server's WebSocket, which a thread keeps alive and reconnects. In case
        a frame was lost, it also reads the session just after a deadline, and after a third of
        a turn with no news. It uses ?wait while the socket is down, where there is none, and
        where an https server offers one without TLS. For a minute after a gateway says that
        it is busy, it polls without ?wait.
        """
        view, decided_turn = self.view(), None
        if view["you"] is None:
            raise ParlorError("this token or key has no seat at the table")
        with Watch(self._transport, Secret(self.token), self.id) as watch:
            while not _has_ended(view):
                if view["legal_actions"] and view["turn"] != decided_turn:
                    decided_turn = view["turn"]
                    view = self._answer(decided_turn, decide(view))
                else:
                    view = self._await_news(watch, view)
        return view

    def _answer(self, turn: int, move: Move) -> View:
        if not isinstance(move, Mapping):
            raise TypeError(f"decide returned {type(move).__name__}, not a legal action")
        try:
            return self.act({**move, "turn": turn})
        except Refused as refusal:
            if refusal.code not in _TOO_LATE:
                raise
        return self.view()

    def _await_news(self, watch: Watch, seen: View) -> View:
        """Return a newer view from the socket or, failing that, the present one by HTTP."""
        look_at = time.monotonic() + _seconds_to_trust_push(seen)
        while not watch.is_down and (views := watch.take(look_at - time.monotonic())):
            if _order(newest := max(views, key=_order)) > _order(seen):
                return self._note(newest)
        if watch.is_down:
            if not self._transport.is_busy():
                return self._hold() or seen
            # A held request would take a Lambda slot that moves and frames need.
            time.sleep(max(_LEAST_WAIT_SECONDS, min(_BUSY_GAP_SECONDS, seen["turn_seconds"] / 6)))
        return self.view()

    def _hold(self, seen: View | None = None) -> View | None:
        """Hold one request open, and return what wait waits for, if that came."""
        began = time.monotonic()
        after, heard = _order(seen) if seen else (None, None)
        view = self._note(self._call("GET", wait=_WAIT_SECONDS, after=after, heard=heard))
        is_ready = _order(view) > _order(seen) if seen else view["legal_actions"]
        if is_ready or _has_ended(view):
            return view
        time.sleep(max(0, began + _LEAST_WAIT_SECONDS - time.monotonic()))
        return None

    def _note(self, view: View) -> View:
        """Keep the newest view, and return it."""
        if not self._seen or _order(view) >= _order(self._seen):
            self._seen = view
        return self._seen

    def _pages(self, name: str, after: int | None) -> Iterator[Step]:
        while after is not None:
            page = self._call("GET", name, after=after, limit=1000)
            yield from page[name]
            after = page["next_after"]

    def _call(self, method: str, *parts: str, body: Move | None = None, **query: int | None) -> Any:
        path = api_path("sessions", self.id, *parts, **query)
        return self._transport.call(method, path, self.token, body)


def _order(view: View) -> tuple[int, int]:
    return view["seq"], view.get("asides_heard", 0)


def _has_ended(view: View) -> bool:
    return view["status"] not in ("waiting", "active")


def _is_private(view: View) -> bool:
    return view.get("voice", {}).get("private", False)


def _seconds_to_trust_push(view: View) -> float:
    """A frame can be lost, and on AWS it takes a request to enforce a deadline promptly."""
    third = view["turn_seconds"] / 3
    if not view["deadline"]:
        return third
    deadline = datetime.fromisoformat(view["deadline"].replace("Z", "+00:00"))
    left = deadline.timestamp() - time.time()
    # Past the deadline, this clock may be fast, so ask less and less often.
    return min(third, left + 0.25 if left > 0 else max(0.5, -left))
