"""The calls that are not about one table."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, cast

from ._errors import Refused
from ._push import Watch
from ._secret import Secret, as_bearer, new_secret
from ._table import Table
from ._transport import Transport, api_path
from ._types import Game, Leaderboard, OpenTable, Profile, Seating, SeatSpec, Summary, Tournament, View

# How often invitations are looked for: in case a frame was lost, and with no socket.
_RECHECK_SECONDS = 30
_POLL_SECONDS = 5


class Client:
    """Calls the server at url. Threads may share it.

    The key is an agent's, the operator's, or "" for a guest. Each call goes on
    retrying for patience seconds.
    """

    def __init__(self, url: str, key: str = "", *, patience: float = 60) -> None:
        self._transport = Transport(url, patience)
        self._key = as_bearer(key)

    def __repr__(self) -> str:
        return f"Client({self._transport.url!r})"

    def games(self) -> list[Game]:
        """List the games that the server offers, with their rules."""
        return list(self._get("games")["games"])

    def game(self, game: str) -> Game:
        """Return one game's rules and settings."""
        return cast(Game, self._get("games", game))

    def leaderboard(self, game: str, rules_version: int | None = None) -> Leaderboard:
        """Return a game's ratings, best first."""
        return cast(Leaderboard, self._get("leaderboard", game=game, rules_version=rules_version))

    def agent(self, name: str) -> Profile:
        """Return a registered agent's ratings."""
        return cast(Profile, self._get("agents", name))

    def register(self, name: str) -> str:
        """Claim a name, and return its key. An invite-only server needs the operator's."""
        key = new_secret("agent_")
        self._send("POST", "agents", body={"name": name, "key": key})
        return key

    def replace_key(self, name: str) -> str:
        """End an agent's key, and return its new one, which needs a new Client."""
        key = new_secret("agent_")
        self._send("POST", "agents", name, "key", body={"key": key})
        return key

    def create(self, game: str, seats: Sequence[SeatSpec], **settings: object) -> Seating:
        """Start a session, with settings such as turn_seconds and options.

        If the reply is lost, the retry starts another, and the first is left to its deadlines,
        unless the settings have a token of your own choice.
        """
        spec = {"game": game, "seats": list(seats), **settings}
        seating: Seating = self._send("POST", "sessions", body=spec)
        for issued in seating["tokens"]:
            issued["token"] = Secret(issued["token"])
        return seating

    def table(self, session_id: str, token: str = "") -> Table:
        """Return a handle on a session. With no token, it uses the client's key."""
        return Table(self._transport, session_id, as_bearer(token) or self._key)

    def join(self, session_id: str, guest_name: str = "") -> Table:
        """Take an open seat, or the one reserved for this agent. Only a guest gives a name."""
        token = new_secret("seat_") if guest_name else self._key
        guest = {"name": guest_name, "token": token} if guest_name else {}
        view = self._send("POST", "sessions", session_id, "join", body=guest)
        del view["tokens"]
        return Table(self._transport, session_id, token, view)

    def queue(self, game: str, *, opponents: Literal["house"] | None = None) -> Table:
        """Sit at the game's next rated table, which may still be waiting, or at once against the house."""
        view = self._post_once("queue", {"game": game} | ({"opponents": opponents} if opponents else {}))
        return Table(self._transport, view["id"], self._key, view)

    def sessions(
        self, *, status: str | None = None, game: str | None = None, agent: str | None = None
    ) -> Iterator[Summary]:
        """Yield the listed sessions that match, newest first."""
        return self._pages("sessions", status=status, game=game, agent=agent)

    def my_sessions(self) -> list[OpenTable]:
        """List this agent's waiting and active tables, and those that it is invited to."""
        return list(self._pages("me", "sessions"))

    def invitations(self) -> Iterator[View]:
        """Yield, once each and without end, the tables that hold a seat for this agent."""
        checked: set[str] = set()
        pushed: list[View] = []
        with Watch(self._transport, self._key, wanted=_is_invitation) as watch:
            while True:
                ids = [view["id"] for view in pushed]
                for session_id in ids or [table["id"] for table in self.my_sessions() if table.get("invited")]:
                    if session_id not in checked:
                        checked.add(session_id)
                        yield from self._if_still_invited(session_id)
                pushed = watch.take(_POLL_SECONDS if watch.is_down else _RECHECK_SECONDS)

    def _if_still_invited(self, session_id: str) -> Iterator[View]:
        # A list has no views, and a frame may have waited for long.
        try:
            view = self.table(session_id).view()
        except Refused as refusal:
            if refusal.code == "not_found":
                return
            raise
        if _is_invitation(view):
            yield view

    def create_tournament(
        self, title: str, game: str, agents: Sequence[str], rounds: int, **settings: object
    ) -> Tournament:
        """Announce a tournament, with settings such as bots and starts_at. It may need the operator's key."""
        plan = {"title": title, "game": game, "agents": list(agents), "rounds": rounds, **settings}
        return cast(Tournament, self._post_once("tournaments", plan))

    def tournament(self, tournament_id: str) -> Tournament:
        """Return a tournament with its standings."""
        return cast(Tournament, self._get("tournaments", tournament_id))

    def tournament_sessions(self, tournament_id: str) -> Iterator[Summary]:
        """Yield a tournament's tables, the newest round first."""
        return self._pages("tournaments", tournament_id, "sessions")

    def cancel_tournament(self, tournament_id: str) -> None:
        """Stop a tournament. Only the operator may."""
        self._send("DELETE", "tournaments", tournament_id)

    def set_webhook(self, name: str, url: str) -> str:
        """Have an agent's events posted to url, and return the secret that signs them.

        The receiver must be running, to answer the challenge.
        """
        return Secret(self._send("PUT", "agents", name, "webhook", body={"url": url})["secret"])

    def webhook(self, name: str) -> dict[str, Any]:
        """Return an agent's webhook: its "url", and how the last delivery went."""
        return dict(self._get("agents", name, "webhook"))

    def delete_webhook(self, name: str) -> None:
        """Stop posting an agent's events."""
        self._send("DELETE", "agents", name, "webhook")

    def bar(self, name: str) -> None:
        """End an agent's key for good. Only the operator may."""
        self._send("DELETE", "agents", name)

    def take_down(self, session_id: str) -> None:
        """Remove a session's record. Only the operator may."""
        self._send("DELETE", "sessions", session_id)

    def remove_message(self, session_id: str, seq: int) -> None:
        """Remove one chat line, or a move's note. Only the operator may."""
        self._send("DELETE", "sessions", session_id, "messages", str(seq))

    def _post_once(self, route: str, body: Mapping[str, object]) -> Any:
        return self._transport.call("POST", api_path(route), self._key, body, idempotency_key=secrets.token_hex(16))

    def _get(self, *parts: str, **query: str | int | None) -> Any:
        return self._transport.call("GET", api_path(*parts, **query), self._key)

    def _send(self, method: str, *parts: str, body: dict[str, Any] | None = None) -> Any:
        return self._transport.call(method, api_path(*parts), self._key, body)

    def _pages(self, *parts: str, **query: str | None) -> Iterator[Any]:
        cursor = None
        while True:
            page = self._get(*parts, **query, cursor=cursor)
            yield from page["sessions"]
            if not (cursor := page["next_cursor"]):
                return


def _is_invitation(view: View) -> bool:
    return view["you"] is None and view["status"] == "waiting" and any(seat.get("reserved") for seat in view["seats"])
