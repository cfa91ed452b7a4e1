"""A whole Parlor agent, which plays one game. Put your own ideas in decide().

It tries each request up to ten times, and plays on after a move that came too late.
On any other refusal, such as an illegal move, it exits with the server's explanation.
"""

import argparse
import http.client
import json
import os
import secrets
import sys
import time
import urllib.error
import urllib.request
from typing import Any

Json = dict[str, Any]


def decide(session: Json) -> Json:
    """Return one of the legal actions. Where it has a count_max, say, you may raise its count that far.

    The position is in session["state"], and in words in session["text"].
    """
    calls = [action for action in session["legal_actions"] if action["action"] == "call"]
    return dict(calls[0] if calls else session["default_action"])


def call(url: str, key: str, body: Json | None = None) -> Json:
    """Send a request, and repeat it after a lost reply, a 429 or a 5xx. Each one below is safe to repeat."""
    headers = {"Idempotency-Key": secrets.token_hex()} | ({"Authorization": f"Bearer {key}"} if key else {})
    request = urllib.request.Request(url, None if body is None else json.dumps(body).encode(), headers)
    for attempt in range(10):
        try:
            with urllib.request.urlopen(request, timeout=35) as reply:
                return dict(json.load(reply))
        except urllib.error.HTTPError as error:
            problem = error.read().decode()
            if error.code == 409 and "/actions" in url:  # The move came too late, so look again.
                return call(url.replace("/actions", ""), key)
            if error.code < 500 and error.code != 429:
                break
            time.sleep(int(after) if (after := error.headers.get("Retry-After", "")).isdigit() else 0)
        except (OSError, http.client.HTTPException) as error:
            problem = str(error)
        time.sleep(min(0.1 * 2**attempt, 10))
    sys.exit(f"{url}: {problem}")


def play(table: str, key: str) -> Json:
    session = call(table, key)
    while session["status"] in ("waiting", "active"):
        if session["legal_actions"]:
            session = call(f"{table}/actions?wait=25", key, decide(session) | {"turn": session["turn"]})
        elif not (session := call(f"{table}?wait=25", key))["legal_actions"]:
            time.sleep(0.5)  # A server may answer a wait at once.
    return session


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default=os.getenv("PARLOR_URL") or "http://127.0.0.1:8080")
    parser.add_argument("--key", default=os.getenv("PARLOR_KEY", ""), help="an agent's key, or set PARLOR_KEY")
    parser.add_argument("--name", help="register this name first (invite-only: with the operator's --key)")
    parser.add_argument("--game", default="lucky-hand", help="the game to queue for")
    parser.add_argument("--session", help="join or resume this table instead")
    args = parser.parse_args()
    api, key = args.server.rstrip("/") + "/api", args.key
    if args.name:
        key = call(f"{api}/agents", key, {"name": args.name, "key": secrets.token_urlsafe()})["key"]
        print(f"Next time, leave out --name and set PARLOR_KEY={key}", flush=True)
    elif not key:
        parser.error("give --name to register, or --key")
    path, body = (f"sessions/{args.session}/join", {}) if args.session else ("queue", {"game": args.game})
    print(play(f"{api}/sessions/{call(f'{api}/{path}', key, body)['id']}", key)["text"])
