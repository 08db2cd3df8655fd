"""Talking to one repository's API: over which scheme, and logged in when the registry asks."""

from typing import Callable

from ..net import urls
from ..net.client import ATTEMPTS, Exchange
from ..net.connect import Dialer
from ..net.deadline import Deadline
from ..net.errors import Log, RegistryError, Secrets
from ..net.pool import NotHttps, Request, Response, Transport
from .authorization import Authorizer
from .references import DOCKER_HUB
from .routes import Route

_HUB_API = "registry-1.docker.io"


class Session:
    def __init__(self, route: Route, deadline: Deadline, log: Log) -> None:
        self.secrets = Secrets()
        self._deadline = deadline
        self._transport = Transport(Dialer(route.registry.host, route.access, self.secrets), self.secrets, log)
        self._exchange = Exchange(self._transport, self.secrets)
        self._authorizer = Authorizer(route, self._exchange, self.secrets, deadline, log)
        host = _HUB_API if route.registry.host == DOCKER_HUB else route.registry.host
        scheme = "http" if route.registry.plain_http else "https"
        base = urls.split_url(f"{scheme}://{host}/v2/{route.image.path}/")
        if base is None:
            raise RegistryError(f"{host} is not a valid address. Write an IPv6 host as [::1]:5000.")
        self._base = base
        self._may_fall_back = scheme == "https" and (
            urls.is_loopback(base) or urls.is_insecure(base, route.access.insecure)
        )

    def send(
        self, method: str, path: str, accept: str, limit: int, query: str = "", attempts: int = ATTEMPTS
    ) -> Response:
        """The registry's last word on `path`, below the repository."""

        def request() -> Request:
            authorization = self._authorizer.header()
            headers = {"Accept": accept, **({"Authorization": authorization} if authorization else {})}
            return Request(method, self._base._replace(path=self._base.path + path, query=query), headers, limit)

        first = request()
        response = (
            self._probe(request, attempts)
            if self._may_fall_back
            else self._exchange.send(first, self._deadline, attempts)
        )
        # A first challenge gets a login, and a token that is then refused gets one refresh.
        for _ in range(1 if "Authorization" in first.headers else 2):
            from_registry = urls.same_origin(response.request.url, self._base)
            if response.status != 401 or not from_registry or not self._authorizer.answer(response):
                break
            response = self._exchange.send(request(), self._deadline, attempts)
        return response

    def refusal(self, response: Response, remedy: str) -> str:
        return self._exchange.refusal(response, self._authorizer.remedy() if response.status in (401, 403) else remedy)

    def close(self) -> None:
        self._transport.close()

    def _probe(self, request: Callable[[], Request], attempts: int) -> Response:
        """The first request to a loopback or insecure registry: HTTPS, and then plain HTTP."""
        self._may_fall_back = False
        try:
            return self._exchange.send(request(), self._deadline, attempts, probing=True)
        except NotHttps:
            self._base = self._base._replace(scheme="http")
            return self._exchange.send(request(), self._deadline, attempts)
