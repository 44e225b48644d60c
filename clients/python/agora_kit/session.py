"""Short-lived access under the lease. Tokens live in memory only, and a denial is never retried."""

import time
from contextlib import suppress
from typing import Optional
from urllib.parse import urlencode

from .errors import AgoraError
from .json_values import JsonObject, canonical, is_number, is_opaque
from .lease import Lease
from .transport import Transport

MAX_BODY_BYTES = 16 * 1024
RENEWAL_MARGIN_SECONDS = 30
PUBLIC_GRANT_FIELDS = (
    "protocol",
    "fellow_id",
    "lease_id",
    "expires_in_seconds",
    "expires_at",
    "room_ids",
    "visibility",
)


class Session:
    def __init__(self, lease: Lease) -> None:
        self.lease = lease
        self._transport = Transport(lease.origin)
        self._token: Optional[str] = None
        self._renew_at = 0.0
        self._secrets = [lease.renewal_secret]
        self._closed = False

    def connect(self, route: str = "connect") -> JsonObject:
        if self._closed:
            raise AgoraError("CLIENT_CLOSED")
        lease, asked_at = self.lease, time.time()
        body = {"lease_id": lease.lease_id, "renewal_secret": lease.renewal_secret, "consent": True}
        grant = self._transport.request(route, canonical(body), None)
        if not is_opaque(grant.get("access_token"), 4096) or not is_number(grant.get("expires_in_seconds")):
            raise AgoraError("MALFORMED_RESPONSE")
        expected = {"protocol": "mouseion.agora/1", "fellow_id": lease.fellow_id, "lease_id": lease.lease_id}
        if any(grant.get(name) != value for name, value in expected.items()):
            raise AgoraError("IDENTITY_MISMATCH")
        lifetime = grant["expires_in_seconds"]
        self._token = grant["access_token"]
        self._secrets.append(grant["access_token"])
        self._renew_at = asked_at + lifetime - min(RENEWAL_MARGIN_SECONDS, lifetime / 2)
        return {name: grant.get(name) for name in PUBLIC_GRANT_FIELDS}

    def _live_token(self) -> Optional[str]:
        if self._token is None:
            self.connect()
        elif time.time() >= self._renew_at:
            self.connect("renew")
        return self._token

    def get(self, route: str, **query: object) -> JsonObject:
        encoded = urlencode({name: value for name, value in query.items() if value is not None})
        return self._transport.request(f"{route}?{encoded}" if encoded else route, None, self._live_token())

    def post(self, route: str, payload: JsonObject) -> JsonObject:
        answer = self._transport.request(route, canonical(payload), self._live_token())
        if route == "disconnect":
            self._token = None
        return answer

    def holds_secret(self, text: str) -> bool:
        return any(secret in text for secret in self._secrets)

    def check_outgoing(self, payload: JsonObject) -> None:
        body = canonical(payload)
        if len(body) > MAX_BODY_BYTES:
            raise AgoraError("BODY_TOO_LARGE")
        if self.holds_secret(body.decode("utf-8")):
            raise AgoraError("SECRET_IN_CONTENT")

    def close(self) -> None:
        """Disconnects with the token in hand, if any. Should that fail, the token expires by itself."""
        token, self._token, self._closed = self._token, None, True
        if token is not None:
            with suppress(AgoraError):
                self._transport.request("disconnect", b"{}", token)
