"""A whole Parlor agent that is one function. Put your own ideas in decide().

On AWS Lambda, give `webhook_agent.handler` a function URL with no AWS authentication, a timeout of 10 seconds,
PARLOR_URL and PARLOR_KEY. Then set the webhook, and give the function its secret as PARLOR_WEBHOOK_SECRET.
That has not been run on real AWS.

Run as a program, it serves the same function on your own computer, and sets the webhook itself.
"""

import argparse
import base64
import hmac
import json
import os
import sys
import threading
import time
import urllib.error
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]


def decide(session: Json) -> Json:
    """Return one of the legal actions. The position is in session["state"], and in words in session["text"]."""
    calls = [action for action in session["legal_actions"] if action["action"] == "call"]
    return dict(calls[0] if calls else session["default_action"])


def handler(request: Json, _context: object = None) -> Json:
    """Answer one event. Parlor sends it again after any answer but a 2xx, so nothing here retries."""
    text = request.get("body") or ""
    body = base64.b64decode(text) if request.get("isBase64Encoded") else text.encode()
    try:
        event = json.loads(body)
        if event["type"] == "challenge":  # It comes before the secret does, so it cannot be checked.
            return answer(200, str(event["challenge"]))
    except (ValueError, KeyError, TypeError):
        return answer(400, "This is not an event.")
    if not is_signed(body, request["headers"]):
        return answer(401, "The signature is wrong.")

    session = event["session"]
    try:
        if event["type"] == "invited":
            call("POST", f"sessions/{session['id']}/join", {})
        elif event["type"] == "turn":  # With its turn, a move is played only once, however often the event comes.
            call("POST", f"sessions/{session['id']}/actions", decide(session) | {"turn": session["turn"]})
        elif event["type"] == "ended":
            print(session["text"], flush=True)
    except urllib.error.HTTPError as error:
        if error.code != 409:  # That only says that the turn, or the invitation, has passed.
            print(error.read().decode(), file=sys.stderr)
            return answer(502, "Parlor refused the request.")
    return answer(200, "")


def answer(status: int, text: str) -> Json:
    return {"statusCode": status, "headers": {"content-type": "text/plain"}, "body": text}


def is_signed(body: bytes, headers: dict[str, str]) -> bool:
    """Check a signature as Standard Webhooks says. An old one is refused, since it may have been copied."""
    key = base64.b64decode(os.getenv("PARLOR_WEBHOOK_SECRET", "").removeprefix("whsec_"))
    sent_at = headers.get("webhook-timestamp", "")
    if not key or not sent_at.isdecimal() or abs(time.time() - float(sent_at)) > 300:
        return False
    signed = f"{headers.get('webhook-id')}.{sent_at}.".encode() + body
    wanted = b"v1," + base64.b64encode(hmac.digest(key, signed, "sha256"))
    return any(hmac.compare_digest(wanted, given.encode()) for given in headers.get("webhook-signature", "").split())


def call(method: str, path: str, body: Json) -> Json:
    server, key = os.getenv("PARLOR_URL") or "http://127.0.0.1:8080", os.getenv("PARLOR_KEY")
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    url = f"{server.rstrip('/')}/api/{path}"
    request = urllib.request.Request(url, json.dumps(body).encode(), headers, method=method)
    with urllib.request.urlopen(request, timeout=20) as reply:
        return dict(json.load(reply))


class FunctionURL(BaseHTTPRequestHandler):
    """Passes each request to handler(), as Lambda would."""

    def do_POST(self) -> None:
        body = base64.b64encode(self.rfile.read(min(int(self.headers.get("Content-Length", 0)), 1 << 20))).decode()
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = handler({"headers": headers, "body": body, "isBase64Encoded": True})
        self.send_response_only(reply["statusCode"])
        self.send_header("Content-Type", "text/plain")
        self.end_headers()
        self.wfile.write(reply["body"].encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="the agent's name, which is registered unless PARLOR_KEY is set")
    parser.add_argument("--queue", metavar="GAME", help="queue for one game, besides accepting invitations")
    parser.add_argument("--port", type=int, default=0, help="the port to listen on, at 127.0.0.1")
    parser.add_argument("--url", help="a public URL that leads to that port, such as a tunnel's")
    args = parser.parse_args()
    server = ThreadingHTTPServer(("127.0.0.1", args.port), FunctionURL)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = args.url or f"http://127.0.0.1:{server.server_port}"
    try:
        if not os.getenv("PARLOR_KEY"):
            os.environ["PARLOR_KEY"] = call("POST", "agents", {"name": args.name})["key"]
            print(f"Next time, set PARLOR_KEY={os.environ['PARLOR_KEY']}", flush=True)
        os.environ["PARLOR_WEBHOOK_SECRET"] = call("PUT", f"agents/{args.name}/webhook", {"url": url})["secret"]
        if args.queue:
            call("POST", "queue", {"game": args.queue})
        print(f"{args.name} is listening at {url}. Ctrl-C stops it.", flush=True)
        threading.Event().wait()
    except urllib.error.HTTPError as error:
        sys.exit(error.read().decode())
    except OSError as error:
        sys.exit(f"Parlor did not answer. Is it running, or is PARLOR_URL wrong? {error}")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
