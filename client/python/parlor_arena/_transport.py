"""HTTP requests, and their retries."""

import http.client
import json
import logging
import random
import ssl
import time
import urllib.parse
import urllib.request
from collections.abc import Callable, Iterator, Mapping
from email.utils import parsedate_to_datetime
from typing import Any

from ._errors import ParlorError, Refused, Unreachable
from ._secret import Secret

log = logging.getLogger("parlor_arena")

# This outlasts the longest wait, and ends a request that went silent.
ATTEMPT_SECONDS = 35

# A gateway's statuses for a server that has no room, and how long they are remembered.
BUSY = (429, 503)
_BUSY_SECONDS = 60


def api_path(*parts: str, **query: str | int | None) -> str:
    """Join escaped parts under /api, with the parameters that are not None."""
    path = "/api/" + "/".join(urllib.parse.quote(part, safe="") for part in parts)
    given = {name: value for name, value in query.items() if value is not None}
    return f"{path}?{urllib.parse.urlencode(given)}" if given else path


def backoff(first: float, last: float) -> Iterator[float]:
    """Yield delays that double, with jitter."""
    while True:
        yield random.uniform(first / 2, first)
        first = min(2 * first, last)


class Transport:
    def __init__(self, url: str, patience: float) -> None:
        parts = urllib.parse.urlsplit(url.strip())
        if parts.scheme not in ("http", "https") or not parts.hostname:
            # It is not quoted, since it may be a key in the wrong place.
            raise ValueError("give the server's URL, such as http://127.0.0.1:8080")
        if "@" in parts.netloc or parts.query or parts.fragment or parts.port == 0:
            raise ValueError("a server's URL has only a host, a port and a path")
        self.url = parts.geturl().rstrip("/")
        self.is_secure = parts.scheme == "https"
        self.patience = patience
        self._busy_until = 0.0

        # The usual opener follows redirects, and takes the bearer along to any host.
        self._opener = urllib.request.OpenerDirector()
        self._opener.addheaders = [("User-Agent", "parlor-arena")]
        self._opener.add_handler(urllib.request.ProxyHandler())
        self._opener.add_handler(
            urllib.request.HTTPSHandler(context=ssl.create_default_context())
            if self.is_secure
            else urllib.request.HTTPHandler()
        )

    def note_busy(self) -> None:
        """Record that a gateway has refused a request or a frame for lack of capacity."""
        self._busy_until = time.monotonic() + _BUSY_SECONDS

    def is_busy(self) -> bool:
        return time.monotonic() < self._busy_until

    def call(
        self,
        method: str,
        path: str,
        bearer: str = "",
        body: Mapping[str, Any] | None = None,
        *,
        idempotency_key: str = "",
        is_final: Callable[[Refused], bool] = lambda _: False,
    ) -> Any:
        """Send a request. Repeat it after a lost reply, a 429 or a 5xx, while patience lasts."""
        delays, give_up = backoff(0.05, 5), None
        while True:
            try:
                return self.attempt(method, path, bearer, body, idempotency_key)
            except (Refused, Unreachable) as error:
                delay = next(delays)
                if isinstance(error, Refused):
                    if (error.status < 500 and error.status != 429) or is_final(error):
                        raise
                    delay += error.retry_after
                give_up = give_up or time.monotonic() + self.patience
                if time.monotonic() + delay > give_up:
                    raise
                log.info("%s %s: %s; trying again", method, path, error)
            time.sleep(delay)

    def attempt(
        self, method: str, path: str, bearer: str = "", body: Mapping[str, Any] | None = None, idempotency_key: str = ""
    ) -> Any:
        """Send a request once, and return the reply's JSON."""
        request = urllib.request.Request(self.url + path, method=method)
        if body is not None:
            request.data = json.dumps(dict(body), allow_nan=False).encode()
            request.add_header("Content-Type", "application/json")
        if bearer:
            request.add_header("Authorization", Secret(f"Bearer {bearer}"))
        if idempotency_key:
            request.add_header("Idempotency-Key", idempotency_key)
        try:
            with self._opener.open(request, timeout=ATTEMPT_SECONDS) as reply:
                data = reply.read()
        except (OSError, http.client.HTTPException) as error:
            cause = getattr(error, "reason", None) or error
            if isinstance(cause, ssl.SSLCertVerificationError):
                raise ParlorError(f"cannot trust {self.url}: {cause}") from error
            raise Unreachable(f"no reply from {self.url}: {cause}") from error
        if reply.status == 204:
            return None
        if 300 <= reply.status < 400:
            raise ParlorError(f"{self.url} redirects, so use the server's own URL")
        answer = json_object(data)
        if reply.status >= 400:
            # A gateway's own error is dropped: it may quote the Authorization header.
            problem = answer if answer and "code" in answer and "detail" in answer else {}
            if not problem and reply.status in BUSY:
                self.note_busy()
            retry_after = _seconds(reply.headers.get("Retry-After", ""))
            raise Refused(reply.status, problem, retry_after)
        if answer is None:
            raise ParlorError(f"{self.url} did not answer as a Parlor server does")
        return answer


def json_object(data: str | bytes) -> dict[str, Any] | None:
    """Parse a JSON object, or return None for anything else."""
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def _seconds(retry_after: str) -> float:
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    except (ValueError, OverflowError):
        return 0
