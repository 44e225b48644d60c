"""The base of every test: a private directory, a fake server and a configured client."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from . import CLIENT_SOURCE
from .fake_mouseion import RAW_ERROR, SECRET, FakeMouseion, reply
from .https import DROP, certificate
from agora_client import AgoraClient, AgoraError, configure

HELLO = {"room_id": "agora", "text": "a private draft"}
REFUSED = {**HELLO, "source_refs": ["S-unavailable"]}
COMMAND = [sys.executable, str(CLIENT_SOURCE / "agora_client.py")]


def lose_response(usual):
    usual()
    return DROP


def altered(change):
    """A script step: the usual answer, with its JSON passed through `change`."""
    return lambda usual: reply(change(json.loads(usual().body)))


class ClientCase(unittest.TestCase):
    def setUp(self):
        self.use(mock.patch.dict(os.environ, SSL_CERT_FILE=certificate()[0]))
        self.dir = Path(self.use(tempfile.TemporaryDirectory(prefix="kit-")))
        self.server = FakeMouseion()
        self.addCleanup(self.server.close)
        self.config, self.state = self.dir / "config.json", self.dir / "state.json"
        self.lease = self.write("lease.json", self.server.lease)
        configure(self.lease, self.config, self.state)

    def use(self, context):
        self.addCleanup(context.__exit__, None, None, None)
        return context.__enter__()

    def write(self, name, value):
        path = self.dir / name
        path.write_bytes(value if isinstance(value, bytes) else json.dumps(value).encode())
        path.chmod(0o600)
        return path

    def edit(self, path, **changes):
        self.write(path, {**json.loads(path.read_bytes()), **changes})

    def saved(self):
        return json.loads(self.state.read_bytes())

    def archives(self):
        return sorted(self.dir.glob("agora-failed-*/*"))

    def call(self, method, *args, **options):
        """One call on a newly opened client, as after a restart."""
        with AgoraClient(self.config) as client:
            return getattr(client, method)(*args, **options)

    @contextmanager
    def refused(self, reason):
        with self.assertRaises(AgoraError) as caught:
            yield caught
        self.assertEqual(caught.exception.reason, reason)
        self.assert_discreet(str(caught.exception))

    def fails(self, reason, method, *args, **options):
        with self.refused(reason) as caught:
            self.call(method, *args, **options)
        return caught.exception

    def command(self, name, *args, status=0):
        argv = [*COMMAND, name, "--config", self.config, *args]
        done = subprocess.run([str(part) for part in argv], capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assert_discreet(done.stdout + done.stderr)
        return json.loads(done.stderr if status else done.stdout)

    def assert_discreet(self, text):
        for private in (SECRET, "access-token-", RAW_ERROR, HELLO["text"], "Traceback"):
            self.assertNotIn(private, text)
