"""A watch on the server's WebSocket, which a thread keeps connected."""

import json
import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from ._errors import ParlorError, Refused
from ._secret import Secret
from ._transport import BUSY, Transport, api_path, backoff, json_object, log
from ._types import View

# websockets logs frames, and a watch frame holds a token. This logger is outside
# the hierarchy, so that no configuration turns it on.
_SILENT = logging.Logger("parlor_arena.socket", logging.CRITICAL + 1)

# A connection that lasts this long was sound, so the next is tried at once.
_STEADY_SECONDS = 30


class Watch:
    """Follows one seat's session or, with no session_id, all of a key's."""

    def __init__(
        self,
        transport: Transport,
        token: Secret,
        session_id: str = "",
        wanted: Callable[[View], bool] = lambda _: True,
    ) -> None:
        self.is_down = False
        self._transport = transport
        self._frame = {"type": "watch", "token": token}
        if session_id:
            self._frame["session"] = session_id
        self._wanted = wanted
        self._news: SimpleQueue[View | None] = SimpleQueue()
        self._socket: ClientConnection | None = None
        self._closed = threading.Event()

    def __enter__(self) -> "Watch":
        threading.Thread(target=self._run, name="parlor-push", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        if self._socket:
            self._socket.close()

    def take(self, seconds: float) -> list[View]:
        """Wait for views. There are none if time runs out, or the caller should ask by HTTP."""
        news = []
        with suppress(Empty):
            news.append(self._news.get(timeout=max(0, seconds)))
            while True:
                news.append(self._news.get_nowait())
        return [] if None in news else [view for view in news if view]

    def _run(self) -> None:
        delays = backoff(0.2, 60)
        try:
            while not self._closed.is_set():
                began = time.monotonic()
                try:
                    if not (url := self._find_socket()):
                        return
                    self._listen(url)
                except (ParlorError, WebSocketException, OSError) as error:
                    log.info("push is down: %s", type(error).__name__)
                    if isinstance(error, InvalidStatus) and error.response.status_code in BUSY:
                        self._transport.note_busy()
                self._mark_down()
                if time.monotonic() - began > _STEADY_SECONDS:
                    delays = backoff(0.2, 60)
                self._closed.wait(next(delays))
        except (ImportError, ValueError) as error:  # A proxy that websockets cannot use.
            log.warning("push is off: %s", type(error).__name__)
        finally:
            self._mark_down()

    def _mark_down(self) -> None:
        if not self.is_down:
            self.is_down = True
            self._news.put(None)

    def _find_socket(self) -> str | None:
        """Return the socket's URL, or None if there is none that a token may go to."""
        try:
            address = self._transport.attempt("GET", api_path("push"))
        except Refused as refusal:
            if refusal.status == 404:
                return None
            raise
        path, url = address.get("path"), str(address.get("url"))
        if isinstance(path, str) and path.startswith("/"):  # The server may not know of a proxy's prefix.
            return "ws" + self._transport.url.removeprefix("http") + path
        if self._transport.is_secure and not url.startswith("wss://"):
            log.warning("push is off: an https server offers a socket with no TLS")
            return None
        return url

    def _listen(self, url: str) -> None:
        """Pass views on, until the connection or the watch fails."""
        # websockets sends protocol pings from its own thread, and these cost nothing.
        with connect(url, logger=_SILENT, close_timeout=1, max_size=2**24) as socket:
            self._socket = socket
            if self._closed.is_set():
                return
            socket.send(json.dumps(self._frame))
            self.is_down = False
            for data in socket:
                match json_object(data):
                    case {"type": "session", "session": view}:
                        if self._wanted(view):
                            self._news.put(view)
                    case {"type": "error", "code": "too_large" | "not_found"}:
                        self._news.put(None)
                    case {"type": str(kind)} if kind != "error":
                        pass
                    case {"type": "error"} | None:
                        return
                    case _:  # A gateway answered in the server's place.
                        self._transport.note_busy()
                        return
