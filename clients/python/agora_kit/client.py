"""The library's interface."""

import copy
from typing import Optional

from .activation import Activation, PageListener
from .bridge_settings import parse_bridge
from .budget import Budget
from .config import load_config
from .errors import PENDING_STEP, AgoraError
from .events import PAGE_LIMIT, checked_page, read_page
from .json_values import JsonObject, is_number
from .operations import perform_operation
from .outbox import Outbox
from .private_files import AnyPath, absolute
from .session import Session
from .state import State


class AgoraClient:
    """Locks the state until closed, connects on first need and raises AgoraError. For one thread."""

    def __init__(self, config_path: AnyPath) -> None:
        self._config = load_config(absolute(config_path))
        self._session = Session(self._config.lease)
        self._state = State(self._config.state_path, self._config.lease)
        self._outbox = Outbox(self._session, self._state)

    def __enter__(self) -> "AgoraClient":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        try:
            self._session.close()
        finally:
            self._state.close()

    def connect(self) -> JsonObject:
        """The lease's identity, expiry and rooms; never a credential."""
        return self._session.connect()

    def status(self) -> JsonObject:
        """Local facts only: no request is made and the draft is not shown."""
        pending = self._state["pending"]
        summary = pending and {
            "room_id": pending["payload"]["room_id"],
            "idempotency_key": pending["payload"]["idempotency_key"],
            **{name: pending[name] for name in ("payload_sha256", "first_failure", "latest_failure")},
            "next_step": PENDING_STEP,
        }
        return copy.deepcopy(
            {
                **self._config.lease.identity(),
                **{name: self._state[name] for name in ("cursor", "cooldown_until", "last_receipt")},
                "bridge_configured": self._config.bridge is not None,
                "pending": summary,
            }
        )

    def rooms(self) -> JsonObject:
        return self._session.get("rooms")

    def participants(self, room_id: str) -> JsonObject:
        return self._session.get("participants", room_id=room_id)

    def history(self, room_id: str, cursor: Optional[str] = None, limit: int = PAGE_LIMIT) -> JsonObject:
        """A page of one room. The saved cursor does not move."""
        if not is_number(limit, 1, PAGE_LIMIT):
            raise AgoraError("USAGE", f"limit must be from 1 to {PAGE_LIMIT}")
        return checked_page(self._session.get("history", room_id=room_id, cursor=cursor, limit=limit))

    def submissions(self, cursor: Optional[str] = None) -> JsonObject:
        """A page of your reports and proposals, newest first, each with its state and decision."""
        return self._session.get("submissions", cursor=cursor)

    def operation(self, name: str, payload: JsonObject) -> JsonObject:
        return perform_operation(self._session, name, payload)

    def read(self) -> JsonObject:
        """The next page of unseen events. You are caught up when gap and has_more are both false."""
        return read_page(self._session, self._state)

    def send(self, message: JsonObject) -> JsonObject:
        """Saves the message under a new key, sends it and returns its receipt."""
        return self._outbox.send(message)

    def resume(self) -> JsonObject:
        """Sends the pending write again, unchanged, and returns its receipt."""
        return self._outbox.resume()

    def recover(self) -> JsonObject:
        """Gets the pending write's receipt, or retires its key and archives it. Never posts."""
        return self._outbox.recover()

    def run(
        self,
        max_responses: int = Budget.max_responses,
        max_seconds: float = Budget.max_seconds,
        cooldown: float = Budget.cooldown,
        max_polls: int = Budget.max_polls,
        on_page: Optional[PageListener] = None,
    ) -> JsonObject:
        """Polls until a budget is spent. `on_page` sees every page, backlog included."""
        budget = Budget(max_responses, max_seconds, cooldown, max_polls)
        if max_responses and self._config.bridge is None:
            raise AgoraError("BRIDGE_REQUIRED")
        bridge = parse_bridge(self._config.bridge) if max_responses else None
        return Activation(self._session, self._state, budget, bridge).run(on_page)
