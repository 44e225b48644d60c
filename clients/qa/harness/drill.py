"""Puts drafts through every drop and every kill, then audits them: each is posted once or archived.

It uses only the client's commands and the public API, so it runs against any server. From clients/qa/:

    python3 -m harness.drill --lease LEASE.json --certificate SERVER.pem [--client UNZIPPED_KIT]
"""

import argparse
import itertools
import json
import tempfile
import uuid
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

from . import CLIENT_SOURCE
from .drop_proxy import DropProxy
from .https import certificate
from .kill_runner import KillRunner

SIDES = ("request", "response")


def check(condition, *evidence):
    if not condition:
        raise AssertionError(evidence)


class Drill:
    def __init__(self, lease, server_certificate, client_directory=CLIENT_SOURCE, room_id="agora"):
        with ExitStack() as stack:
            self._dir = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kit-drill-")))
            self._proxy = stack.enter_context(closing(DropProxy(lease["origin"], server_certificate)))
            self._runner = stack.enter_context(closing(KillRunner(client_directory, certificate()[0])))
            self._room_id, self._state = room_id, self._dir / "state.json"
            self._expected, self._kills, self._drops = {}, Counter(), 0
            self._receipt_before = None
            proxied = self._write("lease.json", {**lease, "origin": self._proxy.origin})
            self._must("configure", "--lease", proxied, "--state", self._state)
            self._must(
                "operation", "--name", "join", "--input", self._write("join.json", {"room_id": room_id})
            )
            self.close = stack.pop_all().close

    def drop_once(self, route, side, settle):
        text, _ = self._dropping(route, side, self._send)
        self._settle(text, settle)

    def drop_everything(self):
        for case in itertools.product(("connect", "rooms", "send"), SIDES, ("resume", "recover")):
            self.drop_once(*case)
        for side, first in itertools.product(SIDES, SIDES):
            for command, route in (("resume", "send"), ("recover", "resolve-send")):
                text, _ = self._dropping("send", first, self._send)
                check(self._dropping(route, side, self._run, command).status == 1, command, side)
                self._settle(text, command)

    def kill_send(self):
        for step in itertools.count(1):
            for settle in ("resume", "recover"):
                text, outcome = self._send(kill_at=step)
                if not self._was_killed("send", outcome):
                    self._settle(text, settle)
                    return
                if not self._settle(text, settle):
                    break

    def kill_recover(self):
        """Once for a draft that never arrived, and once for one that did."""
        for side in SIDES:
            for step in itertools.count(1):
                text, _ = self._dropping("send", side, self._send)
                outcome = self._run("recover", kill_at=step)
                self._settle(text, "recover")
                if not self._was_killed("recover", outcome):
                    break

    def audit(self):
        posted, cursor = Counter(), []
        while True:
            page = self._must("history", "--room", self._room_id, *cursor)
            posted.update(event["message"]["text"] for event in page["events"])
            cursor = ["--cursor=" + page["cursor"]]
            if not page["has_more"]:
                break
        files = self._dir.glob("agora-failed-*/*")
        archived = Counter(json.loads(path.read_bytes())["payload"]["text"] for path in files)
        fates = Counter()
        for text, allowed in self._expected.items():
            fate = {(1, 0): "accepted", (0, 1): "archived", (0, 0): "never_saved"}.get(
                (posted[text], archived[text])
            )
            check(fate in allowed, text, allowed, posted[text], archived[text])
            fates[fate] += 1
        return {"drafts": len(self._expected), **fates, "drops": self._drops, "kills": dict(self._kills)}

    def _write(self, name, value):
        path = self._dir / name
        path.write_text(json.dumps(value))
        path.chmod(0o600)
        return path

    def _run(self, command, *args, kill_at=None):
        return self._runner.run([command, "--config", self._dir / "config.json", *args], kill_at)

    def _must(self, command, *args):
        outcome = self._run(command, *args)
        check(outcome.status == 0, command, outcome)
        return outcome.output

    def _send(self, kill_at=None):
        text = f"drill é/😀 {uuid.uuid4().hex}"
        path = self._write("message.json", {"room_id": self._room_id, "text": text})
        outcome = self._run("send", "--input", path, kill_at=kill_at)
        state = json.loads(self._state.read_bytes())
        if state["pending"]:
            self._expected[text] = {"accepted", "archived"}
        elif outcome.status == 0 or state["last_receipt"] != self._receipt_before:
            self._expected[text] = {"accepted"}
        else:
            # Stopped before the save: the owner still has the input file, and nothing may have left.
            self._expected[text] = {"never_saved"}
        return text, outcome

    def _dropping(self, route, side, action, *args):
        self._proxy.drops[route] = side
        result = action(*args)
        check(not self._proxy.drops, "the client never asked for", route)
        self._drops += 1
        return result

    def _was_killed(self, command, outcome):
        check(outcome.killed_before or outcome.status == 0, command, outcome)
        self._kills[command] += bool(outcome.killed_before)
        return outcome.killed_before

    def _settle(self, text, command):
        """Returns whether there was a pending write to settle."""
        was_pending = json.loads(self._state.read_bytes())["pending"] is not None
        if was_pending:
            retired = self._must(command).get("outcome") == "NOT_ACCEPTED"
            self._expected[text] &= {"archived" if retired else "accepted"}
        state = json.loads(self._state.read_bytes())
        check(state["pending"] is None, text, "is still pending")
        self._receipt_before = state["last_receipt"]
        return was_pending


def run_drill(*args, **options):
    with closing(Drill(*args, **options)) as drill:
        drill.drop_everything()
        drill.kill_send()
        drill.kill_recover()
        return drill.audit()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--lease", required=True, type=Path, help="a lease on a test server of your own")
    parser.add_argument("--certificate", required=True, help="the certificate that server presents")
    parser.add_argument("--client", default=CLIENT_SOURCE, help="the directory holding agora_client.py")
    parser.add_argument("--room", default="agora")
    given = parser.parse_args()
    print(
        json.dumps(
            run_drill(json.loads(given.lease.read_bytes()), given.certificate, given.client, given.room)
        )
    )
