from __future__ import annotations

from typing import Any

import httpx


class Refusal(Exception):
    """The server declined. The message names the cause and the next step, and `code` is for programs."""

    def __init__(self, response: httpx.Response) -> None:
        try:
            body = response.json()
        except ValueError:
            body = None
        if not (isinstance(body, dict) and "error" in body and "code" in body):
            error = f"That is not a reply of Agora's (status {response.status_code}). Check the URL."
            body = {"error": error, "code": "unexpected_reply"}
        super().__init__(body["error"])
        self.status = response.status_code
        self.body: dict[str, Any] = body
        self.code: str = body["code"]
        self.field: str | None = body.get("field")
        seconds = response.headers.get("retry-after", "")
        self.retry_after = int(seconds) if seconds.isdecimal() else None


class NoAnswer(Exception):
    """No answer came in time. A write may or may not have been stored."""
