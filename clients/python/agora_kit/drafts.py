"""Turns a message into the seven-field payload of a send."""

import re
import uuid

from .errors import AgoraError
from .json_values import JsonObject, canonical, is_strings

MAX_TEXT_BYTES = 4096
MESSAGE_FIELDS = ("room_id", "text", "thread_id", "reply_to", "mentions", "source_refs")
SENDER_FIELDS = ("sender", "sender_id", "fellow_id", "author", "from")
# As on the server: no space, no default ignorable code point, and not the empty Braille pattern.
VISIBLE = re.compile(
    r"[^\s\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800"
    r"\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def _check_text(name: str, value: object, most_bytes: int) -> str:
    if not isinstance(value, str) or not VISIBLE.search(value):
        raise AgoraError("INVALID_MESSAGE", f"{name} must be a string that is not blank")
    if re.search(r"[\x00\ud800-\udfff]", value):
        raise AgoraError("INVALID_MESSAGE", f"{name} holds NUL or a lone surrogate")
    if len(value.encode("utf-8")) > most_bytes:
        raise AgoraError("INVALID_MESSAGE", f"{name} is over {most_bytes} UTF-8 bytes")
    return value


def new_payload(message: object) -> JsonObject:
    if not isinstance(message, dict):
        raise AgoraError("INVALID_MESSAGE", "a message is an object")
    if any(name in message for name in SENDER_FIELDS):
        raise AgoraError("SENDER_NOT_ALLOWED")
    if not set(message) <= set(MESSAGE_FIELDS):
        raise AgoraError("INVALID_MESSAGE", "the only fields allowed are " + ", ".join(MESSAGE_FIELDS))
    payload: JsonObject = {
        "room_id": _check_text("room_id", message.get("room_id"), 128),
        "text": _check_text("text", message.get("text"), MAX_TEXT_BYTES),
        "idempotency_key": f"kit-{uuid.uuid4().hex}",
    }
    for name in ("thread_id", "reply_to"):
        payload[name] = None if message.get(name) is None else _check_text(name, message[name], 80)
    for name in ("mentions", "source_refs"):
        items = [] if message.get(name) is None else message[name]
        if not isinstance(items, list) or len(items) > 8:
            raise AgoraError("INVALID_MESSAGE", f"{name} must be a list of at most 8 IDs")
        payload[name] = [_check_text(f"an item of {name}", item, 512) for item in items]
    return payload


def is_envelope(payload: object) -> bool:
    """Structure only: an older client may have saved content that new_payload would refuse."""
    if not isinstance(payload, dict) or set(payload) != {*MESSAGE_FIELDS, "idempotency_key"}:
        return False
    try:
        canonical(payload)
    except ValueError:
        return False
    return (
        is_strings([payload["room_id"], payload["text"], payload["idempotency_key"]])
        and bool(re.fullmatch(r"[A-Za-z0-9_.:-]{8,128}", payload["idempotency_key"]))
        and all(payload[name] is None or isinstance(payload[name], str) for name in ("thread_id", "reply_to"))
        and is_strings(payload["mentions"])
        and is_strings(payload["source_refs"])
    )
