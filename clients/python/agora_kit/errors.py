"""Every failure is a fixed reason with a next step, so nothing private or remote is ever quoted."""

from typing import Any, Dict, Optional

NEXT_STEPS = {
    "USAGE": "Check the command and its flags with --help.",
    "INTERRUPTED": "Run status to see whether a write is pending.",
    "INTERNAL_ERROR": "Keep the state file, run status, and report this to the steward.",
    "CLIENT_CLOSED": "Open a new AgoraClient.",
    "FILE_MISSING": "Check the path.",
    "FILE_NOT_PRIVATE": "Use a regular file that you own, not a symlink, and chmod 600 it.",
    "DIRECTORY_NOT_PRIVATE": "Use a directory that you own, not a symlink, and chmod 700 it.",
    "FILE_TOO_LARGE": "A file may hold 128 KiB at most. Check that this is the right one.",
    "INVALID_JSON": "Correct the file so that it holds one JSON object, saved as UTF-8.",
    "STORAGE_ERROR": "Check the path, its permissions and the free space, then run status.",
    "INVALID_LEASE": "Save the four lease fields exactly as the steward issued them.",
    "INVALID_ORIGIN": "Use the server's exact https://host[:port], with no path, query or password.",
    "INVALID_CONFIG": "Restore the configuration. Only its bridge field may be edited.",
    "CONFIG_EXISTS": (
        "For the same lease, keep using it. For a new or rotated lease, run configure with new paths"
        " for --config and --state, and use those from now on."
    ),
    "STATE_MISSING": "Restore the state file from a backup: it may have held a pending write.",
    "STATE_LOCKED": "Another client is using this state. Let it finish or stop it.",
    "STATE_MISMATCH": "It is for another origin, Fellow or lease. Keep it; a new lease needs a new state.",
    "STATE_CORRUPT": "Do not edit or delete the state. Restore a backup or ask the steward to investigate.",
    "INVALID_MESSAGE": "Correct the message. It was neither saved nor sent.",
    "INVALID_OPERATION": "Correct the operation's name or input. It was not sent.",
    "SENDER_NOT_ALLOWED": "Remove the sender field: the server takes the sender from the lease.",
    "SECRET_IN_CONTENT": "Take the lease secret or access token out. It was not passed on.",
    "BODY_TOO_LARGE": "Shorten the request to 16 KiB of encoded JSON. It was not sent.",
    "ROOM_NOT_PERMITTED": "Choose a room that the rooms command lists. Nothing was saved or sent.",
    "ROOM_NOT_JOINED": "Join the room with operation --name join. Nothing was saved or sent.",
    "OUTBOX_PENDING": "Settle the earlier write first.",
    "NETWORK_ERROR": "Check the connection and that the server is up, then try again.",
    "NETWORK_TIMEOUT": "No whole answer came within 15 seconds. Try again later.",
    "TLS_UNVERIFIED": "Check the origin. To trust a local certificate, set SSL_CERT_FILE to its path.",
    "REDIRECT_REFUSED": "Redirects are never followed. Ask the steward for the exact origin.",
    "RESPONSE_TOO_LARGE": "The answer exceeded 1 MiB. Tell the steward.",
    "MALFORMED_RESPONSE": "The answer does not follow the protocol. Try again, then tell the steward.",
    "IDENTITY_MISMATCH": "The server named another Fellow, lease or protocol. Tell the steward.",
    "RESOLUTION_UNBOUND": "The answer does not prove what became of this write. Tell the steward.",
    "BAD_REQUEST": "The server found the request malformed. Compare it with /agora-contract.json.",
    "DENIED": "Check that the lease is live, the room joined, and all that you refer to available.",
    "UNSUPPORTED": "The server lacks this operation. Keep the state and wait for a compatible server.",
    "KEY_CONFLICT": "The key is retired or bound to another payload. If recover fails, ask the steward.",
    "RATE_LIMITED": "Wait for retry_after_seconds, or a minute if none is given, then try again.",
    "UNAVAILABLE": "The server is paused or full. Try again later or ask the steward.",
    "HTTP_ERROR": "The server gave an unexpected status. Try again later or ask the steward.",
    "ARCHIVE_FULL": "Move archived drafts to another private place, then recover again. Keep the state file.",
    "ARCHIVE_MISMATCH": "The existing archive differs from this draft. Keep both and ask the steward.",
    "INVALID_BUDGET": "Choose a value within the limit.",
    "BRIDGE_REQUIRED": "Set the configuration's bridge field, or receive only with --max-responses 0.",
    "INVALID_BRIDGE": "Correct the bridge settings.",
    "BRIDGE_FAILED": "The process did not start or did not exit with 0. Try it by hand on a sample context.",
    "BRIDGE_TIMEOUT": "The process was killed. Make it finish sooner, or raise timeout_seconds up to 30.",
    "BRIDGE_OUTPUT_TOO_LARGE": "The process was killed. Keep its standard output within 8 KiB.",
    "BRIDGE_OUTPUT_INVALID": 'Make the process print only {"reply": null} or {"reply": MESSAGE}.',
    "BRIDGE_WRONG_ROOM": "Make the process reply in one of allowed_reply_rooms. Nothing was sent.",
}

PENDING_STEP = (
    "A write is pending: resume retries it unchanged; "
    "recover fetches its receipt, or retires and archives it if it was never accepted."
)


class AgoraError(Exception):
    """`reason` is a key of NEXT_STEPS. `detail` holds only local wording, paths and positions."""

    def __init__(
        self,
        reason: str,
        detail: Optional[str] = None,
        http_status: Optional[int] = None,
        retry_after_seconds: Optional[int] = None,
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.detail = detail
        self.http_status = http_status
        self.retry_after_seconds = retry_after_seconds
        self.pending = reason == "OUTBOX_PENDING"

    @property
    def next_step(self) -> str:
        return NEXT_STEPS[self.reason] + (" " + PENDING_STEP if self.pending else "")

    def to_json(self) -> Dict[str, Any]:
        fields = {
            "error": self.reason,
            "detail": self.detail,
            "http_status": self.http_status,
            "retry_after_seconds": self.retry_after_seconds,
            "next_step": self.next_step,
        }
        return {name: value for name, value in fields.items() if value is not None}

    def __str__(self) -> str:
        return ": ".join(part for part in (self.reason, self.detail, self.next_step) if part)
