"""Opening a connection within a deadline: name lookup, TCP, a proxy's tunnel and TLS."""

import base64
import http.client
import io
import socket
import ssl
import threading
from contextlib import contextmanager
from typing import Any, Dict, Iterator, Optional
from urllib.parse import SplitResult, unquote

from ..registry.options import Access
from . import tls, urls
from .deadline import Deadline
from .errors import RegistryError, Secrets
from .threads import Background

MAX_HEADERS = 1024 * 1024


class NoTls(OSError):
    """Nothing speaks TLS there. Plain HTTP is worth a try, where it is allowed."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(str(cause))
        self.cause = cause


class TooLarge(Exception):
    """A reply went past its limit."""


class Dialer:
    def __init__(self, registry_host: str, access: Access, secrets: Secrets) -> None:
        self._registry_host = registry_host
        self._access = access
        self._secrets = secrets
        self._contexts: Dict[str, ssl.SSLContext] = {}
        self._lock = threading.Lock()

    def dial(self, url: SplitResult, proxy: Optional[SplitResult], deadline: Deadline) -> socket.socket:
        context = self._context(url) if url.scheme == "https" else None
        sock = None
        try:
            sock = _connect(proxy or url, deadline)
            if context is None:
                return sock
            if proxy:
                self._tunnel(sock, url, proxy, deadline)
            sock.settimeout(deadline.for_socket())
            return context.wrap_socket(sock, server_hostname=url.hostname)
        except BaseException as error:
            if sock:
                sock.close()
            if context and isinstance(error, OSError) and tls.speaks_no_tls(error):
                raise NoTls(error) from None
            raise

    def proxy_headers(self, proxy: SplitResult) -> Dict[str, str]:
        if proxy.username is None:
            return {}
        return {"Proxy-Authorization": basic(unquote(proxy.username), unquote(proxy.password or ""), self._secrets)}

    def _context(self, url: SplitResult) -> ssl.SSLContext:
        with self._lock:
            if url.netloc not in self._contexts:
                verify = self._access.validate_certs and not urls.is_insecure(url, self._access.insecure)
                # A registry's token service usually has the registry's CA.
                folders = tuple(dict.fromkeys((url.netloc, self._registry_host)))
                self._contexts[url.netloc] = tls.make_context(self._access, folders, verify)
            return self._contexts[url.netloc]

    def _tunnel(self, sock: socket.socket, url: SplitResult, proxy: SplitResult, deadline: Deadline) -> None:
        target = url.netloc if url.port else f"{url.netloc}:443"
        headers = "".join(f"{name}: {value}\r\n" for name, value in self.proxy_headers(proxy).items())
        sock.sendall(f"CONNECT {target} HTTP/1.1\r\nHost: {target}\r\n{headers}\r\n".encode())
        with read_response(sock, "CONNECT", deadline, 0) as response:
            refusal = f"the proxy {urls.shown(proxy)} answered {response.status} when asked for {target}"
            if response.status >= 500:  # the proxy could not get through either
                raise ConnectionRefusedError(refusal)
            if response.status != 200:
                raise RegistryError(f"{refusal}. Check the login in https_proxy, or add the registry to no_proxy.")


def basic(username: str, password: str, secrets: Secrets) -> str:
    encoded = base64.b64encode(f"{username}:{password}".encode(errors="replace")).decode()
    secrets.add(password, encoded)
    return "Basic " + encoded


@contextmanager
def read_response(
    sock: socket.socket, method: str, deadline: Deadline, limit: int
) -> Iterator[http.client.HTTPResponse]:
    """A response whose every byte, framing included, counts against the deadline and a budget."""
    stream: Any = _BoundedStream(sock, deadline, 2 * limit + MAX_HEADERS)
    with http.client.HTTPResponse(stream, method=method) as response:
        response.begin()
        yield response


class _BoundedStream(io.RawIOBase):
    """A socket's own time-out starts again with every byte, so a trickle would never meet it."""

    def __init__(self, sock: socket.socket, deadline: Deadline, budget: int) -> None:
        self._sock = sock
        self._deadline = deadline
        self._budget = budget

    def makefile(self, _mode: str) -> "io.BufferedReader[Any]":
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._deadline.left:
            raise socket.timeout
        self._sock.settimeout(self._deadline.for_socket())
        count = self._sock.recv_into(buffer)
        self._budget -= count
        if self._budget < 0:
            raise TooLarge
        return count


def _connect(url: SplitResult, deadline: Deadline) -> socket.socket:
    # The resolver takes no time-out.
    lookup = Background(lambda: socket.getaddrinfo(url.hostname, urls.port_of(url), type=socket.SOCK_STREAM))
    if not lookup.finishes_by(deadline):
        raise socket.timeout
    addresses = lookup.result()
    failure = OSError("the name has no address")
    for position, (family, kind, protocol, _, address) in enumerate(addresses):
        sock = None
        try:
            sock = socket.socket(family, kind, protocol)
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # An address that drops packets, as IPv6 ones often do, must leave time for the next.
            sock.settimeout(deadline.for_socket() / min(len(addresses) - position, 4))
            sock.connect(address)
            return sock
        except OSError as error:
            failure = error
            if sock:
                sock.close()
    raise failure
