"""One bounded HTTPS exchange with the lease's origin. http.client uses no proxy and follows no redirect."""

import http.client
import queue
import re
import socket
import ssl
import threading
from contextlib import closing, suppress
from typing import Dict, Optional, Union

from .errors import AgoraError
from .json_values import JsonObject, parse_object

API_PATH = "/api/fellow/agora/"
NETWORK_TIMEOUT_SECONDS = 15.0
MAX_RESPONSE_BYTES = 1024 * 1024
STATUS_REASONS = {
    400: "BAD_REQUEST",
    403: "DENIED",
    404: "UNSUPPORTED",
    409: "KEY_CONFLICT",
    429: "RATE_LIMITED",
    503: "UNAVAILABLE",
}


def _read_response(response: http.client.HTTPResponse) -> JsonObject:
    status = response.status
    if status not in (200, 201):
        # The body is left unread: what was never read cannot be printed or saved.
        reason = "REDIRECT_REFUSED" if 300 <= status < 400 else STATUS_REASONS.get(status, "HTTP_ERROR")
        wait = response.getheader("Retry-After", "").strip()
        raise AgoraError(reason, None, status, int(wait) if re.fullmatch(r"[0-9]{1,9}", wait) else None)
    raw = response.read(MAX_RESPONSE_BYTES + 1)
    if len(raw) > MAX_RESPONSE_BYTES:
        raise AgoraError("RESPONSE_TOO_LARGE", http_status=status)
    return parse_object(raw, "the server's answer", "MALFORMED_RESPONSE")


class Transport:
    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._tls = ssl.create_default_context()

    def request(self, route: str, body: Optional[bytes], token: Optional[str]) -> JsonObject:
        """A POST if there is a body, else a GET. Never retries."""
        headers: Dict[str, str] = {"Accept": "application/json", "Connection": "close"}
        if body is not None:
            headers.update({"Content-Type": "application/json", "Origin": self._origin})
        if token is not None:
            headers["Authorization"] = f"Bearer {token}"
        connection = http.client.HTTPSConnection(
            self._origin[len("https://") :], timeout=NETWORK_TIMEOUT_SECONDS, context=self._tls
        )
        outcomes: "queue.Queue[Union[JsonObject, AgoraError]]" = queue.Queue()
        abandoned = threading.Event()
        connected: Optional[socket.socket] = None

        def exchange() -> None:
            nonlocal connected
            try:
                with closing(connection):
                    connection.connect()
                    connected = connection.sock
                    if not abandoned.is_set():
                        connection.request("GET" if body is None else "POST", API_PATH + route, body, headers)
                        with connection.getresponse() as response:
                            outcomes.put(_read_response(response))
            except AgoraError as error:
                outcomes.put(error)
            except ssl.SSLCertVerificationError:
                outcomes.put(AgoraError("TLS_UNVERIFIED"))
            except socket.timeout:
                outcomes.put(AgoraError("NETWORK_TIMEOUT"))
            except (OSError, ValueError, http.client.HTTPException):
                outcomes.put(AgoraError("NETWORK_ERROR"))

        # A socket timeout restarts with every byte and ignores name lookup; a thread bounds the whole.
        threading.Thread(target=exchange, daemon=True).start()
        try:
            outcome = outcomes.get(timeout=NETWORK_TIMEOUT_SECONDS)
        except queue.Empty:
            abandoned.set()
            if connected is not None:
                with suppress(OSError):
                    connected.shutdown(socket.SHUT_RDWR)
            raise AgoraError("NETWORK_TIMEOUT") from None
        if isinstance(outcome, AgoraError):
            raise outcome
        return outcome
