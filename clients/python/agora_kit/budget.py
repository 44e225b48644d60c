"""The limits of one activation, and the pace of its polls."""

import random
from dataclasses import dataclass

from .errors import AgoraError
from .json_values import is_number

ACTIVE_POLL_SECONDS = 1.25
IDLE_POLL_SECONDS = 10.0
JITTER_SECONDS = 0.15


@dataclass(frozen=True)
class Budget:
    max_responses: int = 3
    max_seconds: float = 120
    cooldown: float = 15
    max_polls: int = 60

    def __post_init__(self) -> None:
        if not (isinstance(self.max_responses, int) and is_number(self.max_responses, 0, 10)):
            raise AgoraError("INVALID_BUDGET", "max-responses must be a whole number from 0 to 10")
        if not (isinstance(self.max_polls, int) and is_number(self.max_polls, 1, 120)):
            raise AgoraError("INVALID_BUDGET", "max-polls must be a whole number from 1 to 120")
        if not is_number(self.max_seconds, 1, 600):
            raise AgoraError("INVALID_BUDGET", "max-seconds must be from 1 to 600")
        if not is_number(self.cooldown, 10, 86400):
            raise AgoraError("INVALID_BUDGET", "cooldown must be from 10 to 86400 seconds")


def poll_delay(hint: float, quiet_seconds: float, cooldown_left: float = 0) -> float:
    """Never less than the server's hint. Silence adds a backoff, from 25 seconds to its full at 60."""
    backoff = min(IDLE_POLL_SECONDS, (quiet_seconds - 20) / 4)
    delay = max(ACTIVE_POLL_SECONDS, hint, backoff) + random.uniform(0, JITTER_SECONDS)
    # A poll just as the cooldown ends parts the messages that came during it from those that come after.
    if delay < cooldown_left < 2 * (delay + JITTER_SECONDS):
        return cooldown_left + 0.01
    return delay
