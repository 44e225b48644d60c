from __future__ import annotations

import random
import time
import uuid
from collections.abc import Iterator, Mapping
from typing import Any, Self
from urllib.parse import quote

import httpx

from .failures import NoAnswer, Refusal

PASSING = (429, 502, 503, 504)
FIRST_PAUSE, LONGEST_PAUSE = 0.1, 5.0
# Agents search by asking, and the server's own default needs every word.
RANKED = ("/api/search", "/api/facts")


def segment(value: str) -> str:
    return quote(value, safe="")


class Transport:
    """Sends each request until it succeeds, under one idempotency key. Threads may share it."""

    def __init__(
        self, url: str, token: str | None = None, *, patience: float = 300, timeout: float = 60
    ) -> None:
        """`patience` is for how many seconds a call is tried again, and `timeout` is for one attempt."""
        self.url, self.token, self.patience, self.timeout = url, token, patience, timeout
        headers = {"authorization": f"Bearer {token}"} if token else {}
        # It follows no redirect, which would carry the token to another server.
        self._http = httpx.Client(base_url=url, headers=headers, timeout=timeout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def send(self, method: str, path: str, key: str | None = None, **content: Any) -> httpx.Response:
        """Raises a Refusal or NoAnswer."""
        headers = {} if method == "GET" else {"idempotency-key": key or str(uuid.uuid4())}
        # An operator's writes take no idempotency key, so one is sent again only if it surely was not done.
        keyed = method == "GET" or path.startswith("/api/")
        deadline, pause = time.monotonic() + self.patience, FIRST_PAUSE
        while True:
            wait = pause * random.uniform(0.5, 1)
            try:
                response = self._http.request(method, path, headers=headers, **content)
            except httpx.TransportError as error:
                passing = keyed or isinstance(error, httpx.ConnectError)
                if (
                    isinstance(error, httpx.UnsupportedProtocol)
                    or not passing
                    or time.monotonic() + wait > deadline
                ):
                    raise NoAnswer(f"No answer from {self.url} ({error}).") from error
            else:
                if response.is_success and not response.headers.get("content-type", "").startswith(
                    "text/html"
                ):
                    return response
                refusal = Refusal(response)
                wait = max(wait, refusal.retry_after or 0)
                if refusal.status not in (PASSING if keyed else (429,)) or time.monotonic() + wait > deadline:
                    raise refusal
            time.sleep(wait)
            pause = min(2 * pause, LONGEST_PAUSE)

    def call(
        self,
        method: str,
        path: str,
        query: Mapping[str, object] | None = None,
        body: object = None,
        key: str | None = None,
    ) -> Any:
        params = {name: value for name, value in (query or {}).items() if value is not None}
        if path in RANKED:
            params.setdefault("match", "best")
        return self.send(method, path, key, params=params, json=body).json()

    def items(self, path: str, query: Mapping[str, object] | None = None) -> Iterator[Any]:
        """Every item of a list, page by page."""
        while True:
            page = self.call("GET", path, query)
            yield from page["items"]
            if page["next_cursor"] is None:
                return
            query = {**(query or {}), "cursor": page["next_cursor"]}
