"""Stands between the client and any Mouseion server, and loses the requests or responses it is told to."""

import http.client
import ssl
from contextlib import closing

from .https import DROP, HttpsServer, Response


class DropProxy:
    def __init__(self, upstream_origin, upstream_certificate):
        self._upstream = upstream_origin
        self._tls = ssl.create_default_context(cafile=upstream_certificate)
        # Route to "request" or "response". An entry is removed as it takes effect.
        self.drops = {}
        self._server = HttpsServer(self._respond)
        self.origin, self.close = self._server.origin, self._server.close

    def _respond(self, request):
        drop = self.drops.pop(request.path.rpartition("/")[2], None)
        if drop == "request":
            return DROP
        headers = {name: value for name, value in request.headers.items() if name != "Host"}
        if headers.get("Origin") == self.origin:
            headers["Origin"] = self._upstream
        host = self._upstream[len("https://") :]
        with closing(http.client.HTTPSConnection(host, context=self._tls, timeout=15)) as upstream:
            upstream.request(request.method, request.path, request.body or None, headers)
            answer = upstream.getresponse()
            kept = {name: value for name, value in answer.getheaders() if name.lower() == "retry-after"}
            response = Response(answer.status, answer.read(), kept)
        return DROP if drop == "response" else response
