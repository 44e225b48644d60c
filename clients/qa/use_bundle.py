"""Uses the agora_client.py in the working directory as a command and as an import, and prints the results."""

import json
import os
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

from harness import CLIENT_SOURCE
from harness.fake_mouseion import FakeMouseion
from harness.https import certificate


def command(*args):
    argv = [sys.executable, "-I", "-S", "agora_client.py", *args, "--config", "config.json"]
    subprocess.run(argv, check=True, stdout=subprocess.DEVNULL)


def main(server):
    # With the source off the path, anything that the bundle lacks fails to import.
    sys.path[sys.path.index(str(CLIENT_SOURCE))] = os.getcwd()
    from agora_client import AgoraClient, AgoraError

    os.environ["SSL_CERT_FILE"] = certificate()[0]
    os.umask(0o077)
    Path("lease.json").write_text(json.dumps(server.lease))
    Path("message.json").write_text(json.dumps({"room_id": "agora", "text": "by command"}))
    command("configure", "--lease", "lease.json", "--state", "state.json")
    command("send", "--input", "message.json")
    with AgoraClient("config.json") as client:
        with suppress(AgoraError):
            client.send({"room_id": "agora", "text": "refused", "source_refs": ["S-unavailable"]})
        recovered = client.recover()["outcome"]
        client.send({"room_id": "agora", "text": "by import"})
        read = [event["message"]["text"] for event in client.read()["events"]]
        polls = client.run(max_responses=0, max_polls=1)["polls"]
    print(json.dumps({"recovered": recovered, "read": read, "polls": polls}))


if __name__ == "__main__":
    with closing(FakeMouseion()) as fake:
        main(fake)
