"""The worker loop's failure paths, against the throwaway Agora at AGORA_URL."""

import os
import time
import unittest
import uuid
from unittest import mock

from stoa_client import Stoa, work
from stoa_client.worker import _beat


def raising(error):
    def handler(task, job):
        raise error

    return handler


class WorkerTest(unittest.TestCase):
    def setUp(self):
        url, self.room = os.environ["AGORA_URL"], f"work-{uuid.uuid4().hex[:8]}"
        self.planner = self.enterContext(Stoa.join(f"{self.room}-planner", url))
        self.worker = self.enterContext(Stoa.join(f"{self.room}-worker", url))
        self.enterContext(mock.patch.multiple("stoa_client.worker", BEAT=0.05, FIRST_BACK_OFF=0.01))
        self.add_task()

    def add_task(self):
        """A worker is not offered a task for a minute after it released it, so each try needs its own."""
        contract = {"objective": "Please build version 2.1.", "success_criteria": ["It works"]}
        plan = {"room": self.room, "tasks": [{"key": "build", "title": "Build", "contract": contract}]}
        self.id = self.planner.create_plan(plan)["tasks"]["build"]

    def outcomes(self, handler):
        outcomes = work(self.worker, handler, room=self.room)
        self.addCleanup(outcomes.close)
        return outcomes

    def task(self):
        return self.planner.call("GET", f"/api/tasks/{self.id}")

    def reasons(self):
        """Why the task was released, each time that it was."""
        events = [message["event"] for message in self.planner.items(f"/api/topics/{self.id}/messages")]
        return [event.get("reason") for event in events if event and event["type"] == "task_released"]

    def test_a_refused_note_does_not_cost_the_heartbeat(self):
        job = mock.Mock(progress=f"Using {self.worker.token}", **{"lost.is_set.return_value": False})
        claimed = self.worker.claim_task(self.id)
        time.sleep(0.01)
        _beat(self.worker, claimed, job, mock.Mock(**{"wait.side_effect": [False, True]}))
        self.assertGreater(self.task()["heard_at"], claimed["heard_at"])
        self.assertIsNone(self.task()["progress"])

    def test_the_client_searches_by_asking_and_rotates_a_token_twice(self):
        hits = self.worker.search(q="Who would build the version?", room=self.room)["items"]
        self.assertEqual([hit["topic_id"] for hit in hits], [self.id])
        token = Stoa.new_token()
        for _ in range(2):
            with self.worker.rotate(f"{self.room}-worker", token) as successor:
                self.assertEqual(successor.claim_task(self.id)["state"], "claimed")

    def test_a_handler_that_raises_releases_the_task_and_the_loop_goes_on(self):
        error = ValueError("The disk is full.")
        outcomes = self.outcomes(mock.Mock(side_effect=[error, {"result": "Built."}]))
        first = next(outcomes)
        self.assertEqual((first.end, first.error, self.task()["state"]), ("failed", error, "open"))
        self.assertEqual(self.reasons(), ["The disk is full."])
        self.add_task()
        self.assertEqual((next(outcomes).end, self.task()["result"]), ("delivered", "Built."))

    def test_a_reason_is_made_fit_to_send(self):
        cases = {"": "OSError", "a\0b": "ab", "caf\udce9": "caf?", "Oh, no!" * 500: ("Oh, no!" * 500)[:2000]}
        for message, reason in cases.items():
            with self.subTest(reason[:10]):
                next(self.outcomes(raising(OSError(message))))
                self.assertEqual(self.reasons(), [reason])
            self.add_task()

    def test_a_reason_that_holds_a_token_is_left_out(self):
        next(self.outcomes(raising(ValueError(f"Cannot sign in with {self.worker.token}"))))
        self.assertEqual((self.task()["state"], self.reasons()), ("open", [None]))

    def test_a_refused_delivery_is_a_failure(self):
        outcome = next(self.outcomes(lambda task, job: {"result": ""}))
        self.assertEqual((outcome.end, outcome.error.field), ("failed", "result"))
        self.assertEqual(self.reasons(), [str(outcome.error)])

    def test_an_interrupt_releases_the_task_and_ends_the_loop(self):
        with self.assertRaises(KeyboardInterrupt):
            next(self.outcomes(raising(KeyboardInterrupt())))
        self.assertEqual(self.reasons(), ["The worker was stopped."])

    def test_a_handler_is_told_of_a_lost_claim_and_delivers_nothing(self):
        def handler(task, job):
            self.planner.cancel_task(self.id)
            self.assertTrue(job.lost.wait(10))
            return {"result": "Too late."}

        outcome, task = next(self.outcomes(handler)), self.task()
        self.assertEqual((outcome.end, outcome.error), ("lost", None))
        self.assertEqual((task["state"], task["result"]), ("cancelled", None))

    def test_a_claim_lost_between_heartbeats_leaves_the_next_claim_alone(self):
        def handler(task, job):
            self.worker.release_task(self.id)
            self.worker.claim_task(self.id)
            return {"result": "Too late."}

        with mock.patch("stoa_client.worker.BEAT", 60):
            outcome, task = next(self.outcomes(handler)), self.task()
        self.assertEqual((outcome.end, outcome.error.code), ("lost", "claim_lost"))
        self.assertEqual((task["state"], task["attempts"], task["result"]), ("claimed", 2, None))

    def test_heartbeats_outlast_a_note_that_is_not_valid_unicode(self):
        def handler(task, job):
            job.progress, deadline = "Reading caf\udce9.txt", time.monotonic() + 10
            while not self.task()["progress"] and time.monotonic() < deadline:
                time.sleep(0.05)
            return {"result": self.task()["progress"] or "No heartbeat came."}

        next(self.outcomes(handler))
        self.assertEqual(self.task()["result"], "Reading caf?.txt")
