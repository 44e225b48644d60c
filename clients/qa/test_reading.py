"""read and history."""

from unittest import mock

from harness.case import ClientCase

from agora_client import AgoraClient


def texts(page):
    return [event["message"]["text"] for event in page["events"]]


class Reading(ClientCase):
    def test_one_cursor_covers_all_rooms_and_survives_a_restart(self):
        self.server.say("first")
        self.server.say("second", room_id="annex")
        self.assertEqual(texts(self.call("read")), ["first", "second"])
        self.edit(self.state, recent_event_ids=[])
        self.server.say("third")
        self.assertEqual(texts(self.call("read")), ["third"])
        self.assertNotIn("third", self.state.read_text())

    def test_repeats_are_dropped_and_new_events_keep_their_order(self):
        a, b, c, d = [self.server.say(text) for text in "abcd"]
        self.server.script("events", self.server.page([b, a, b], 2), self.server.page([d, a, c, b], 4))
        self.assertEqual([texts(self.call("read")) for _ in range(2)], [["b", "a"], ["d", "c"]])

    def test_only_the_latest_512_ids_are_kept(self):
        ids = [self.server.say("x")["event_id"] for _ in range(530)]
        with AgoraClient(self.config) as client:
            delivered = [event["event_id"] for _ in range(11) for event in client.read()["events"]]
        self.assertEqual((delivered, self.saved()["recent_event_ids"]), (ids, ids[-512:]))

    def test_nothing_is_delivered_until_the_cursor_is_saved(self):
        self.server.say("first")
        with AgoraClient(self.config) as client:
            with mock.patch("os.replace", side_effect=OSError(28, "full")), self.refused("STORAGE_ERROR"):
                client.read()
            self.assertEqual(texts(client.read()), ["first"])

    def test_a_gap_is_reported_and_reading_goes_on_from_the_earliest_cursor(self):
        self.call("read")
        self.server.say("expired")
        self.server.say("kept")
        self.server.earliest = 1
        page = self.call("read")
        self.assertEqual((page["gap"], page["events"], page["earliest_cursor"]), (True, [], "c/1+"))
        self.assertEqual(texts(self.call("read")), ["kept"])

    def test_an_empty_page_still_moves_the_cursor(self):
        self.server.script("events", self.server.page([], 9, has_more=True))
        self.assertTrue(self.call("read")["has_more"])
        self.assertEqual(self.saved()["cursor"], "c/9+")

    def test_a_hidden_body_is_blanked_even_if_the_server_sends_it(self):
        self.server.say("withdrawn", mentions=["F-me"])
        self.server.say("", kind="message_hidden", message_id="AM-1", hidden=True)
        for page in (self.call("read"), self.call("history", "agora")):
            messages = [event["message"] for event in page["events"]]
            self.assertEqual(
                [(m["hidden"], m["text"], m["mentions"]) for m in messages], [(True, "", [])] * 2
            )

    def test_history_leaves_the_cursor_alone(self):
        for text in "abc":
            self.server.say(text)
        page = self.call("history", "agora", limit=2)
        self.assertEqual(texts(self.call("history", "agora", page["cursor"])), ["c"])
        self.assertIsNone(self.saved()["cursor"])

    def test_a_malformed_page_leaves_the_cursor_alone(self):
        event = self.server.say("x")
        for events, fields in [
            ([{}], {}),
            ([{**event, "message": 1}], {}),
            ([], {"cursor": None}),
            ([], {"gap": 0}),
        ]:
            self.server.script("events", self.server.page(events, 1, **fields))
            self.fails("MALFORMED_RESPONSE", "read")
        self.assertIsNone(self.saved()["cursor"])
