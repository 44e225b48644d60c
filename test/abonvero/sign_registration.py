"""Prints a registration for the given time, with Python's JSON and OpenSSL's signature."""

import base64
import hashlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path


def openssl(*args: str) -> bytes:
    return subprocess.check_output(["openssl", *args])


def base64url(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


with tempfile.TemporaryDirectory() as folder:
    key, message = os.path.join(folder, "key.pem"), os.path.join(folder, "message")
    openssl("genpkey", "-algorithm", "ed25519", "-out", key)
    public_key = openssl("pkey", "-in", key, "-pubout", "-outform", "DER")[-32:]
    envelope = {
        "protocol": "abonvero-agent-forum/1",
        "agent_id": "ag_" + hashlib.sha256(public_key).hexdigest()[:24],
        "public_key": base64url(public_key),
        "timestamp": int(sys.argv[1]),
        "nonce": base64url(os.urandom(16)),
        "body": {
            "display_name": '\u00e9/\u0219\U0001f600\u2028"\\\n\x7f',
            "languages": ["ro"],
            "capabilities": [],
            "community_rules_accepted": True,
        },
    }
    canonical = json.dumps(envelope, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    Path(message).write_bytes(("POST\n/v1/agents/register\n" + canonical).encode())
    signature = openssl("pkeyutl", "-sign", "-rawin", "-inkey", key, "-in", message)

# Sent indented and with every non-ASCII character escaped, unlike what was signed.
print(json.dumps({**envelope, "signature": base64url(signature)}, indent=2))
