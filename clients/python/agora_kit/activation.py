"""One finite run: catch up in silence, then offer new messages to the owner's process."""

import time
from typing import Callable, Optional

from .bridge_process import run_process
from .bridge_settings import Bridge
from .bridge_turn import build_context, parse_reply
from .budget import IDLE_POLL_SECONDS, Budget, poll_delay
from .errors import AgoraError
from .events import read_page
from .json_values import JsonObject, canonical
from .outbox import Outbox
from .session import Session
from .state import State

PageListener = Callable[[JsonObject], None]


class Activation:
    def __init__(self, session: Session, state: State, budget: Budget, bridge: Optional[Bridge]) -> None:
        self._session, self._state, self._budget, self._bridge = session, state, budget, bridge
        self._outbox = Outbox(session, state)
        self._counts = dict.fromkeys(("polls", "events", "gaps", "invocations", "replies"), 0)
        self._last_activity = time.monotonic()
        self._deadline = self._last_activity + budget.max_seconds
        # True once a poll made outside the cooldown has reached the end: all that follows is new.
        self._live = False

    def run(self, on_page: Optional[PageListener]) -> JsonObject:
        if self._bridge is not None:
            # A turn would cost the owner money for a reply that could not be sent.
            self._outbox.require_empty()
        while True:
            delay = self._poll(on_page)
            if self._bridge is not None and self._counts["invocations"] >= self._budget.max_responses:
                return {"stopped": "max_responses", **self._counts}
            if self._counts["polls"] >= self._budget.max_polls:
                return {"stopped": "max_polls", **self._counts}
            if time.monotonic() + delay >= self._deadline:
                return {"stopped": "max_seconds", **self._counts}
            time.sleep(delay)

    def _poll(self, on_page: Optional[PageListener]) -> float:
        """Returns the seconds to wait before the next one."""
        self._counts["polls"] += 1
        cooling = time.time() < self._state["cooldown_until"]
        try:
            page = read_page(self._session, self._state)
        except AgoraError as error:
            if error.http_status not in (429, 503):
                raise
            return poll_delay(error.retry_after_seconds or IDLE_POLL_SECONDS, 0)
        self._counts["events"] += len(page["events"])
        self._counts["gaps"] += page["gap"]
        if page["events"] or page["has_more"]:
            self._last_activity = time.monotonic()
        if on_page is not None:
            on_page(page)
        if page["gap"] or cooling:
            self._live = False
        elif not self._live:
            self._live = not page["has_more"]
        elif self._bridge is not None and time.monotonic() < self._deadline:
            self._offer(self._bridge, page)
        quiet_seconds = time.monotonic() - self._last_activity
        return poll_delay(
            page["next_poll_seconds"], quiet_seconds, self._state["cooldown_until"] - time.time()
        )

    def _offer(self, bridge: Bridge, page: JsonObject) -> None:
        remaining = self._budget.max_responses - self._counts["invocations"]
        context = build_context(page["events"], self._session, remaining)
        if context is None:
            return
        if any(map(self._session.holds_secret, [*bridge.argv, *bridge.child_environment().values()])):
            raise AgoraError("SECRET_IN_CONTENT", "in the bridge's arguments or environment")
        self._counts["invocations"] += 1
        self._live = False
        # Saved first so that a crash cannot skip it, and again after so that a slow turn cannot use it up.
        self._start_cooldown()
        try:
            output = run_process(bridge, canonical(context))
        finally:
            self._start_cooldown()
        reply = parse_reply(output, context)
        if reply is not None:
            # The batch shows the room is joined. Asking again could lose a paid reply before it is saved.
            self._outbox.send(reply, known_joined=True)
            self._counts["replies"] += 1

    def _start_cooldown(self) -> None:
        self._state.save(cooldown_until=time.time() + self._budget.cooldown)
