"""One HTTP request, on a kept-alive connection, bounded in time and size.

Ansible's open_url does not serve: it connects anew for each request, forwards Authorization to
other origins, lets ~/.netrc overwrite a token, and is not thread-safe.
"""

import contextlib
import http.client
import socket
import ssl
import threading
from email.message import Message
from typing import Dict, List, NamedTuple, Optional, Set, Tuple
from urllib.parse import SplitResult

from . import tls, urls
from .connect import Dialer, NoTls, TooLarge, read_response
from .deadline import Deadline
from .errors import Log, RegistryError, Secrets, TimedOut

MIB = 1024 * 1024
MAX_ERROR_BODY = MIB

_HEADERS = {"User-Agent": "ansible-ocp-versions", "Accept-Encoding": "identity"}  # a digest covers the raw bytes
_RESETS = (ConnectionResetError, ConnectionAbortedError, BrokenPipeError, http.client.IncompleteRead, ssl.SSLEOFError)


class Request(NamedTuple):
    method: str
    url: SplitResult
    headers: Dict[str, str]
    limit: int
    body: bytes = b""

    def __str__(self) -> str:
        return f"{self.method} {urls.shown(self.url)}"

    def __repr__(self) -> str:
        return str(self)  # the default would show the login


class Response(NamedTuple):
    request: Request
    status: int
    headers: Message
    body: bytes


class Reset(RegistryError):
    """The connection broke, so another try may work."""


class NotHttps(RegistryError):
    """The port does not speak TLS. `reset` if it just hung up, which a busy TLS server does too."""

    reset = False


class Transport:
    def __init__(self, dialer: Dialer, secrets: Secrets, log: Log) -> None:
        self._dialer = dialer
        self._secrets = secrets
        self._log = log
        self._idle: Dict[Tuple[str, str], List[socket.socket]] = {}
        self._busy: Set[socket.socket] = set()
        self._lock = threading.Lock()
        self.closed = threading.Event()

    def send(self, request: Request, deadline: Deadline) -> Response:
        proxy = urls.proxy_for(request.url)
        route = f"{request} through {urls.shown(proxy)}" if proxy else str(request)
        try:
            response = self._send(request, proxy, deadline)
        except (OSError, http.client.HTTPException, TooLarge, ValueError, OverflowError, MemoryError) as error:
            failure = self._explain(error, route, request, deadline)
            if not self.closed.is_set():
                self._log(str(failure))
            raise failure from None
        self._log(f"{route}: {response.status}")
        return response

    def close(self) -> None:
        """Also ends the requests that other threads have in flight."""
        with self._lock:
            self.closed.set()
            for sock in self._busy:
                with contextlib.suppress(OSError):
                    socket.socket.shutdown(sock, socket.SHUT_RDWR)  # SSLSocket's own would drop the encryption first
            for pool in self._idle.values():
                while pool:
                    pool.pop().close()

    def _send(self, request: Request, proxy: Optional[SplitResult], deadline: Deadline) -> Response:
        with self._lock:
            pool = self._idle.setdefault((request.url.scheme, request.url.netloc), [])
            kept = pool.pop() if pool else None
        if kept:
            with contextlib.suppress(*_RESETS):  # the server may have closed it meanwhile
                return self._converse(kept, pool, request, proxy, deadline)
        if self.closed.is_set():
            raise ConnectionAbortedError
        return self._converse(self._dialer.dial(request.url, proxy, deadline), pool, request, proxy, deadline)

    def _converse(
        self,
        sock: socket.socket,
        pool: List[socket.socket],
        request: Request,
        proxy: Optional[SplitResult],
        deadline: Deadline,
    ) -> Response:
        reusable = False
        try:
            with self._lock:
                if self.closed.is_set():
                    raise ConnectionAbortedError
                self._busy.add(sock)
            sock.settimeout(deadline.for_socket())
            self._write(sock, request, proxy if request.url.scheme == "http" else None)
            with read_response(sock, request.method, deadline, max(request.limit, MAX_ERROR_BODY)) as reply:
                body = _read_body(reply, request.limit)
                reusable = reply.isclosed() and not reply.will_close
                return Response(request, reply.status, reply.headers, body)
        finally:
            with self._lock:
                self._busy.discard(sock)
                if reusable and not self.closed.is_set():
                    pool.append(sock)
                else:
                    sock.close()

    def _write(self, sock: socket.socket, request: Request, forwarder: Optional[SplitResult]) -> None:
        url = request.url
        headers = {"Host": url.netloc, **_HEADERS, **request.headers}
        target = (url.path or "/") + (f"?{url.query}" if url.query else "")
        if forwarder:
            target = f"http://{url.netloc}{target}"
            headers.update(self._dialer.proxy_headers(forwarder))
        writer = http.client.HTTPConnection(url.hostname or "")
        writer.sock = sock
        writer.request(request.method, target, request.body or None, headers)

    def _explain(self, error: Exception, route: str, request: Request, deadline: Deadline) -> RegistryError:
        cause = error.cause if isinstance(error, NoTls) else error
        if isinstance(cause, socket.timeout) or not deadline.left:
            return TimedOut(
                f"{route} timed out after {deadline.seconds:g} s. "
                "Check that the controller can reach the registry (https_proxy, no_proxy), or raise `timeout`."
            )
        if isinstance(cause, (TooLarge, OverflowError, MemoryError)):
            return RegistryError(
                f"{route}: the reply is too large; the limit is {request.limit // MIB} MiB. "
                "Check that this is a registry."
            )
        failed = f"{route} failed: {self._secrets.excerpt(cause) or type(cause).__name__}."
        advice = "Check the host and port, and that the controller can reach them (https_proxy, no_proxy)."
        if isinstance(cause, ssl.SSLError) and not isinstance(cause, _RESETS):
            advice = tls.remedy(cause)
        if isinstance(error, NoTls):
            refusal = NotHttps(f"{failed} {advice}")
            refusal.reset = isinstance(cause, _RESETS)
            return refusal
        if isinstance(cause, _RESETS):
            return Reset(f"{failed} The connection broke; check the registry and any proxy or load balancer before it.")
        if not isinstance(cause, OSError):
            return RegistryError(
                f"{failed} The reply is malformed HTTP; check that this is a registry's host and port."
            )
        return RegistryError(f"{failed} {advice}")


def _read_body(reply: http.client.HTTPResponse, limit: int) -> bytes:
    if reply.status != 200:
        return reply.read(MAX_ERROR_BODY)
    if (reply.length or 0) > limit:
        raise TooLarge
    body = reply.read(limit + 1)
    if len(body) > limit:
        raise TooLarge
    if reply.length:
        raise http.client.IncompleteRead(b"", reply.length)
    return body
