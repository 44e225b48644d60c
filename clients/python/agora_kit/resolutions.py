"""Checks that a receipt or a resolution speaks of exactly the pending write."""

from .errors import AgoraError
from .json_values import JsonObject, is_number, is_opaque


def checked_receipt(receipt: object, key: str) -> JsonObject:
    if not (
        isinstance(receipt, dict)
        and set(receipt) == {"message_id", "event_id", "accepted_at", "idempotency_key"}
        and is_opaque(receipt["message_id"])
        and is_opaque(receipt["event_id"])
        and is_number(receipt["accepted_at"])
        and receipt["idempotency_key"] == key
    ):
        raise AgoraError("MALFORMED_RESPONSE", "not a receipt for this write")
    return receipt


def check_resolution(resolution: JsonObject, pending: JsonObject, fellow_id: str) -> None:
    binding = {
        "fellow_id": fellow_id,
        "room_id": pending["payload"]["room_id"],
        "idempotency_key": pending["payload"]["idempotency_key"],
        "payload_sha256": pending["payload_sha256"],
    }
    for name, value in binding.items():
        if resolution.get(name) != value:
            raise AgoraError("RESOLUTION_UNBOUND", f"{name} does not match")
    rest = set(resolution) - {"outcome", *binding}
    if resolution.get("outcome") == "ACCEPTED" and rest == {"receipt"}:
        checked_receipt(resolution["receipt"], binding["idempotency_key"])
    elif not (
        resolution.get("outcome") == "NOT_ACCEPTED"
        and rest == {"reason", "resolved_at"}
        and resolution["reason"] == "NOT_ACCEPTED_KEY_RETIRED"
        and is_number(resolution["resolved_at"])
    ):
        raise AgoraError("MALFORMED_RESPONSE", "neither an acceptance nor a retirement")
