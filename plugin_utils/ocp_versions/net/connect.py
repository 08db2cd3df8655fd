"""Opening a connection within a deadline: name lookup, TCP, a proxy's tunnel and TLS."""

import socket
import ssl
import threading
from functools import partial
from typing import Any, Dict, Optional, Tuple
from urllib.parse import SplitResult

from . import tls, urls
from .deadline import Deadline
from .proxies import Proxy
from .threads import Task, start_task
from .tls import Trust
from .wire import read_reply


class TunnelRefused(ConnectionRefusedError):
    """A proxy would not open a tunnel."""

    status = 0


class Connector:
    """It looks each name up once, and makes one TLS context for each host."""

    def __init__(self) -> None:
        self._addresses: Dict[Tuple[Optional[str], int], Task[Any]] = {}
        self._contexts: Dict[Tuple[str, Trust], Task[ssl.SSLContext]] = {}
        self._lock = threading.Lock()

    def open(self, url: SplitResult, trust: Trust, proxy: Optional[Proxy], deadline: Deadline) -> socket.socket:
        sock = self._tcp(proxy.url if proxy else url, deadline)
        if url.scheme == "http":
            return sock
        try:
            if proxy:
                _tunnel(sock, url, proxy, deadline)
            making = Task(partial(tls.make_context, trust, url))
            context = self._contexts.setdefault((url.netloc, trust), making).result()  # only the first task is ever run
            sock.settimeout(deadline.for_socket())
            return context.wrap_socket(sock, server_hostname=url.hostname)
        except BaseException:
            sock.close()
            raise

    def _tcp(self, url: SplitResult, deadline: Deadline) -> socket.socket:
        place = (url.hostname, urls.port_of(url))
        with self._lock:
            if place not in self._addresses:  # in the background, because the resolver takes no time-out
                self._addresses[place] = start_task(partial(socket.getaddrinfo, *place, type=socket.SOCK_STREAM))
        if not self._addresses[place].finishes_by(deadline):
            raise socket.timeout
        addresses = self._addresses[place].result()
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


def _tunnel(sock: socket.socket, url: SplitResult, proxy: Proxy, deadline: Deadline) -> None:
    target = url.netloc if url.port else f"{url.netloc}:443"
    headers = "".join(f"{name}: {value}\r\n" for name, value in proxy.headers.items())
    sock.sendall(f"CONNECT {target} HTTP/1.1\r\nHost: {target}\r\n{headers}\r\n".encode())
    with read_reply(sock, "CONNECT", deadline, 0) as reply:
        if reply.status != 200:
            refusal = TunnelRefused(f"the proxy answered {reply.status} when asked for {target}")
            refusal.status = reply.status
            raise refusal
