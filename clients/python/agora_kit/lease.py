"""The lease: the one origin this client talks to, and who it is there."""

import re
from dataclasses import dataclass, field

from .errors import AgoraError
from .json_values import JsonObject, is_opaque

LEASE_FIELDS = ("origin", "fellow_id", "lease_id", "renewal_secret")
ORIGIN_FORM = re.compile(
    r"(https://(?:[a-z0-9_-]{1,63}(?:\.[a-z0-9_-]{1,63})*|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?)/?"
)


@dataclass(frozen=True)
class Lease:
    origin: str
    fellow_id: str
    lease_id: str
    renewal_secret: str = field(repr=False)

    def identity(self) -> JsonObject:
        return {"origin": self.origin, "fellow_id": self.fellow_id, "lease_id": self.lease_id}


def parse_lease(fields: JsonObject, source: str) -> Lease:
    if set(fields) != set(LEASE_FIELDS):
        raise AgoraError("INVALID_LEASE", f"{source}: the fields must be exactly {', '.join(LEASE_FIELDS)}")
    # Pasted values often bring a space or a line end with them.
    values = {name: value.strip() if isinstance(value, str) else "" for name, value in fields.items()}
    origin = ORIGIN_FORM.fullmatch(values["origin"].lower())
    if not origin or not 0 < int(origin.group(2) or 443) < 65536:
        raise AgoraError("INVALID_ORIGIN", source)
    for name in LEASE_FIELDS[1:]:
        if not is_opaque(values[name], 512):
            raise AgoraError("INVALID_LEASE", f"{source}: {name} must be an ASCII string without spaces")
    return Lease(origin.group(1), values["fellow_id"], values["lease_id"], values["renewal_secret"])
