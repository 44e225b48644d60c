"""The failed-draft archive: its name, content, durability and bounds."""

import hashlib
import json
import os
from unittest import mock

from harness.case import REFUSED, ClientCase

from agora_client import AgoraClient


class Archive(ClientCase):
    def setUp(self):
        super().setUp()
        self.fails("DENIED", "send", REFUSED)
        self.pending = self.saved()["pending"]
        self.directory = self.dir / ("agora-failed-" + hashlib.sha256(str(self.state).encode()).hexdigest())

    def stops(self, reason):
        self.fails(reason, "recover")
        self.assertEqual(self.saved()["pending"]["payload"], self.pending["payload"])

    def archive_without_clearing(self):
        with AgoraClient(self.config) as client:
            with mock.patch("os.replace", side_effect=OSError(28, "full")), self.refused("STORAGE_ERROR"):
                client.recover()
            self.assertIsNotNone(client.status()["pending"])
        (path,) = self.directory.glob("*.json")
        return path

    def test_name_modes_and_content(self):
        key = self.pending["payload"]["idempotency_key"]
        identity = {name: self.server.lease[name] for name in ("origin", "fellow_id", "lease_id")}
        name = hashlib.sha256(
            json.dumps([*identity.values(), key], separators=(",", ":")).encode()
        ).hexdigest()
        path = self.directory / f"{name}.json"
        self.assertEqual(self.call("recover")["archive"], str(path))
        self.assertEqual([item.stat().st_mode & 0o777 for item in (self.directory, path)], [0o700, 0o600])
        expected = {
            **identity,
            **self.pending,
            "idempotency_key": key,
            "resolution": self.server.records[key],
        }
        self.assertEqual(json.loads(path.read_bytes()), expected)

    def test_the_file_and_both_directories_are_synced_before_the_state_is_cleared(self):
        path = self.archive_without_clearing()
        for reused in (True, False):
            self.edit(self.state, pending=self.pending)
            if not reused:
                path.unlink()
            synced = set()

            def record(descriptor, synced=synced):
                if self.saved()["pending"]:
                    synced.add(os.fstat(descriptor).st_ino)

            with mock.patch("os.fsync", record):
                self.call("recover")
            self.assertLessEqual({item.stat().st_ino for item in (path, self.directory, self.dir)}, synced)

    def test_a_matching_archive_is_reused_with_its_own_history(self):
        path = self.archive_without_clearing()
        before = path.read_bytes(), path.stat().st_ino
        self.fails("KEY_CONFLICT", "resume")
        self.call("recover")
        self.assertEqual(((path.read_bytes(), path.stat().st_ino), self.saved()["pending"]), (before, None))

    def test_a_differing_archive_stops_recovery_and_is_kept(self):
        path = self.archive_without_clearing()
        good = json.loads(path.read_bytes())
        names = set(good) - {"first_failure", "latest_failure"}
        for content in [b"{", *[{**good, name: "other"} for name in names]]:
            before = self.write(path, content).read_bytes()
            self.stops("ARCHIVE_MISMATCH")
            self.assertEqual(path.read_bytes(), before)

    def test_an_unsafe_archive_stops_recovery(self):
        path = self.archive_without_clearing()
        good = self.write("copy.json", path.read_bytes())
        path.chmod(0o644)
        self.stops("FILE_NOT_PRIVATE")
        self.write(path, good.read_bytes().ljust(128 * 1024 + 1))
        self.stops("FILE_TOO_LARGE")
        path.unlink()
        path.symlink_to(good)
        self.stops("FILE_NOT_PRIVATE")
        self.directory.chmod(0o755)
        self.stops("DIRECTORY_NOT_PRIVATE")
        self.directory.chmod(0o700)
        self.directory.rename(self.dir / "moved")
        self.directory.symlink_to(self.dir / "moved")
        self.stops("DIRECTORY_NOT_PRIVATE")

    def test_a_storage_error_stops_recovery(self):
        for call in ("os.mkdir", "os.fsync", "os.link"):
            with mock.patch(call, side_effect=OSError(5, "I/O error")):
                self.stops("STORAGE_ERROR")
        self.assertEqual(self.archives(), [])

    def test_the_bound_is_256_entries_of_any_kind(self):
        self.directory.mkdir(0o700)
        for number in range(256):
            (self.directory / f".remnant-{number}").touch()
        self.stops("ARCHIVE_FULL")
        (self.directory / ".remnant-0").unlink()
        self.archive_without_clearing()
        self.call("recover")
        self.assertEqual((len(os.listdir(self.directory)), self.saved()["pending"]), (256, None))
