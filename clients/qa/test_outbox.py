"""send and resume."""

import json
from unittest import mock

from harness.case import HELLO, REFUSED, ClientCase, altered, lose_response
from harness.fake_mouseion import SECRET, refusal
from harness.https import DROP

from agora_client import AgoraClient


class Outbox(ClientCase):
    def test_the_whole_request_is_on_disk_before_dispatch(self):
        seen = []
        self.server.script("send", lambda usual: seen.append(self.saved()["pending"]["payload"]) or usual())
        receipt = self.call("send", HELLO)
        defaults = {"thread_id": None, "reply_to": None, "mentions": [], "source_refs": []}
        self.assertEqual(seen, [{**HELLO, **defaults, "idempotency_key": receipt["idempotency_key"]}])
        self.assertEqual(seen, [json.loads(body) for body in self.server.bodies("send")])
        self.assertEqual((self.saved()["pending"], self.saved()["last_receipt"]), (None, receipt))

    def test_resume_repeats_the_same_bytes_and_posts_once(self):
        self.server.script("send", DROP, lose_response)
        self.fails("NETWORK_ERROR", "send", HELLO)
        self.fails("OUTBOX_PENDING", "send", {**HELLO, "text": "another"})
        self.fails("NETWORK_ERROR", "resume")
        self.assertEqual(self.call("resume")["message_id"], "AM-1")
        self.assertEqual(self.call("resume"), {"outcome": "NOTHING_PENDING"})
        self.assertEqual(self.server.bodies("send"), self.server.bodies("send")[:1] * 3)
        self.assertEqual(self.server.texts(), [HELLO["text"]])

    def test_no_refusal_clears_the_outbox_or_triggers_recovery(self):
        self.fails("DENIED", "send", REFUSED)
        payload = self.saved()["pending"]["payload"]
        for status, reason in {400: "BAD_REQUEST", 409: "KEY_CONFLICT", 429: "RATE_LIMITED"}.items():
            self.server.script("send", refusal(status))
            self.fails(reason, "resume")
            pending = self.call("status")["pending"]
            self.assertEqual(
                pending["first_failure"], {"http_status": 403, "reason": "DENIED", "at": mock.ANY}
            )
            self.assertEqual(
                pending["latest_failure"], {"http_status": status, "reason": reason, "at": mock.ANY}
            )
        self.assertEqual(self.saved()["pending"]["payload"], payload)
        self.assertNotIn("resolve-send", self.server.routes())
        self.assert_discreet(self.state.read_text().replace(HELLO["text"], ""))

    def test_a_key_held_by_another_payload_stays_pending(self):
        key = self.call("send", HELLO)["idempotency_key"]
        changed = {**json.loads(self.server.bodies("send")[0]), "text": "changed"}
        self.edit(self.state, pending={"payload": changed})
        self.fails("KEY_CONFLICT", "resume")
        self.fails("KEY_CONFLICT", "recover")
        self.assertEqual((self.call("status")["pending"]["idempotency_key"], self.archives()), (key, []))

    def test_a_receipt_for_another_key_proves_nothing(self):
        self.server.script("send", altered(lambda receipt: {**receipt, "idempotency_key": "another-key"}))
        self.fails("MALFORMED_RESPONSE", "send", HELLO)
        self.assertIsNotNone(self.saved()["pending"])

    def test_what_could_never_be_sent_is_never_saved(self):
        for change, reason in [
            ({"fellow_id": "F-other"}, "SENDER_NOT_ALLOWED"),
            ({"sender": "F-other"}, "SENDER_NOT_ALLOWED"),
            ({"idempotency_key": "my-own-key"}, "INVALID_MESSAGE"),
            ({"room_id": "library"}, "ROOM_NOT_JOINED"),
            ({"room_id": "elsewhere"}, "ROOM_NOT_PERMITTED"),
            ({"text": "a" + "\x01" * 4000}, "BODY_TOO_LARGE"),
            ({"text": f"mine is {SECRET}"}, "SECRET_IN_CONTENT"),
            *[({"text": text}, "INVALID_MESSAGE") for text in ("\ud800", "a\0", "\n\u200b", "é" * 2049, 7)],
            ({"mentions": ["\udfff"]}, "INVALID_MESSAGE"),
            ({"mentions": ["F-a"] * 9}, "INVALID_MESSAGE"),
            ({"reply_to": "a" * 81}, "INVALID_MESSAGE"),
        ]:
            self.fails(reason, "send", {**HELLO, **change})
            self.assertIsNone(self.saved()["pending"])
        self.assertEqual(self.server.bodies("send"), [])
        self.assertIn("message_id", self.call("send", {**HELLO, "text": "😀" * 1024}))

    def test_a_failed_save_sends_nothing(self):
        with AgoraClient(self.config) as client:
            with mock.patch("os.fsync", side_effect=OSError(28, "full")), self.refused("STORAGE_ERROR"):
                client.send(HELLO)
            self.assertIsNone(client.status()["pending"])
        self.assertEqual((self.server.bodies("send"), self.saved()["pending"]), ([], None))

    def test_a_receipt_that_cannot_be_saved_leaves_the_write_pending(self):
        self.server.script("send", DROP)
        self.fails("NETWORK_ERROR", "send", HELLO)
        with AgoraClient(self.config) as client:
            for method in (client.resume, client.recover):
                with mock.patch("os.replace", side_effect=OSError(28, "full")), self.refused("STORAGE_ERROR"):
                    method()
                self.assertIsNotNone(client.status()["pending"])
            self.assertEqual(client.resume()["message_id"], "AM-1")
        self.assertEqual(len(self.server.texts()), 1)
