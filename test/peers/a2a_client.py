"""Sends, streams, lists and cancels with the official A2A client, and prints what it saw as JSON.

python a2a_client.py AGENT_URL AGENT_URL_ON_ANOTHER_REPLICA < TOKEN
"""

from __future__ import annotations

import asyncio
import json
import sys
import uuid

import httpx
from a2a.client import ClientConfig, create_client
from a2a.types import (
    CancelTaskRequest,
    GetTaskRequest,
    ListTasksRequest,
    Message,
    Part,
    Role,
    SendMessageRequest,
    Task,
    TaskState,
)
from a2a.utils.errors import A2AError


def ask(*parts: Part) -> SendMessageRequest:
    return SendMessageRequest(message=Message(message_id=str(uuid.uuid4()), role=Role.ROLE_USER, parts=parts))


def state(task: Task) -> str:
    return TaskState.Name(task.status.state)


async def main(here: str, there: str, token: str) -> dict[str, object]:
    headers = {"Authorization": f"Bearer {token}"}
    async with httpx.AsyncClient(headers=headers, timeout=60, trust_env=False) as http:
        blocking = await create_client(here, ClientConfig(httpx_client=http, streaming=False))
        polling = await create_client(here, ClientConfig(httpx_client=http, streaming=False, polling=True))
        streaming = await create_client(there, ClientConfig(httpx_client=http))

        request = ask(Part(text="Count."), Part(raw=b"\x00\xff", filename="in.bin"))
        (sent,) = [event.task async for event in blocking.send_message(request)]
        events = [event async for event in streaming.send_message(ask(Part(text="Count again.")))]
        (left,) = [event.task async for event in polling.send_message(ask(Part(text="Never mind.")))]
        cancelled = await streaming.cancel_task(CancelTaskRequest(id=left.id))
        listed = await streaming.list_tasks(ListTasksRequest())
        try:
            missing = state(await blocking.get_task(GetTaskRequest(id="top_none")))
        except A2AError as error:
            missing = type(error).__name__
        return {
            "sent": [state(sent), sent.artifacts[0].parts[0].text],
            "streamed": [event.WhichOneof("payload") for event in (events[0], *events[-2:])],
            "cancelled": state(cancelled),
            "listed": [state(task) for task in listed.tasks],
            "missing": missing,
        }


print(json.dumps(asyncio.run(main(sys.argv[1], sys.argv[2], sys.stdin.read()))))
