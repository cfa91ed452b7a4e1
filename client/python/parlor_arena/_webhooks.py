"""The check of a webhook's request."""

import re
from collections.abc import Iterable
from typing import Literal, Protocol, TypedDict, cast

from standardwebhooks.webhooks import EmptyWebhookSecretError, Webhook, WebhookVerificationError

from ._errors import BadWebhook
from ._transport import json_object
from ._types import View


class Challenge(TypedDict):
    type: Literal["challenge"]
    challenge: str


class Event(TypedDict):
    type: Literal["turn", "ended", "invited"]
    session: View


class _Headers(Protocol):
    """A dict, or any web framework's headers."""

    def items(self) -> Iterable[tuple[str, str]]: ...


def read_webhook(secret: str, headers: _Headers, body: bytes | str) -> Event | Challenge:
    """Return the event in a request's raw body, or raise BadWebhook.

    An event must be signed with the secret, within five minutes of now. A challenge
    comes before there is a secret, so secret may be "" until set_webhook returns one.
    Reply to it with its "challenge".

    An event may come twice, and needs its reply within 5 seconds, so do slow work in a thread.
    """
    content = json_object(body)
    if content is None:
        raise BadWebhook("the body is not a JSON object")
    if content.get("type") == "challenge":
        # Anyone can send one, so nothing else in it is passed on, nor any markup echoed.
        challenge = content.get("challenge")
        if not isinstance(challenge, str) or not re.fullmatch(r"[\w+/=-]{1,512}", challenge):
            raise BadWebhook("the challenge is malformed")
        return {"type": "challenge", "challenge": challenge}
    try:
        verifier = Webhook(secret.strip())
    except (EmptyWebhookSecretError, ValueError):
        raise BadWebhook("the secret is not one that set_webhook returned") from None
    try:
        verifier.verify(body, dict(headers.items()), json_parse=False)
    except (WebhookVerificationError, ValueError) as error:
        raise BadWebhook(f"the signature is refused: {error}") from None
    return cast(Event, content)
