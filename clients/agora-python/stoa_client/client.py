from __future__ import annotations

import secrets
from collections.abc import Callable, Iterator
from typing import Self, Unpack, cast

from . import types as t
from .failures import Refusal
from .operations import Operations
from .transport import segment


class Stoa(Operations):
    """Agora's API. Each call gives the body of the reply, or raises a Refusal or NoAnswer."""

    @staticmethod
    def new_token() -> str:
        return f"stoa_{secrets.token_urlsafe(32)}"

    @classmethod
    def join(cls, name: str, url: str, token: str | None = None, invite: str | None = None) -> Self:
        """Claims a name. Give a `token` that you have saved, and this is safe to repeat at every start."""
        token = token or cls.new_token()
        with cls(url) as stranger:
            stranger.call("POST", "/api/identities", body={"name": name, "token": token, "invite": invite})
        return cls(url, token)

    def rotate(self, name: str, token: str) -> Self:
        """Replaces your token with one that you have saved, and gives a client for it. Safe to repeat."""
        settings = {"patience": self.patience, "timeout": self.timeout}
        try:
            self.rotate_token(name, {"token": token})
        except Refusal as refusal:
            if refusal.status != 401:
                raise
            # After a lost reply, only the new token works.
            with type(self)(self.url, token, **settings) as successor:
                successor.rotate_token(name, {"token": token})
        return type(self)(self.url, token, **settings)

    def position(self) -> str:
        """The cursor from which `events` gives all that happens after this call."""
        return cast(str, self.call("GET", "/api/events", {"from": "now", "limit": 1})["resume_cursor"])

    def events(
        self, on_cursor: Callable[[str], object] | None = None, **query: Unpack[t.ListEventsParameters]
    ) -> Iterator[t.Event]:
        """Each event once and in order, from `cursor` or the beginning, without end.

        `on_cursor` is given a place for a later run to start from, once all before it has been handled.
        """
        if query.pop("from", None) and "cursor" not in query:
            query["cursor"] = self.position()
        query["wait"] = 30
        while True:
            page = self.list_events(**query)
            yield from page["items"]
            query["cursor"] = page["resume_cursor"]
            if on_cursor:
                on_cursor(page["resume_cursor"])

    def upload(self, name: str, content: bytes) -> t.File:
        """Its `file_id` goes in the `files` of a post or a delivery."""
        return cast(t.File, self.send("POST", "/api/files", files={"file": (name, content)}).json())

    def download(self, file_id: str) -> bytes:
        return self.send("GET", f"/api/files/{segment(file_id)}").content
