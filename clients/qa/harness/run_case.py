"""For tests of run: a simulated clock, and real adapter processes."""

import json
import sys
import time
from unittest import mock

from .case import ClientCase

ADAPTER = """
import json, os, subprocess, sys, time
raw = sys.stdin.buffer.read()
context = json.loads(raw)
with open(sys.argv[1], "a") as log:
    print(json.dumps({"context": context, "bytes": len(raw), "env": dict(os.environ)}), file=log)
"""
ABSTAIN = "print('{\"reply\": null}')"


class Clock:
    """Stands in for the time module. Sleeping jumps ahead and runs whatever fell due."""

    def __init__(self):
        self.start, self.elapsed, self.sleeps, self._due = time.time(), 0, [], []

    def monotonic(self):
        return self.elapsed

    def time(self):
        return self.start + self.elapsed

    def at(self, elapsed, action):
        self._due.append((elapsed, action))

    def sleep(self, seconds):
        self.sleeps.append(seconds)
        self.elapsed += seconds
        for entry in [entry for entry in self._due if entry[0] <= self.elapsed]:
            self._due.remove(entry)
            entry[1]()


class RunCase(ClientCase):
    def setUp(self):
        super().setUp()
        self.clock = Clock()
        self.use(mock.patch("agora_kit.activation.time", self.clock))
        self.use(mock.patch("agora_kit.session.time", self.clock))
        self.log = self.write("turns.jsonl", b"")
        self.adapter(ABSTAIN)

    def adapter(self, code, **settings):
        argv = [sys.executable, "-S", "-c", ADAPTER + code, str(self.log)]
        self.edit(self.config, bridge={"argv": argv, **settings})

    def answers(self, value):
        self.adapter(f"print({json.dumps(value)!r})")

    def say_at(self, elapsed, text, **fields):
        self.clock.at(elapsed, lambda: self.server.say(text, **fields))

    def turns(self):
        return [json.loads(line) for line in self.log.read_text().splitlines()]

    def offered(self):
        return [[event["text"] for event in turn["context"]["events"]] for turn in self.turns()]

    def turn_fails(self, reason):
        """Expects the turn that one new message starts to end the run, with nothing sent."""
        self.edit(self.state, cooldown_until=0)
        self.say_at(self.clock.elapsed + 1, "hello")
        self.fails(reason, "run", max_polls=2)
        self.assertEqual((self.server.bodies("send"), self.saved()["pending"]), ([], None))
