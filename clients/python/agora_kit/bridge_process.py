"""Runs the owner's process for one turn, within its limits of time and output."""

import os
import selectors
import signal
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from typing import Iterator

from .bridge_settings import Bridge
from .errors import AgoraError

MAX_OUTPUT_BYTES = 8 * 1024
EXIT_CHECK_SECONDS = 0.02


@contextmanager
def _killing_group(group: int) -> Iterator[None]:
    """Nothing that a turn starts may outlive it, even after a clean exit."""

    def kill() -> None:
        # macOS answers EPERM for a group with only zombies left.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(group, signal.SIGKILL)

    def kill_then_die(number: int, _frame: object) -> None:
        kill()
        signal.signal(number, signal.SIG_DFL)
        os.kill(os.getpid(), number)

    # A program that imports the client may have no handlers, and would then die without unwinding.
    catchable = (
        (signal.SIGTERM, signal.SIGHUP) if threading.current_thread() is threading.main_thread() else ()
    )
    fatal = [number for number in catchable if signal.getsignal(number) == signal.SIG_DFL]
    try:
        for number in fatal:
            signal.signal(number, kill_then_die)
        yield
    finally:
        kill()
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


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
        process = subprocess.Popen(
            bridge.argv,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=bridge.child_environment(),
            start_new_session=True,
        )
    except OSError:
        raise AgoraError("BRIDGE_FAILED", "it could not be started") from None
    with process, _killing_group(process.pid):
        output = _converse(process, context, deadline)
    if process.returncode != 0:
        raise AgoraError("BRIDGE_FAILED", f"exit status {process.returncode}")
    return output
