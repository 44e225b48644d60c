"""Runs commands of an unmodified client, sending SIGKILL just before a chosen step.

A step is a call that changes the disk or touches the network. As a script, this file imports the
client once and forks for each command, which is far quicker than starting Python each time.
"""

import codecs
import http.client
import io
import json
import os
import signal
import ssl
import subprocess
import sys
from collections import namedtuple
from contextlib import redirect_stderr, redirect_stdout

Outcome = namedtuple("Outcome", "status output killed_before")
STEPS = [(os, name) for name in ("open", "fsync", "replace", "link", "unlink", "mkdir")]
STEPS += [(http.client.HTTPConnection, name) for name in ("request", "getresponse")]


class KillRunner:
    def __init__(self, client_directory, trusted_certificate):
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-B", __file__, str(client_directory)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "SSL_CERT_FILE": trusted_certificate},
        )

    def run(self, argv, kill_at=None):
        """`kill_at` counts steps from 1. A command with fewer steps runs to its end."""
        print(json.dumps([[str(part) for part in argv], kill_at]), file=self._process.stdin, flush=True)
        report = json.loads(self._process.stdout.readline())
        return Outcome(report.get("status"), report.get("output"), report.get("killed_before"))

    def close(self):
        self._process.communicate()


def run_child(main, argv, kill_at, pipe):
    steps = []

    def counted(name, original):
        def step(*args, **options):
            if name == "open" and not args[1] & os.O_CREAT:
                return original(*args, **options)
            steps.append(name)
            if len(steps) == kill_at:
                os.write(pipe, json.dumps({"killed_before": name}).encode())
                os.kill(os.getpid(), signal.SIGKILL)
            return original(*args, **options)

        return step

    for owner, name in STEPS:
        setattr(owner, name, counted(name, getattr(owner, name)))
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed):
        status = main(argv)
    with open(pipe, "w") as report:
        json.dump({"status": status, "output": json.loads(printed.getvalue())}, report)


def serve(client_directory):
    sys.path.insert(0, client_directory)
    from agora_client import main

    # Loaded on first use, which would otherwise be once in every child.
    ssl.create_default_context()
    codecs.lookup("idna")

    for line in sys.stdin:
        reading, writing = os.pipe()
        child = os.fork()
        if child == 0:
            try:
                run_child(main, *json.loads(line), writing)
            finally:
                os._exit(0)
        os.close(writing)
        with open(reading) as report:
            text = report.read()
        # Waiting first means the state lock is free before the next command starts.
        os.waitpid(child, 0)
        print(text, flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])
