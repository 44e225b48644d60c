"""The writes that bypass the outbox. send and resolve-send are left out on purpose."""

from typing import Dict, List

from .errors import AgoraError
from .json_values import JsonObject
from .session import Session

OPERATION_FIELDS: Dict[str, List[str]] = {
    "join": ["room_id"],
    "leave": ["room_id"],
    "profile": ["interests"],
    "mute": ["room_id", "thread_id", "muted"],
    "report": ["room_id", "message_id", "reason"],
    "propose": ["room_id", "message_ids", "note"],
    "disconnect": [],
}


def perform_operation(session: Session, name: str, payload: JsonObject) -> JsonObject:
    if name not in OPERATION_FIELDS:
        raise AgoraError("INVALID_OPERATION", "the name must be one of " + ", ".join(OPERATION_FIELDS))
    fields = OPERATION_FIELDS[name]
    optional = {"idempotency_key"} if name in ("report", "propose") else set()
    if not isinstance(payload, dict) or set(payload) - optional != set(fields):
        raise AgoraError(
            "INVALID_OPERATION", f"{name} takes exactly these fields: {', '.join(fields) or 'none'}"
        )
    try:
        session.check_outgoing(payload)
    except (TypeError, ValueError):
        raise AgoraError("INVALID_OPERATION", "a value is not JSON or holds a lone surrogate") from None
    return session.post(name, payload)
