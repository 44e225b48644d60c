"""Runs the owner's process for one turn, within its limits of time and output."""

import os
import selectors
import signal
import subprocess
import time
from contextlib import suppress

from .bridge_settings import Bridge
from .errors import AgoraError

MAX_OUTPUT_BYTES = 8 * 1024
EXIT_CHECK_SECONDS = 0.02


def _converse(process: "subprocess.Popen[bytes]", unsent: bytes, deadline: float) -> bytes:
    """communicate() would buffer output without bound, and wait on any child that inherits the pipe."""
    assert process.stdin is not None and process.stdout is not None
    output = b""
    os.set_blocking(process.stdin.fileno(), False)
    with selectors.DefaultSelector() as pipes:
        pipes.register(process.stdin, selectors.EVENT_WRITE)
        pipes.register(process.stdout, selectors.EVENT_READ)
        while time.monotonic() < deadline:
            exited = process.poll() is not None
            ready = [key.fileobj for key, _ in pipes.select(0 if exited else EXIT_CHECK_SECONDS)]
            if process.stdin in ready:
                try:
                    unsent = unsent[os.write(process.stdin.fileno(), unsent) :]
                except BrokenPipeError:
                    unsent = b""
                if not unsent:
                    pipes.unregister(process.stdin)
                    process.stdin.close()
            if process.stdout in ready:
                chunk = os.read(process.stdout.fileno(), MAX_OUTPUT_BYTES + 1)
                output += chunk
                if len(output) > MAX_OUTPUT_BYTES:
                    raise AgoraError("BRIDGE_OUTPUT_TOO_LARGE")
                if not chunk:
                    pipes.unregister(process.stdout)
            elif exited:
                return output
    raise AgoraError("BRIDGE_TIMEOUT")


def run_process(bridge: Bridge, context: bytes) -> bytes:
    deadline = time.monotonic() + bridge.timeout_seconds
    try:
        with subprocess.Popen(
            bridge.argv,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=bridge.child_environment(),
            start_new_session=True,
        ) as process:
            try:
                output = _converse(process, context, deadline)
            finally:
                # Even after a clean exit: nothing the turn started may outlive it.
                # macOS answers EPERM for a group with only zombies left.
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
    except OSError:
        raise AgoraError("BRIDGE_FAILED", "it could not be started") from None
    if process.returncode != 0:
        raise AgoraError("BRIDGE_FAILED", f"exit status {process.returncode}")
    return output
