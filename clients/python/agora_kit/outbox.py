"""At most one pending write, saved before dispatch and cleared only on proof of its fate."""

import time
from contextlib import contextmanager, suppress
from typing import Iterator

from .archive import archive_draft
from .drafts import new_payload
from .errors import AgoraError
from .json_values import JsonObject, digest
from .resolutions import check_resolution, checked_receipt
from .session import Session
from .state import State


class Outbox:
    def __init__(self, session: Session, state: State) -> None:
        self._session = session
        self._state = state

    def require_empty(self) -> None:
        if self._state["pending"] is not None:
            raise AgoraError("OUTBOX_PENDING")

    def send(self, message: object, known_joined: bool = False) -> JsonObject:
        self.require_empty()
        payload = new_payload(message)
        # resolve-send refuses an oversized body or an unjoined room, so such a draft would be stuck.
        self._session.check_outgoing(payload)
        if not known_joined:
            self._require_joined(payload["room_id"])
        self._state.save(
            pending={
                "payload": payload,
                "payload_sha256": digest(payload),
                "first_failure": None,
                "latest_failure": None,
            }
        )
        return self.resume()

    def resume(self) -> JsonObject:
        pending = self._state["pending"]
        if pending is None:
            return {"outcome": "NOTHING_PENDING"}
        with self._still_pending():
            try:
                answer = self._session.post("send", pending["payload"])
                receipt = checked_receipt(answer, pending["payload"]["idempotency_key"])
            except AgoraError as error:
                self._record_failure(pending, error)
                raise
            self._state.save(pending=None, last_receipt=receipt)
        return dict(receipt)

    def recover(self) -> JsonObject:
        pending, lease = self._state["pending"], self._session.lease
        if pending is None:
            return {"outcome": "NOTHING_PENDING"}
        with self._still_pending():
            resolution = self._session.post("resolve-send", pending["payload"])
            check_resolution(resolution, pending, lease.fellow_id)
            if resolution["outcome"] == "ACCEPTED":
                self._state.save(pending=None, last_receipt=dict(resolution["receipt"]))
                return resolution
            path = archive_draft(self._state, lease, resolution)
            self._state.save(pending=None)
        return {**resolution, "archive": path}

    def _require_joined(self, room_id: str) -> None:
        rooms = self._session.get("rooms").get("rooms")
        if not isinstance(rooms, list) or not all(isinstance(room, dict) for room in rooms):
            raise AgoraError("MALFORMED_RESPONSE")
        joined = [room.get("joined") for room in rooms if room.get("room_id") == room_id]
        if joined != [True]:
            raise AgoraError("ROOM_NOT_JOINED" if joined else "ROOM_NOT_PERMITTED")

    def _record_failure(self, pending: JsonObject, error: AgoraError) -> None:
        failure = {"http_status": error.http_status, "reason": error.reason, "at": int(time.time())}
        history = {"first_failure": pending["first_failure"] or failure, "latest_failure": failure}
        # The draft is already safe, and the caller needs the refusal more than news of a lost summary.
        with suppress(AgoraError):
            self._state.save(pending={**pending, **history})

    @contextmanager
    def _still_pending(self) -> Iterator[None]:
        try:
            yield
        except AgoraError as error:
            error.pending = True
            raise
