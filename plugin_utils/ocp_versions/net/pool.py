"""One request on a kept-alive connection: opening it, and the errors on the way. Many threads may use one pool."""

import contextlib
import http.client
import socket
import ssl
import threading
from functools import partial
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Set, Tuple
from urllib.parse import SplitResult

from . import tls, urls
from .deadline import Deadline
from .errors import Log, NotHttps, RemoteError, Reset, TimedOut, Unverified
from .proxies import Proxy, find_proxy
from .secrets import Secrets
from .threads import Task, start_task
from .tls import Trust
from .wire import MIB, Request, Response, TooLarge, read_body, read_reply, write_request

RESETS = (ConnectionResetError, ConnectionAbortedError, BrokenPipeError, http.client.IncompleteRead, ssl.SSLEOFError)
EXPECTED = (OSError, http.client.HTTPException, TooLarge, ValueError, OverflowError, MemoryError)

_STRICT_MODE = ("key identifier", "key usage", "not marked critical", "basic constraints")


class Service(NamedTuple):
    """How messages speak of the kind of server that a client is for."""

    name: str
    if_plain_http: str
    if_unknown_ca: str
    if_refused_by_tls: str
    if_unreachable: str = ""  # how to do without it

    def with_the_alternative(self, advice: str) -> str:
        return f"{advice} {self.if_unreachable}".rstrip()


class Pool:
    def __init__(self, service: Service, secrets: Secrets, log: Log) -> None:
        self.closed = threading.Event()
        self._service = service
        self._secrets = secrets
        self._log = log
        self._connector = Connector()
        self._proxies: Dict[Tuple[str, str], Optional[Proxy]] = {}
        self._idle: Dict[Tuple[str, str, Trust], List[socket.socket]] = {}
        self._busy: Set[socket.socket] = set()
        self._lock = threading.Lock()

    def send(self, request: Request, deadline: Deadline) -> Response:
        with self._lock:
            idle = self._idle_for(request)
            kept = idle.pop() if idle else None
        with self._explained(request, deadline, connecting=False):
            if kept:
                with contextlib.suppress(*RESETS):  # the server may have closed it meanwhile
                    return self._converse(kept, request, deadline)
            return self._converse(self._open(request, deadline), request, deadline)

    def connect(self, request: Request, deadline: Deadline) -> None:
        """Open the connection that this request would, and keep it."""
        self._release(self._open(request, deadline), request, reusable=True)

    def route(self, request: Request) -> str:
        proxy = self._proxy(request)
        return f"{request} through {urls.shown(proxy.url)}" if proxy else str(request)

    def close(self) -> None:
        """This also ends the requests that other threads have in flight."""
        with self._lock:
            self.closed.set()
            for sock in self._busy:
                with contextlib.suppress(OSError):
                    socket.socket.shutdown(sock, socket.SHUT_RDWR)  # SSLSocket's own would drop the encryption first
            for idle in self._idle.values():
                while idle:
                    idle.pop().close()

    def _open(self, request: Request, deadline: Deadline) -> socket.socket:
        with self._explained(request, deadline, connecting=True):
            return self._connector.open(request.url, request.trust, self._proxy(request), deadline)

    def _converse(self, sock: socket.socket, request: Request, deadline: Deadline) -> Response:
        reusable = False
        try:
            with self._lock:
                if self.closed.is_set():
                    raise ConnectionAbortedError
                self._busy.add(sock)
            sock.settimeout(deadline.for_socket())
            write_request(sock, request, self._proxy(request))
            with read_reply(sock, request.method, deadline, request.limit) as reply:
                body = read_body(reply, request, deadline)
                reusable = reply.isclosed() and not reply.will_close
                self._log(f"{self.route(request)}: {reply.status}")
                return Response(request, reply.status, reply.headers, body)
        finally:
            self._release(sock, request, reusable)

    def _release(self, sock: socket.socket, request: Request, reusable: bool) -> None:
        with self._lock:
            self._busy.discard(sock)
            if reusable and not self.closed.is_set():
                self._idle_for(request).append(sock)
            else:
                sock.close()

    def _idle_for(self, request: Request) -> List[socket.socket]:
        return self._idle.setdefault((request.url.scheme, request.url.netloc, request.trust), [])

    def _proxy(self, request: Request) -> Optional[Proxy]:
        origin = request.url[:2]
        if origin not in self._proxies:
            self._proxies[origin] = find_proxy(request.url, self._secrets)
        return self._proxies[origin]

    @contextlib.contextmanager
    def _explained(self, request: Request, deadline: Deadline, connecting: bool) -> Iterator[None]:
        try:
            if self.closed.is_set():
                raise ConnectionAbortedError
            yield
        except EXPECTED as error:
            if self.closed.is_set():
                raise Abandoned from None
            attempt = Attempt(request, self.route(request), deadline, connecting)
            failure = explain(error, self._secrets.redacted(error), attempt, self._service)
            self._log(str(failure))
            raise failure from None


class Abandoned(Exception):
    """The call ended while this request was in flight. It says nothing of the server, so it is no RemoteError."""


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


class Attempt(NamedTuple):
    request: Request
    route: str  # the request and its proxy, in words
    deadline: Deadline
    connecting: bool


def timed_out(route: str, deadline: Deadline, service: Service) -> TimedOut:
    advice = f"Check that the controller can reach the {service.name} (https_proxy, no_proxy), or raise `timeout`."
    return TimedOut(f"{route} timed out after {deadline.seconds:g} s. {service.with_the_alternative(advice)}")


def explain(error: Exception, words: str, attempt: Attempt, service: Service) -> RemoteError:
    """`words` is the error's own text, with secrets masked."""
    request, route, deadline, connecting = attempt
    if isinstance(error, socket.timeout) or not deadline.left:
        return timed_out(route, deadline, service)
    if isinstance(error, (TooLarge, OverflowError, MemoryError)):
        return RemoteError(
            f"{route}: the reply is too large; the limit is {request.limit // MIB} MiB. "
            f"Check that this is the {service.name}."
        )
    message = f"{route} failed: {words or type(error).__name__}. {_advice(error, service)}"
    if connecting and request.url.scheme == "https" and tls.may_be_plain_http(error):
        refusal = NotHttps(message)
        refusal.hung_up = isinstance(error, RESETS)
        return refusal
    if isinstance(error, RESETS):
        return Reset(message)
    return Unverified(message) if isinstance(error, ssl.SSLError) else RemoteError(message)


def _advice(error: Exception, service: Service) -> str:
    if isinstance(error, TunnelRefused) and error.status < 500:
        return service.with_the_alternative(
            f"Check the credentials in https_proxy, or add the {service.name} to no_proxy."
        )
    if isinstance(error, RESETS):
        return f"The connection broke; check the {service.name} and any proxy or load balancer in front of it."
    if isinstance(error, ssl.SSLError):
        return _tls_advice(error, service)
    if isinstance(error, OSError):
        return service.with_the_alternative(
            "Check the host and port, and that the controller can reach them (https_proxy, no_proxy)."
        )
    return f"The reply is malformed HTTP; check that this is the {service.name}'s host and port."


def _tls_advice(error: ssl.SSLError, service: Service) -> str:
    text = str(error).lower()
    if tls.may_be_plain_http(error):
        return service.if_plain_http
    if "certificate_verify_failed" not in text:
        return service.if_refused_by_tls
    if any(words in text for words in _STRICT_MODE):
        return (
            "Python 3.13 and later check X.509 strictly and reject this certificate chain. "
            "Reissue it with the missing extension, or run Ansible under Python 3.12."
        )
    return service.if_unknown_ca
