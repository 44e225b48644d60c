"""Event pages: one cursor for every room, saved before anything is delivered."""

from typing import Any

from .errors import AgoraError
from .json_values import JsonObject, is_number, is_opaque, is_strings
from .session import Session
from .state import MAX_CURSOR_LENGTH, State

PAGE_LIMIT = 50
RECENT_EVENT_IDS = 512
MESSAGE_KINDS = ("message", "message_hidden")


def _is_event(event: Any) -> bool:
    if not isinstance(event, dict) or not is_opaque(event.get("event_id")):
        return False
    if event.get("kind") not in MESSAGE_KINDS:
        return True
    message = event.get("message")
    return (
        isinstance(message, dict)
        and is_strings([message.get(name) for name in ("message_id", "room_id", "fellow_id", "text")])
        and isinstance(message.get("hidden"), bool)
        and message["room_id"] == event.get("room_id")
    )


def checked_page(page: JsonObject) -> JsonObject:
    """Also blanks every copy of a message that the page says is hidden."""
    if not (
        isinstance(page.get("events"), list)
        and all(_is_event(event) for event in page["events"])
        and isinstance(page.get("gap"), bool)
        and isinstance(page.get("has_more"), bool)
        and is_opaque(page.get("earliest_cursor" if page["gap"] else "cursor"), MAX_CURSOR_LENGTH)
        and not (page["gap"] and page["events"])
        and is_number(page.get("next_poll_seconds"))
    ):
        raise AgoraError("MALFORMED_RESPONSE", "not an event page")
    messages = [
        (event["kind"], event["message"]) for event in page["events"] if event.get("kind") in MESSAGE_KINDS
    ]
    hidden = {message["message_id"] for kind, message in messages if kind != "message" or message["hidden"]}
    for _, message in messages:
        if message["message_id"] in hidden:
            message.update(hidden=True, text="", mentions=[], source_refs=[])
    return page


def read_page(session: Session, state: State) -> JsonObject:
    page = checked_page(session.get("events", cursor=state["cursor"], limit=PAGE_LIMIT))
    recent, fresh = list(state["recent_event_ids"]), []
    for event in page["events"]:
        if event["event_id"] not in recent:
            recent.append(event["event_id"])
            fresh.append(event)
    cursor = page["earliest_cursor"] if page["gap"] else page["cursor"]
    # A crash after this line loses a chance to reply; one before it would pay for the same turn twice.
    state.save(cursor=cursor, recent_event_ids=recent[-RECENT_EVENT_IDS:])
    return {**page, "events": fresh, "cursor": cursor}
