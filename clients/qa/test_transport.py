"""TLS, redirects, bounds, renewal and disconnect."""

import json
import os
import time
from unittest import mock

from harness.case import ClientCase, altered
from harness.fake_mouseion import FakeMouseion, refusal, reply
from harness.https import DROP, Response
from harness.run_case import RunCase

from agora_client import AgoraClient


class Transport(ClientCase):
    def test_an_untrusted_certificate_gets_no_request(self):
        del os.environ["SSL_CERT_FILE"]
        self.fails("TLS_UNVERIFIED", "connect")
        self.assertEqual(self.server.requests, [])

    def test_a_certificate_for_another_name_gets_no_request(self):
        for path in (self.config, self.state):
            self.edit(path, origin=self.server.origin.replace("127.0.0.1", "localhost"))
        self.fails("TLS_UNVERIFIED", "connect")
        self.assertEqual(self.server.requests, [])

    def test_neither_a_redirect_nor_a_proxy_variable_moves_a_request(self):
        other = FakeMouseion()
        self.addCleanup(other.close)
        os.environ["https_proxy"] = other.origin
        for status in (302, 307):
            self.server.script(
                "connect", reply({}, status, Location=f"{other.origin}/api/fellow/agora/connect")
            )
            self.fails("REDIRECT_REFUSED", "connect")
        self.assertEqual((other.requests, len(self.server.requests)), ([], 2))

    def test_answers_that_cannot_be_used(self):
        for response, reason in [
            (Response(200, b" " * 2**20 + b"{}"), "RESPONSE_TOO_LARGE"),
            (Response(200, b"<html>raw error body"), "MALFORMED_RESPONSE"),
            (refusal(500), "HTTP_ERROR"),
            (refusal(503, retry_after="soon"), "UNAVAILABLE"),
            (DROP, "NETWORK_ERROR"),
        ]:
            self.server.script("rooms", response)
            self.fails(reason, "rooms")

    def test_the_timeout_covers_an_answer_that_trickles(self):
        def trickle():
            for _ in range(100):
                time.sleep(0.05)
                yield b" "

        self.server.script("connect", Response(200, trickle()))
        with mock.patch("agora_kit.transport.NETWORK_TIMEOUT_SECONDS", 0.3):
            self.fails("NETWORK_TIMEOUT", "connect")

    def test_a_grant_must_name_this_lease(self):
        for name in ("protocol", "fellow_id", "lease_id"):
            self.server.script("connect", altered(lambda grant, name=name: {**grant, name: "other"}))
            self.fails("IDENTITY_MISMATCH", "rooms")
        self.assertNotIn("rooms", self.server.routes())

    def test_the_token_is_neither_returned_nor_saved(self):
        with AgoraClient(self.config) as client:
            metadata = client.connect()
            client.read()
            self.assert_discreet(json.dumps(metadata) + self.state.read_text() + repr(vars(client)))
        self.assertEqual(metadata["room_ids"], ["agora", "annex", "library"])


class Renewal(RunCase):
    def test_a_token_is_renewed_before_it_expires(self):
        with AgoraClient(self.config) as client:
            for wait in (0, 500, 80):
                self.clock.sleep(wait)
                client.rooms()
            self.assertIn(self.server.tokens[1], self.server.requests[-1][1].headers["Authorization"])
        self.assertEqual(self.server.routes(), ["connect", "rooms", "rooms", "renew", "rooms", "disconnect"])

    def test_an_expired_or_revoked_lease_stops_a_run_at_renewal(self):
        self.server.token_seconds = 2
        self.clock.at(1, lambda: setattr(self.server, "lease_live", False))
        self.fails("DENIED", "run")
        self.assertEqual(self.server.routes(), ["connect", "events", "renew", "disconnect"])
        self.fails("DENIED", "connect")

    def test_a_lost_token_stops_the_run_and_a_new_run_connects(self):
        self.clock.at(1, self.server.tokens.clear)
        self.fails("DENIED", "run")
        self.assertEqual(self.server.routes(), ["connect", "events", "events", "disconnect"])
        self.assertEqual(self.call("run", max_polls=1)["polls"], 1)

    def test_exit_mints_no_authority_and_survives_a_failed_disconnect(self):
        self.call("status")
        self.assertEqual(self.server.requests, [])
        self.server.script("disconnect", DROP)
        with AgoraClient(self.config) as client:
            client.connect()
            self.clock.sleep(700)
        self.assertEqual(self.server.routes(), ["connect", "disconnect"])
