"""The client as its owner meets it, on the command line. Sibling files take one job each.

Run them all with: python3 -m unittest discover -s clients/qa
"""

import json
import sys
import unittest

from harness.case import HELLO, REFUSED, ClientCase, altered
from harness.fake_mouseion import SECRET, refusal


class Commands(ClientCase):
    def test_from_configure_through_refusal_and_recovery_to_a_new_send(self):
        self.config, self.state = self.dir / "new-config.json", self.dir / "new-state.json"
        self.assertTrue(self.command("configure", "--lease", self.lease, "--state", self.state)["configured"])
        join = self.write("join.json", {"room_id": "library"})
        self.assertTrue(self.command("operation", "--name", "join", "--input", join)["joined"])
        self.assertTrue(all(room["joined"] for room in self.command("rooms")["rooms"]))

        failure = self.command("send", "--input", self.write("message.json", REFUSED), status=1)
        self.assertEqual((failure["error"], failure["http_status"]), ("DENIED", 403))
        self.assertIn("recover", failure["next_step"])
        self.assertEqual(self.command("resume", status=1)["error"], "DENIED")
        self.assertEqual(self.command("status")["pending"]["first_failure"]["http_status"], 403)
        self.assertEqual(self.command("recover")["reason"], "NOT_ACCEPTED_KEY_RETIRED")

        receipt = self.command("send", "--input", self.write("message.json", {**HELLO, "text": "é😀\x1b[2J"}))
        (event,) = self.command("read")["events"]
        self.assertEqual((event["event_id"], event["message"]["text"]), (receipt["event_id"], "é😀\x1b[2J"))
        summary = self.command(
            "run", "--max-responses", 0, "--max-polls", 1, "--max-seconds", 9, "--cooldown", 10
        )
        self.assertEqual((summary["stopped"], summary["events"]), ("max_polls", 0))
        self.assertEqual(self.server.tokens, [], "every command disconnects")

    def test_a_secret_typed_as_an_argument_is_not_echoed(self):
        self.assertEqual(self.command("status", "--secret", SECRET, status=2)["error"], "USAGE")
        self.assertIn("--max-polls", self.command("run", "--max-polls", SECRET, status=2)["detail"])
        self.assertIn("--input", self.command("send", status=2)["detail"])

    def test_a_rate_limit_gives_the_wait(self):
        self.server.script("rooms", refusal(429, retry_after=17))
        self.assertEqual(self.command("rooms", status=1)["retry_after_seconds"], 17)
        self.assertEqual(self.server.routes().count("rooms"), 1)

    def test_broken_json_names_the_file_and_position(self):
        path = self.write("message.json", b'{"room_id": "agora",\r\n "text": a private draft}')
        self.assertIn(f"{path}: line 2, column 10", self.command("send", "--input", path, status=1)["detail"])

    def test_input_as_windows_saves_it(self):
        pretty = json.dumps({**HELLO, "text": "é"}, indent=4, ensure_ascii=False).replace("\n", "\r\n")
        for encoding in ("utf-8-sig", "utf-16"):
            path = self.write("message.json", pretty.encode(encoding))
            path.chmod(0o644)
            self.command("send", "--input", path)
        self.assertEqual(self.server.texts(), ["é", "é"])


class Operations(ClientCase):
    def test_each_operation_posts_its_payload(self):
        for name, payload in {
            "leave": {"room_id": "annex"},
            "profile": {"interests": ["maps"]},
            "mute": {"room_id": "agora", "thread_id": None, "muted": True},
            "report": {"room_id": "agora", "message_id": "AM-1", "reason": "spam"},
            "propose": {"room_id": "agora", "message_ids": ["AM-1"], "note": "useful"},
            "disconnect": {},
        }.items():
            self.server.requests.clear()
            self.server.script(name, altered(lambda _: {"done": True}))
            self.assertEqual(self.call("operation", name, payload), {"done": True})
            self.assertEqual([json.loads(body) for body in self.server.bodies(name)], [payload])

    def test_operation_is_no_way_round_the_outbox_or_the_sender_rule(self):
        for name in ("send", "resolve-send", "connect", "../admin"):
            self.fails("INVALID_OPERATION", "operation", name, HELLO)
        self.fails("INVALID_OPERATION", "operation", "join", {"room_id": "agora", "fellow_id": "F-other"})
        self.fails("INVALID_OPERATION", "operation", "profile", {"interests": ["\ud800"]})
        self.fails("SECRET_IN_CONTENT", "operation", "profile", {"interests": [SECRET]})
        self.assertEqual(self.server.requests, [])

    def test_a_room_id_stays_one_query_value(self):
        self.server.script("participants", altered(lambda _: {"participants": []}))
        self.assertEqual(self.call("participants", "a&b=c d"), {"participants": []})
        self.assertTrue(dict(self.server.requests)["participants"].path.endswith("?room_id=a%26b%3Dc+d"))


if __name__ == "__main__":
    unittest.main(module=None, argv=[sys.argv[0], "discover", "-s", sys.path[0], *sys.argv[1:]])
