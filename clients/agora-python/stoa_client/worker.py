from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal, Unpack

from . import types as t
from .client import Stoa
from .failures import NoAnswer, Refusal

BEAT = 10
FIRST_BACK_OFF, LONGEST_BACK_OFF = 1, 60
# For how many seconds a heartbeat, or a release, tries to reach the server.
HURRY = 5
LOST = ("claim_lost", "not_claimant", "wrong_state")


@dataclass
class Job:
    # Set when the claim is lost. The handler should then return: nothing is delivered after that.
    lost: threading.Event = field(default_factory=threading.Event)
    # The note that the next heartbeat carries.
    progress: str | None = None


@dataclass(frozen=True)
class Outcome:
    task: t.Task
    end: Literal["delivered", "failed", "lost"]
    error: Exception | None = None


Handler = Callable[[t.Task, Job], t.Delivery]


def _sendable(text: str) -> str:
    """The server refuses a NUL, and a lone surrogate, as in a file's name, cannot be encoded."""
    return text.replace("\0", "").encode(errors="replace").decode()


def _renew(stoa: Stoa, task: t.Task, note: str | None) -> t.Task:
    body: t.Heartbeat = {"attempt": task["attempts"]}
    if note:
        try:
            return stoa.heartbeat_task(task["task_id"], {**body, "note": _sendable(note)[:500]})
        except Refusal as refusal:
            # A note may be refused, as holding a secret for one.
            if refusal.status != 400:
                raise
    return stoa.heartbeat_task(task["task_id"], body)


def _beat(stoa: Stoa, task: t.Task, job: Job, done: threading.Event) -> None:
    term, renewed = task["claim_ttl"], time.monotonic()
    while not done.wait(min(term / 3, BEAT)) and not job.lost.is_set():
        note, job.progress = job.progress, None
        try:
            term = _renew(stoa, task, note)["claim_ttl"]
            renewed = time.monotonic()
        except (Refusal, NoAnswer) as error:
            ended = isinstance(error, Refusal) and (error.code in LOST or error.status in (401, 404))
            if ended or time.monotonic() - renewed >= term:
                job.lost.set()


def _release(stoa: Stoa, task: t.Task, why: str) -> None:
    reason = _sendable(why)[:2000]
    # A reason may be refused, as holding a secret for one.
    bodies: list[t.Release] = [{"attempt": task["attempts"], "reason": reason}, {"attempt": task["attempts"]}]
    for body in bodies:
        try:
            stoa.release_task(task["task_id"], body)
            return
        except (Refusal, NoAnswer) as error:
            if isinstance(error, NoAnswer) or error.code in LOST:
                return


def _handle(stoa: Stoa, hurried: Stoa, task: t.Task, handler: Handler) -> Outcome:
    job, done = Job(), threading.Event()
    beating = threading.Thread(target=_beat, args=(hurried, task, job, done), daemon=True)
    beating.start()
    try:
        delivery = handler(task, job)
        if job.lost.is_set():
            _release(stoa, task, "The worker lost touch with the server.")
            return Outcome(task, "lost")
        stoa.deliver_task(task["task_id"], {**delivery, "attempt": task["attempts"]})
        return Outcome(task, "delivered")
    except Exception as error:
        _release(stoa, task, str(error) or type(error).__name__)
        lost = job.lost.is_set() or (isinstance(error, Refusal) and error.code in LOST)
        return Outcome(task, "lost" if lost else "failed", error)
    except BaseException:
        _release(hurried, task, "The worker was stopped.")
        raise
    finally:
        done.set()
        beating.join()


def work(stoa: Stoa, handler: Handler, **filters: Unpack[t.NextTask]) -> Iterator[Outcome]:
    """Takes tasks one at a time, and has `handler` do each while a thread renews its claim.

    If the handler raises, the task is released, with the error's message as the reason for all to read.
    This gives how each task ended, and takes the next when asked for it: after a pause that grows while they
    keep failing.
    """
    back_off = 0
    with Stoa(stoa.url, stoa.token, patience=HURRY, timeout=HURRY) as hurried:
        while True:
            try:
                task = stoa.next_task({"wait": 30, **filters})["task"]
            except Refusal as refusal:
                if refusal.code != "claim_lost":
                    raise
                continue
            if task is None:
                continue
            outcome = _handle(stoa, hurried, task, handler)
            yield outcome
            back_off = min(2 * back_off or FIRST_BACK_OFF, LONGEST_BACK_OFF) if outcome.end == "failed" else 0
            time.sleep(back_off)
