"""Dropped requests and responses, and SIGKILL before each step of send and of recover."""

import unittest
from contextlib import closing

from harness.drill import Drill, run_drill
from harness.fake_mouseion import FakeMouseion
from harness.https import certificate


class Faults(unittest.TestCase):
    def setUp(self):
        self.server = FakeMouseion()
        self.addCleanup(self.server.close)

    def test_every_saved_draft_is_accepted_once_or_archived(self):
        report = run_drill(self.server.lease, certificate()[0])
        self.assertEqual(report["accepted"], len(self.server.texts()))
        self.assertEqual(report["accepted"] + report["archived"], len(self.server.records))
        self.assertGreater(min(report["accepted"], report["archived"], *report["kills"].values()), 10)

    def test_the_audit_catches_a_server_that_forgets_keys(self):
        def forgetful(usual):
            self.server.records.clear()
            return usual()

        self.server.script("send", *[forgetful] * 2)
        with closing(Drill(self.server.lease, certificate()[0])) as drill:
            drill.drop_once("send", "response", "resume")
            self.assertRaises(AssertionError, drill.audit)
