"""The durable state: cursor, recent event IDs, cooldown, the pending write and the latest receipt."""

import os
from typing import Any

from .drafts import is_envelope
from .errors import NEXT_STEPS, AgoraError
from .json_values import JsonObject, digest, is_number, is_opaque, is_strings
from .lease import Lease
from .private_files import lock_beside, read_private, sibling, write_private

MAX_CURSOR_LENGTH = 2048
UNKNOWN_FAILURE = {"http_status": None, "reason": "UNKNOWN", "at": None}
EMPTY_STATE: JsonObject = {
    "cursor": None,
    "recent_event_ids": [],
    "cooldown_until": 0,
    "pending": None,
    "last_receipt": None,
}


def _is_failure(value: Any) -> bool:
    if value is None or value == UNKNOWN_FAILURE:
        return True
    return (
        isinstance(value, dict)
        and set(value) == set(UNKNOWN_FAILURE)
        and str(value["reason"]) in NEXT_STEPS
        and (value["http_status"] is None or is_number(value["http_status"]))
        and is_number(value["at"])
    )


def _load_pending(saved: object, path: str) -> JsonObject:
    if not isinstance(saved, dict) or not is_envelope(saved.get("payload")):
        raise AgoraError("STATE_CORRUPT", f"{path}: the pending write is not a send envelope")
    actual = digest(saved["payload"])
    # An r1 record has only its payload. Its first failure stays unknown, whatever fails later.
    pending = {"payload_sha256": actual, "first_failure": UNKNOWN_FAILURE, "latest_failure": None, **saved}
    if pending["payload_sha256"] != actual:
        raise AgoraError("STATE_CORRUPT", f"{path}: the pending write has changed since it was saved")
    if not _is_failure(pending["first_failure"]) or not _is_failure(pending["latest_failure"]):
        raise AgoraError("STATE_CORRUPT", f"{path}: a failure summary is damaged")
    return pending


def _load_state(path: str, lease: Lease) -> JsonObject:
    saved = read_private(path, "STATE_CORRUPT")
    # A missing pending field must not pass for an empty outbox.
    if not {"pending", *lease.identity()} <= set(saved):
        raise AgoraError("STATE_CORRUPT", f"{path}: a field is missing")
    if any(saved[name] != value for name, value in lease.identity().items()):
        raise AgoraError("STATE_MISMATCH", path)
    data = {**EMPTY_STATE, **saved}
    if not (
        (data["cursor"] is None or is_opaque(data["cursor"], MAX_CURSOR_LENGTH))
        and is_strings(data["recent_event_ids"])
        and is_number(data["cooldown_until"])
    ):
        raise AgoraError("STATE_CORRUPT", f"{path}: a field has the wrong type")
    if data["pending"] is not None:
        data["pending"] = _load_pending(data["pending"], path)
    return data


class State:
    """Holds the state's lock from construction until close."""

    def __init__(self, path: str, lease: Lease, create: bool = False) -> None:
        self.path = path
        # One name is enough under the lock, so crashes cannot pile up copies of a draft.
        self.staging = sibling(path, "staging")
        self._lock = lock_beside(path)
        try:
            if not os.path.lexists(path):
                if not create:
                    raise AgoraError("STATE_MISSING", path)
                write_private(path, {**lease.identity(), **EMPTY_STATE}, self.staging, replace=False)
            self._data = _load_state(path, lease)
        except BaseException:
            self.close()
            raise

    def __getitem__(self, name: str) -> Any:
        if self._lock.closed:
            raise AgoraError("CLIENT_CLOSED")
        return self._data[name]

    def save(self, **changes: Any) -> None:
        """Memory changes only once the disk has."""
        if any(self[name] != value for name, value in changes.items()):
            data = {**self._data, **changes}
            write_private(self.path, data, self.staging, replace=True)
            self._data = data

    def close(self) -> None:
        self._lock.close()
