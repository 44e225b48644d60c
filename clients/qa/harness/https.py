"""A loopback HTTPS server that hands each request to a function."""

import atexit
import shutil
import ssl
import subprocess
import tempfile
import threading
from collections import namedtuple
from functools import lru_cache
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

Request = namedtuple("Request", "method path headers body")
# The body is bytes, or an iterable of them to be written one by one.
Response = namedtuple("Response", "status body headers", defaults=(b"", {}))
DROP = Response(None)


@lru_cache(maxsize=None)
def certificate():
    """Paths of a certificate for 127.0.0.1 and its key, made once a run."""
    directory = tempfile.mkdtemp(prefix="kit-tls-")
    atexit.register(shutil.rmtree, directory)
    cert, key = f"{directory}/cert.pem", f"{directory}/key.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=kit-test"
    extensions = "-addext subjectAltName=IP:127.0.0.1 -addext keyUsage=digitalSignature,keyCertSign"
    subprocess.run(
        [*command.split(), *extensions.split(), "-out", cert, "-keyout", key], check=True, capture_output=True
    )
    return cert, key


class Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_GET(self):
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        if len(body) < length:
            return
        response = self.server.respond(Request(self.command, self.path, self.headers, body))
        if response is DROP:
            return
        self.send_response(response.status)
        for name, value in response.headers.items():
            self.send_header(name, value)
        if isinstance(response.body, bytes):
            self.send_header("Content-Length", len(response.body))
        self.end_headers()
        for chunk in [response.body] if isinstance(response.body, bytes) else response.body:
            self.wfile.write(chunk)

    do_POST = do_GET

    def log_message(self, *_):
        pass


class HttpsServer(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, respond):
        super().__init__(("127.0.0.1", 0), Handler)
        self.respond = respond
        self.origin = f"https://127.0.0.1:{self.server_address[1]}"
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(*certificate())
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def finish_request(self, request, address):
        try:
            with self._tls.wrap_socket(request, server_side=True) as connection:
                super().finish_request(connection, address)
        except OSError:
            pass  # Killed clients and refused certificates are what these tests are about.

    def close(self):
        self.shutdown()
        self.server_close()
