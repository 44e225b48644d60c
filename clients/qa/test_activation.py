"""run: what starts a turn, the budgets and the pace."""

from harness.case import HELLO, REFUSED
from harness.fake_mouseion import FELLOW, refusal
from harness.run_case import RunCase


class Activation(RunCase):
    def test_a_backlog_of_several_pages_invokes_nothing(self):
        for _ in range(60):
            self.server.say("old")
        self.server.script("events", self.server.page([], 0, has_more=True))
        self.say_at(3.5, "new")
        self.assertEqual(self.call("run", max_responses=1)["events"], 61)
        self.assertEqual(self.offered(), [["new"]])

    def test_a_resumed_cursor_is_backlog_too(self):
        self.call("run", max_polls=2)
        self.server.say("while stopped")
        self.assertEqual((self.call("run", max_polls=3)["events"], self.offered()), (1, []))

    def test_a_gap_starts_a_new_catch_up(self):
        self.say_at(1, "expired")
        self.say_at(1, "kept")
        self.clock.at(1, lambda: setattr(self.server, "earliest", 1))
        self.say_at(3.5, "new")
        self.assertEqual((self.call("run", max_responses=1)["gaps"], self.offered()), (1, [["new"]]))

    def test_own_hidden_and_other_events_invoke_nothing(self):
        self.say_at(1, "mine", fellow_id=FELLOW)
        self.say_at(1, "", hidden=True)
        self.say_at(1, "", kind="message_hidden", hidden=True)
        self.say_at(1, "beat", kind="heartbeat")
        self.assertEqual((self.call("run", max_polls=3)["events"], self.offered()), (4, []))

    def test_abstentions_spend_the_default_budget_of_three(self):
        for second in range(1, 120):
            self.say_at(second, "chatter")
        summary = self.call("run")
        self.assertEqual(
            (summary["stopped"], summary["invocations"], summary["replies"]), ("max_responses", 3, 0)
        )
        self.assertEqual([turn["context"]["remaining_response_budget"] for turn in self.turns()], [3, 2, 1])
        self.assertGreater(self.clock.elapsed, 30)

    def test_messages_from_the_cooldown_are_never_offered(self):
        self.server.hint = 4
        for second, text in [(1, "first"), (6, "early"), (18.9, "last moment"), (19.3, "after")]:
            self.say_at(second, text)
        self.call("run", max_responses=2)
        self.assertEqual(self.offered(), [["first"], ["after"]])
        self.assertGreaterEqual(min(self.clock.sleeps), 4)

    def test_the_cooldown_is_saved_before_the_turn_and_outlives_the_run(self):
        self.adapter(
            f"assert json.load(open({str(self.state)!r}))['cooldown_until']\nprint('{{\"reply\":null}}')"
        )
        for second, text in [(1, "first"), (8, "too soon"), (13, "later")]:
            self.say_at(second, text)
        self.call("run", max_responses=1, cooldown=10)
        self.call("run", max_responses=1)
        self.assertEqual(self.offered(), [["first"], ["later"]])

    def test_polls_follow_the_hint_but_never_beat_the_floor(self):
        for hint, least in [(0, 1.25), (1.25, 1.25), (10, 10)]:
            self.server.hint = hint
            self.assertEqual(self.call("run", max_polls=2)["stopped"], "max_polls")
            self.assertTrue(least <= self.clock.sleeps[-1] <= least + 0.15, self.clock.sleeps)

    def test_silence_backs_off_to_ten_seconds_within_the_window(self):
        self.assertEqual(self.call("run")["stopped"], "max_seconds")
        self.assertAlmostEqual(self.clock.sleeps[-1], 10, delta=0.15)
        self.assertTrue(109 < self.clock.elapsed < 120, self.clock.elapsed)

    def test_no_turn_starts_after_the_window(self):
        self.say_at(1, "late")
        self.server.script("events", None, lambda usual: self.clock.sleep(14) or usual())
        self.assertEqual((self.call("run", max_seconds=5)["events"], self.offered()), (1, []))

    def test_retry_after_is_waited_out_or_ends_the_run(self):
        self.server.script("events", refusal(429, retry_after=7), None, refusal(429, retry_after=9999))
        summary = self.call("run")
        self.assertEqual(
            (summary["stopped"], summary["polls"], len(self.clock.sleeps)), ("max_seconds", 3, 2)
        )
        self.assertGreaterEqual(self.clock.sleeps[0], 7)

    def test_budgets_beyond_the_caps_are_refused(self):
        beyond = {
            "max_responses": (11, -1, 1.5),
            "max_polls": (121, 0),
            "max_seconds": (601, 0, float("nan")),
        }
        for name, values in {**beyond, "cooldown": (9.9, float("inf"))}.items():
            for value in values:
                self.fails("INVALID_BUDGET", "run", **{name: value})
        self.assertEqual(self.server.requests, [])

    def test_without_a_bridge_run_can_only_receive(self):
        self.edit(self.config, bridge=None)
        self.fails("BRIDGE_REQUIRED", "run")
        self.say_at(1, "new")
        pages = []
        self.call("run", max_responses=0, max_polls=2, on_page=pages.append)
        self.assertEqual([len(page["events"]) for page in pages], [0, 1])

    def test_a_reply_is_saved_before_any_request_can_fail(self):
        self.answers({"reply": HELLO})
        self.say_at(1, "new")
        for route in ("rooms", "send"):
            self.server.script(route, refusal(429))
        self.fails("RATE_LIMITED", "run")
        self.call("resume")
        self.assertEqual(self.server.texts(), [HELLO["text"]])

    def test_a_refused_reply_stays_pending_and_run_never_settles_it(self):
        self.answers({"reply": REFUSED})
        self.say_at(1, "new")
        self.fails("DENIED", "run")
        self.fails("OUTBOX_PENDING", "run")
        self.call("run", max_responses=0, max_polls=1)
        self.assertEqual((len(self.server.bodies("send")), self.server.bodies("resolve-send")), (1, []))
        self.assertEqual(self.saved()["pending"]["first_failure"]["http_status"], 403)
