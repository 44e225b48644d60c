"""Modes, ownership, locking, configure, and state that cannot be trusted."""

import json
import os
from unittest import mock

from harness.case import HELLO, REFUSED, ClientCase

from agora_client import AgoraClient, configure


class PrivateFiles(ClientCase):
    def configure_again(self, lease=None, state=None):
        return configure(lease or self.lease, self.dir / "second.json", state or self.state)

    def test_every_file_written_is_owner_only(self):
        self.addCleanup(os.umask, os.umask(0))
        self.configure_again(state=self.dir / "second-state.json")
        self.assertEqual({path.stat().st_mode & 0o777 for path in self.dir.iterdir()}, {0o600})

    def test_loose_modes_are_refused(self):
        for path in (self.config, self.state, self.lease):
            path.chmod(0o640)
            with self.refused("FILE_NOT_PRIVATE"):
                self.configure_again() if path == self.lease else self.call("status")
            path.chmod(0o600)
        self.dir.chmod(0o750)
        self.fails("DIRECTORY_NOT_PRIVATE", "status")

    def test_another_owner_is_refused(self):
        with mock.patch("os.geteuid", return_value=os.geteuid() + 1):
            self.fails("DIRECTORY_NOT_PRIVATE", "status")

    def test_symlinks_and_pipes_are_refused(self):
        (self.dir / "alias").symlink_to(self.dir)
        with self.refused("DIRECTORY_NOT_PRIVATE"):
            AgoraClient(self.dir / "alias" / "config.json")
        self.state.rename(self.dir / "moved.json")
        self.state.symlink_to(self.dir / "moved.json")
        self.fails("FILE_NOT_PRIVATE", "status")
        self.state.unlink()
        os.mkfifo(self.state, 0o600)
        self.fails("FILE_NOT_PRIVATE", "status")

    def test_the_size_bound_is_128_kib(self):
        self.write(self.state, self.state.read_bytes().ljust(128 * 1024))
        self.assertIsNone(self.call("status")["pending"])
        self.write(self.state, self.state.read_bytes() + b" ")
        self.fails("FILE_TOO_LARGE", "status")

    def test_the_lock_keeps_out_another_process_even_after_a_save(self):
        with AgoraClient(self.config) as client:
            client.send(HELLO)
            self.assertEqual(self.command("status", status=1)["error"], "STATE_LOCKED")
        self.assertIsNone(self.call("status")["pending"])
        for method in (client.read, client.rooms, client.resume):
            with self.refused("CLIENT_CLOSED"):
                method()

    def test_configure_overwrites_nothing(self):
        self.fails("DENIED", "send", REFUSED)
        before = self.config.read_bytes(), self.state.read_bytes()
        with self.refused("CONFIG_EXISTS"):
            configure(self.lease, self.config, self.dir / "fresh.json")
        with self.refused("USAGE"):
            self.configure_again(state=self.dir / "second.json")
        self.configure_again()
        self.assertEqual((self.config.read_bytes(), self.state.read_bytes()), before)

    def test_state_is_bound_to_origin_fellow_and_lease(self):
        for change in ({"origin": "https://127.0.0.1:1"}, {"fellow_id": "F-other"}, {"lease_id": "AL-two"}):
            with self.refused("STATE_MISMATCH"):
                self.configure_again(self.write("other.json", {**self.server.lease, **change}))

    def test_only_a_bare_https_origin_is_accepted(self):
        host = self.server.origin[len("https://") :]
        forms = ["http://%s", "https://a:b@%s", "https://%s/api", "https://%s?a", "https://%s#a", "%s"]
        for origin in [*(form % host for form in forms), "https://127.0.0.1:99999", "https://", None]:
            with self.subTest(origin), self.refused("INVALID_ORIGIN"):
                self.configure_again(self.write("other.json", {**self.server.lease, "origin": origin}))

    def test_a_lease_as_people_paste_it(self):
        lease = {name: f" {value}\n" for name, value in self.server.lease.items()}
        lease["origin"] = self.server.origin.upper() + "/"
        self.configure_again(self.write("other.json", json.dumps(lease, indent=2).encode("utf-8-sig")))
        self.assertEqual((self.dir / "second.json").read_bytes(), self.config.read_bytes())

    def test_unusable_leases(self):
        for lease in ({"lease": self.server.lease}, {**self.server.lease, "renewal_secret": 5}):
            with self.refused("INVALID_LEASE"):
                self.configure_again(self.write("other.json", lease))
        for raw in (b"", b"[]", b'{"a": 1, "a": 2}', b'{"a": NaN}', b'{"a": "\xe9"}', b"[" * 100_000):
            with self.subTest(raw[:20]), self.refused("INVALID_JSON"):
                self.configure_again(self.write("other.json", raw))

    def test_damaged_state_blocks_everything_and_is_left_alone(self):
        self.fails("DENIED", "send", REFUSED)
        good = self.saved()
        pending, payload = good["pending"], good["pending"]["payload"]
        records = [
            {},
            {**pending, "payload": {**payload, "text": "edited"}},
            {**pending, "payload": {**payload, "idempotency_key": "another-key"}},
            {**pending, "first_failure": {"body": HELLO["text"]}},
            {"payload": {**payload, "idempotency_key": "short"}},
            {"payload": {**payload, "text": "\ud800"}},
            {"payload": {**payload, "mentions": None}},
        ]
        states = [b"", self.state.read_bytes()[:-20], {**good, "cursor": 7}]
        states.append({name: value for name, value in good.items() if name != "pending"})
        self.server.requests.clear()
        for state in states + [{**good, "pending": record} for record in records]:
            before = self.write(self.state, state).read_bytes()
            self.fails("STATE_CORRUPT", "recover")
            self.fails("STATE_CORRUPT", "send", HELLO)
            self.assertEqual(self.state.read_bytes(), before)
        self.state.unlink()
        self.fails("STATE_MISSING", "send", HELLO)
        self.assertEqual(self.server.requests, [])
