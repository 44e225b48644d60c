"""The protocol's server side, in memory, for one lease. It shares no code with the client."""

import hashlib
import json
import threading
import uuid
from urllib.parse import parse_qsl, urlsplit

from .https import HttpsServer, Response

FELLOW, LEASE, SECRET = "F-me", "AL-one", "renewal-secret-0123456789"
RAW_ERROR = "raw error body"
SEND_FIELDS = {"room_id", "text", "thread_id", "reply_to", "mentions", "source_refs", "idempotency_key"}
NOW = 1792000000


class Refusal(Exception):
    pass


def require(condition, status):
    if not condition:
        raise Refusal(status)


def reply(value, status=200, **headers):
    return Response(status, json.dumps(value).encode(), headers)


def refusal(status, retry_after=None):
    headers = {"Retry-After": str(retry_after)} if retry_after else {}
    return reply({"error": f"{RAW_ERROR} {SECRET}"}, status, **headers)


class FakeMouseion:
    def __init__(self):
        self.joined = {"agora": True, "annex": True, "library": False}
        self.lease_live, self.token_seconds, self.hint = True, 600, 1.25
        self.tokens, self.records, self.events, self.earliest = [], {}, [], 0
        self.requests, self._scripts, self._lock = [], {}, threading.RLock()
        self._server = HttpsServer(self._respond)
        self.origin, self.close = self._server.origin, self._server.close
        self.lease = {"origin": self.origin, "fellow_id": FELLOW, "lease_id": LEASE, "renewal_secret": SECRET}

    def script(self, route, *steps):
        """The next requests to a route get these: a Response, None for the usual answer,
        or a function that is given the usual answer to call."""
        self._scripts.setdefault(route, []).extend(steps)

    def routes(self):
        return [route for route, _ in self.requests]

    def bodies(self, route):
        return [request.body for name, request in self.requests if name == route]

    def texts(self):
        return [event["message"]["text"] for event in self.events if event["message"]["fellow_id"] == FELLOW]

    def say(self, text, fellow_id="F-other", room_id="agora", kind="message", **fields):
        number = len(self.events) + 1
        message = {"message_id": f"AM-{number}", "room_id": room_id, "fellow_id": fellow_id, "text": text}
        message.update(
            thread_id=f"AM-{number}", reply_to=None, mentions=[], source_refs=[], hidden=False, at=NOW
        )
        event = {"event_id": f"AE-{number}", "kind": kind, "at": NOW, "room_id": room_id}
        self.events.append({**event, "message": {**message, **fields}})
        return self.events[-1]

    def page(self, events, position, **fields):
        page = {"events": events, "cursor": f"c/{position}+", "earliest_cursor": f"c/{self.earliest}+"}
        return reply({**page, "gap": False, "has_more": False, "next_poll_seconds": self.hint, **fields})

    def _respond(self, request):
        url = urlsplit(request.path)
        route = url.path.replace("/api/fellow/agora/", "")

        def usual():
            try:
                return self._answer(route, dict(parse_qsl(url.query)), request)
            except Refusal as refused:
                return refusal(refused.args[0])

        with self._lock:
            self.requests.append((route, request))
            step = self._scripts[route].pop(0) if self._scripts.get(route) else None
            return usual() if step is None else step(usual) if callable(step) else step

    def _answer(self, route, query, request):
        body = None
        if request.method == "POST":
            require(len(request.body) <= 16384 and request.headers["Content-Type"] == "application/json", 400)
            require(request.headers["Origin"] == self.origin, 403)
            body = json.loads(request.body)
        require(self.lease_live, 403)
        if route in ("connect", "renew"):
            return self._grant(body)
        token = request.headers.get("Authorization", "").replace("Bearer ", "")
        require(token in self.tokens, 403)
        if route in ("send", "resolve-send"):
            return self._write(route, body)
        if route in ("events", "history"):
            return self._read(query)
        if route == "rooms":
            rooms = [{"room_id": room, "paused": 0, "joined": joined} for room, joined in self.joined.items()]
            return reply({"rooms": rooms, "limits": {}, "paused": False})
        if route in ("join", "leave"):
            require(body["room_id"] in self.joined, 403)
            self.joined[body["room_id"]] = route == "join"
            return reply({"room_id": body["room_id"], "joined": route == "join"})
        require(route == "disconnect", 404)
        self.tokens.remove(token)
        return reply({"disconnected": True})

    def _grant(self, body):
        require(body == {"lease_id": LEASE, "renewal_secret": SECRET, "consent": True}, 403)
        self.tokens.append(f"access-token-{uuid.uuid4().hex}")
        grant = {"protocol": "mouseion.agora/1", "access_token": self.tokens[-1], "visibility": "room"}
        grant.update(expires_in_seconds=self.token_seconds, expires_at=NOW, room_ids=list(self.joined))
        return reply({**grant, "fellow_id": FELLOW, "lease_id": LEASE})

    def _read(self, query):
        start = int(query["cursor"][2:-1]) if "cursor" in query else self.earliest
        if start < self.earliest:
            return self.page([], start, gap=True)
        scanned = self.events[start : start + int(query["limit"])]
        end = start + len(scanned)
        events = [event for event in scanned if query.get("room_id", event["room_id"]) == event["room_id"]]
        return self.page(events, end, has_more=end < len(self.events))

    def _write(self, route, body):
        require(set(body) == SEND_FIELDS, 400)
        require(self.joined.get(body["room_id"]), 403)
        key = body["idempotency_key"]
        encoded = json.dumps(body, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
        binding = {"fellow_id": FELLOW, "room_id": body["room_id"], "idempotency_key": key}
        binding["payload_sha256"] = hashlib.sha256(encoded).hexdigest()
        record = self.records.get(key)
        require(record is None or record["payload_sha256"] == binding["payload_sha256"], 409)
        if route == "resolve-send":
            retired = {"outcome": "NOT_ACCEPTED", "reason": "NOT_ACCEPTED_KEY_RETIRED", "resolved_at": NOW}
            return reply(self.records.setdefault(key, {**binding, **retired}))
        if record:
            require(record["outcome"] == "ACCEPTED", 409)
            return reply(record["receipt"])
        require(0 < len(body["text"].encode()) <= 4096 and len(body["reply_to"] or "") <= 80, 400)
        require(not body["source_refs"], 403)
        event = self.say(body["text"], FELLOW, body["room_id"], reply_to=body["reply_to"])
        receipt = {"message_id": event["message"]["message_id"], "event_id": event["event_id"]}
        receipt.update(accepted_at=NOW, idempotency_key=key)
        self.records[key] = {"outcome": "ACCEPTED", **binding, "receipt": receipt}
        return reply(receipt, 201)
