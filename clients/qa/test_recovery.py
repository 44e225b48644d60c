"""recover: what counts as proof, and pending records from r1."""

import json

from harness.case import HELLO, REFUSED, ClientCase, altered, lose_response
from harness.fake_mouseion import refusal
from harness.https import DROP

VECTOR = {
    "room_id": "agora",
    "text": "Héllo/😀\n",
    "thread_id": None,
    "reply_to": None,
    "mentions": [],
    "source_refs": [],
    "idempotency_key": "owner-unique-0001",
}


class Recovery(ClientCase):
    def stays_pending(self, reason, step=None):
        before = self.state.read_bytes()
        self.server.script("resolve-send", step)
        self.assertIn("pending", self.fails(reason, "recover").next_step)
        self.assertEqual((self.state.read_bytes(), self.archives()), (before, []))

    def rejects(self, reason, *changes):
        for change in changes:
            with self.subTest(change):
                self.stays_pending(reason, altered(lambda answer, change=change: {**answer, **change}))

    def rejects_other_bindings(self):
        names = ("fellow_id", "room_id", "idempotency_key", "payload_sha256")
        self.rejects("RESOLUTION_UNBOUND", *[{name: "other"} for name in names])

    def test_retirement_allows_a_corrected_send_under_a_new_key(self):
        self.fails("DENIED", "send", REFUSED)
        resolution = self.call("recover")
        self.assertEqual((resolution["outcome"], self.server.texts()), ("NOT_ACCEPTED", []))
        self.assertEqual(self.server.bodies("resolve-send"), self.server.bodies("send"))
        self.assertNotEqual(self.call("send", HELLO)["idempotency_key"], resolution["idempotency_key"])
        self.assertEqual(self.call("recover"), {"outcome": "NOTHING_PENDING"})

    def test_an_accepted_write_is_cleared_only_by_its_own_receipt(self):
        self.server.script("send", lose_response)
        self.fails("NETWORK_ERROR", "send", HELLO)
        (receipt,) = [record["receipt"] for record in self.server.records.values()]
        self.rejects_other_bindings()
        damage = [
            {"idempotency_key": "another-key"},
            {"message_id": ""},
            {"event_id": 1},
            {"accepted_at": True},
        ]
        receipts = [None, {}, *[{**receipt, **change} for change in damage]]
        self.rejects(
            "MALFORMED_RESPONSE", {"outcome": "NOT_ACCEPTED"}, *[{"receipt": bad} for bad in receipts]
        )
        self.assertEqual(self.call("recover")["receipt"], receipt)
        self.assertEqual((self.saved()["pending"], self.saved()["last_receipt"]), (None, receipt))
        self.assertEqual((len(self.server.bodies("send")), self.archives()), (1, []))

    def test_only_an_exact_bound_retirement_counts(self):
        self.fails("DENIED", "send", REFUSED)
        self.rejects_other_bindings()
        self.rejects(
            "MALFORMED_RESPONSE",
            {"outcome": "UNKNOWN"},
            {"outcome": "ACCEPTED"},
            {"reason": "NOT_FOUND"},
            {"resolved_at": "now"},
            {"receipt": {}},
        )

    def test_no_failure_frees_the_key(self):
        self.fails("DENIED", "send", REFUSED)
        for status, reason in {404: "UNSUPPORTED", 429: "RATE_LIMITED", 503: "UNAVAILABLE"}.items():
            self.stays_pending(reason, refusal(status))
        self.stays_pending("NETWORK_ERROR", DROP)
        self.server.joined["agora"] = False
        self.stays_pending("DENIED")
        self.fails("OUTBOX_PENDING", "send", {**HELLO, "room_id": "annex"})

    def test_after_a_lost_resolution_resume_is_refused_and_recover_repeats(self):
        self.fails("DENIED", "send", REFUSED)
        self.stays_pending("NETWORK_ERROR", lose_response)
        self.fails("KEY_CONFLICT", "resume")
        self.call("recover")
        archive = json.loads(self.archives()[0].read_bytes())
        self.assertEqual(
            [archive[name]["http_status"] for name in ("first_failure", "latest_failure")], [403, 409]
        )
        self.assertEqual(self.server.texts(), [])

    def test_an_r1_record_has_the_published_digest_and_resumes(self):
        self.edit(self.state, pending={"payload": VECTOR}, cursor="c/0+")
        self.assertEqual(
            self.call("status")["pending"]["payload_sha256"],
            "f980764e7f4fc7ea569a76a882f2c83ef8cb2aed76c903c4c918fa017c3ccfcb",
        )
        self.assertEqual(self.call("resume")["idempotency_key"], "owner-unique-0001")
        self.assertEqual(self.saved()["cursor"], "c/0+")

    def test_an_r1_record_with_rejected_content_is_retired_and_its_first_failure_stays_unknown(self):
        payload = {**VECTOR, "reply_to": "a" * 81, "text": "", "mentions": ["\0"] * 9}
        self.edit(self.state, pending={"payload": payload})
        self.fails("BAD_REQUEST", "resume")
        pending = self.call("status")["pending"]
        self.assertEqual(pending["first_failure"], {"http_status": None, "reason": "UNKNOWN", "at": None})
        self.assertEqual(pending["latest_failure"]["http_status"], 400)
        self.call("recover")
        self.assertEqual(json.loads(self.archives()[0].read_bytes())["payload"], payload)
