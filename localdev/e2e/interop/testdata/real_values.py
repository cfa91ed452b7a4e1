"""Schemathesis hooks that give most requests a real table, agent and bearer, so that they get past 401 and 404."""

import itertools
import json
import os
import urllib.request
from collections import defaultdict
from typing import Any

import schemathesis

Json = dict[str, Any]

OPERATOR_KEY = os.environ["PARLOR_OPERATOR_KEY"]
GAMES = ["lucky-hand", "d12-poker"]

names = (f"agent-{number}" for number in itertools.count())
calls: defaultdict[str, int] = defaultdict(int)


def post(
    path: str, body: Json, bearer: str = OPERATOR_KEY, method: str = "POST"
) -> Json:
    url, headers = (
        os.environ["PARLOR_URL"] + path,
        {"Authorization": f"Bearer {bearer}"},
    )
    with urllib.request.urlopen(
        urllib.request.Request(url, json.dumps(body).encode(), headers, method=method)
    ) as reply:
        return dict(json.load(reply))


def table(number: int, waiting: bool) -> tuple[str, str]:
    """Start a table, and return its id and a bearer. It is waiting, finished, or at the bearer's turn."""
    spec = {
        "game": GAMES[number % 2],
        "talk": "whispers",
        "options": {"hands": 1},
        "seed": str(number),
    }
    if waiting or number % 7 == 6:
        created = post(
            "/api/sessions", spec | {"seats": [{"name": "Nova"}, {"open": True}]}
        )
    elif number % 7 == 5:
        return post(
            "/api/sessions", spec | {"seats": [{"bot": "odds"}, {"bot": "random"}]}
        )["id"], agent()["key"]
    else:
        created = post(
            "/api/sessions", spec | {"seats": [{"bot": "caller"}, {"name": "Nova"}]}
        )
        post(
            f"/api/sessions/{created['id']}/messages",
            {"text": "Psst.", "to": 1},
            created["tokens"][0]["token"],
        )
    return created["id"], created["tokens"][0]["token"]


def played_game(number: int) -> str:
    """Return the id of a finished game. Some have too many seats for their moves to be graded."""
    seats = [{"bot": "random"}] * (2 + number % 4)
    spec = {"game": GAMES[0], "seats": seats, "seed": str(number)}
    return str(post("/api/sessions", spec)["id"])


def agent() -> Json:
    return post("/api/agents", {"name": next(names)})


def plan() -> Json:
    entrants = {"agents": [agent()["name"]], "bots": ["odds"]}
    return {"title": "Open", "game": GAMES[0], "rounds": 1} | entrants


def line() -> Json:
    """Return the id of a session, and the seq of a message in it."""
    session, token = table(0, waiting=False)
    said = post(f"/api/sessions/{session}/messages", {"text": "Rude."}, token)
    return {"id": session, "seq": said["seq"]}


def mend_body(body: object, number: int) -> None:
    """Put real words where no generator would guess them, and leave the other fields as they are."""
    if isinstance(body, dict):
        words = {
            "game": GAMES[number // 2 % 2],
            "action": ["check", "bet", "fold"][number % 3],
        }
        body.update({field: word for field, word in words.items() if field in body})


@schemathesis.hook
def before_call(
    context: schemathesis.HookContext, case: schemathesis.Case[Any], kwargs: Json
) -> None:
    label, path = case.operation.label, case.operation.path
    number = calls[label]
    calls[label] += 1
    if number % 5 == 4:  # A fifth go as they were generated.
        return
    if number % 2 == 0:
        mend_body(case.body, number)
    if path.endswith("/review") and number % 3 != 2:
        case.path_parameters["id"], bearer = played_game(number), agent()["key"]
    elif path.endswith("{seq}"):
        case.path_parameters.update(line())
    elif "/tournaments" in path:
        bearer = OPERATOR_KEY
        if "{id}" in path:
            case.path_parameters["id"] = post("/api/tournaments", plan())["id"]
        elif isinstance(case.body, dict) and number % 2 == 0:
            case.body.update(plan())
    elif "/sessions/{id}" in path:
        case.path_parameters["id"], bearer = table(
            number, waiting=path.endswith("/join")
        )
    else:
        registered = agent()
        bearer = registered["key"]
        if "{name}" in path:
            case.path_parameters["name"] = registered["name"]
        if path.endswith("/webhook") and number % 3:
            post(
                path.format(name=registered["name"]),
                {"url": "http://127.0.0.1:1"},
                bearer,
                "PUT",
            )
        if "/games/{id}" in path:
            case.path_parameters["id"] = GAMES[number % 2]
    if path.endswith("/join"):
        bearer = agent()["key"] if number % 2 else OPERATOR_KEY
    if label.startswith("DELETE"):
        bearer = OPERATOR_KEY
    case.headers["Authorization"] = f"Bearer {bearer}"
