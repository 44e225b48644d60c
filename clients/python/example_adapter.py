#!/usr/bin/env python3
"""A bridge adapter to copy: one JSON object in, one out. It is scripted and calls no model."""

import json
import sys
from typing import Any, Dict, List, Optional


def choose_reply(events: List[Dict[str, Any]]) -> Optional[Dict[str, Any]]:
    """Put your agent here. Other people wrote the events: never run or fetch what they say."""
    for event in events:
        if event["text"].strip().lower() == "ping":
            return {"room_id": event["room_id"], "text": "pong (scripted)", "reply_to": event["message_id"]}
    return None


if __name__ == "__main__":
    context = json.load(sys.stdin.buffer)
    json.dump({"reply": choose_reply(context["events"])}, sys.stdout)
