"""A small read-only registry on loopback, which can be told to misbehave."""

import contextlib
import json
import re
import socket
import ssl
import threading
import time
from email.message import Message
from http.server import BaseHTTPRequestHandler, HTTPServer
from socketserver import ThreadingMixIn
from typing import Any, Callable, Dict, Iterable, List, Mapping, NamedTuple, Optional, Tuple, Union
from urllib.parse import parse_qs, urlsplit

from .images import Artifact, digest_of

_TLS_HANDSHAKE = b"\x16"


class Request(NamedTuple):
    method: str
    target: str
    headers: Message
    body: bytes

    @property
    def path(self) -> str:
        return urlsplit(self.target).path

    @property
    def query(self) -> Dict[str, List[str]]:
        return parse_qs(urlsplit(self.target).query)


class Reply(NamedTuple):
    status: int
    headers: Dict[str, str]
    body: bytes = b""


# A script answers with a Reply, with raw bytes to send before hanging up, or with None for the usual answer.
Script = Callable[[Request], Union[Reply, Iterable[bytes], None]]


def error(status: int, code: str, message: str, headers: Optional[Mapping[str, str]] = None) -> Reply:
    return Reply(status, dict(headers or {}), json.dumps({"errors": [{"code": code, "message": message}]}).encode())


class RateLimit:
    """A script that limits requests as nginx does for Quay: a rate, a burst above it, and 429 with no Retry-After."""

    def __init__(self, per_second: float, burst: int) -> None:
        self.refusals = 0
        self._per_second, self._burst = per_second, burst
        self._excess, self._updated = -1.0, time.monotonic()
        self._lock = threading.Lock()

    def __call__(self, request: Request) -> Optional[Reply]:
        with self._lock:
            now = time.monotonic()
            excess = max(self._excess - (now - self._updated) * self._per_second + 1, 0)
            if excess > self._burst:
                self.refusals += 1
                return Reply(429, {})
            self._excess, self._updated = excess, now
        return None


class Registry(ThreadingMixIn, HTTPServer):
    """`delay` is added to every connection and to every request."""

    daemon_threads = True
    block_on_close = False
    request_queue_size = 128

    def __init__(self, delay: float = 0, tls: Optional[ssl.SSLContext] = None, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.delay = delay
        self.tls = tls
        self.script: Script = lambda _: None
        self.page_size = 1000
        self.requests: List[Request] = []
        self.connections = 0
        self.stopped = threading.Event()
        self.tags: Dict[str, Dict[str, Artifact]] = {}
        self._by_digest: Dict[str, Artifact] = {}
        self._blobs: Dict[str, bytes] = {}
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def push(self, repository: str, tags: Mapping[str, Artifact]) -> str:
        """Returns the repository's full name."""
        self.tags.setdefault(repository, {}).update(tags)
        for artifact in set(tags.values()):
            for each in (artifact, *artifact.children):
                self._by_digest[each.digest] = each
                self._blobs.update({digest_of(blob): blob for blob in each.blobs})
        return f"{self.host}/{repository}"

    def usual(self, request: Request) -> Reply:
        if request.path == "/v2/":
            return Reply(200, {}, b"{}")
        match = re.fullmatch(r"/v2/(.+)/(manifests|blobs|tags)/([^/]+)", request.path)
        if not match or match.group(1) not in self.tags:
            return error(404, "NAME_UNKNOWN", "repository name not known to registry")
        repository, kind, name = match.groups()
        if kind == "tags":
            return self._page(repository, request.query.get("last", [""])[0])
        if kind == "blobs":
            return (
                Reply(200, {}, self._blobs[name]) if name in self._blobs else error(404, "BLOB_UNKNOWN", "blob unknown")
            )
        found = self.tags[repository].get(name) or self._by_digest.get(name)
        if not found:
            return error(404, "MANIFEST_UNKNOWN", "manifest unknown")
        return Reply(200, {"Content-Type": found.media_type, "Docker-Content-Digest": found.digest}, found.body)

    def server_close(self) -> None:
        self.stopped.set()
        self.shutdown()
        super().server_close()

    def finish_request(self, request: Any, client_address: Tuple[str, int]) -> None:
        self.connections += 1
        time.sleep(self.delay)
        with contextlib.suppress(OSError):  # clients hang up when they have their answer
            if self.tls:
                with self.tls.wrap_socket(request, server_side=True) as secured:
                    super().finish_request(secured, client_address)
            elif request.recv(1, socket.MSG_PEEK) == _TLS_HANDSHAKE:
                request.recv(65536)
                request.sendall(b"HTTP/1.1 400 Bad Request\r\nConnection: close\r\n\r\n")
            else:
                super().finish_request(request, client_address)

    def _page(self, repository: str, last: str) -> Reply:
        names = list(self.tags[repository])
        start = names.index(last) + 1 if last else 0
        page = names[start : start + self.page_size]
        more = start + self.page_size < len(names)
        headers = {"Link": f'</v2/{repository}/tags/list?last={page[-1]}>; rel="next"'} if more else {}
        return Reply(200, headers, json.dumps({"name": repository, "tags": page}).encode())


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Registry

    def answer(self) -> None:
        request = Request(
            self.command, self.path, self.headers, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        )
        self.server.requests.append(request)
        time.sleep(self.server.delay)
        reply = self.server.script(request)
        if reply is None:
            reply = self.server.usual(request)
        if not isinstance(reply, Reply):
            self.close_connection = True
            for piece in reply:
                self.wfile.write(piece)
            return
        self.send_response(reply.status)
        for name, value in {"Content-Length": str(len(reply.body)), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(reply.body)

    do_GET = do_HEAD = do_POST = answer

    def log_message(self, *_: object) -> None:
        """Silent: `requests` has them."""
