"""One repository's requests: over the scheme that its host speaks, and logged in when the registry asks."""

import threading
from typing import Dict, List, Optional, Set, Tuple
from urllib.parse import SplitResult

from ..net import urls
from ..net.client import ATTEMPTS, HttpClient
from ..net.deadline import Deadline
from ..net.errors import Log, Missing, RemoteError
from ..net.pacing import USUAL, RateClass
from ..net.tls import Trust
from ..net.urls import escape
from ..net.wire import MIB, Receiver, Request, Response, load_json
from .authorization import Authorizer
from .references import DOCKER_HUB, Registry, is_tag
from .routes import RegistryRoute

_HUB_API = "registry-1.docker.io"
# Quay allows only 5 tag lists a second, and almost no burst. So these start gently, and speed up if they may.
_TAG_LISTS = RateClass("tag lists", gap_at_first=0.06, gap_once_refused=0.205)

MAX_TAGS = 250000
MAX_PAGES = 10000
MAX_PAGE_SIZE = 16 * MIB  # docker-registry sends all its tags as one page

_FIRST_PAGE = "n=1000"  # the most that ECR allows


class RepositoryApis:
    """A client's repositories, each made once, so that it has one token."""

    def __init__(self, http: HttpClient, log: Log) -> None:
        self._http = http
        self._log = log
        self._hosts: Dict[Tuple[Registry, Trust], _Endpoint] = {}
        self._apis: Dict[RegistryRoute, RepositoryApi] = {}
        self._lock = threading.Lock()

    def api(self, route: RegistryRoute) -> "RepositoryApi":
        route = route.repository_route()
        place = (route.registry._replace(prefix=""), route.access.trust)
        with self._lock:
            if place not in self._hosts:
                self._hosts[place] = _Endpoint(*place, self._http)
            if route not in self._apis:
                self._apis[route] = RepositoryApi(route, self._hosts[place], self._http, self._log)
            return self._apis[route]


class _Endpoint:
    def __init__(self, registry: Registry, trust: Trust, http: HttpClient) -> None:
        name = _HUB_API if registry.host == DOCKER_HUB else registry.host
        url = urls.split_url(f"{'http' if registry.plain_http else 'https'}://{name}")
        if url is None:
            raise RemoteError(f"{name} is not a valid address. Write an IPv6 host as [::1]:5000.")
        self.lacks_images = False  # until it has answered 404
        self._url = url
        self._trust = trust
        self._http = http
        self._may_be_plain = url.scheme == "https" and (urls.is_loopback(url) or trust.is_insecure(url))
        self._lock = threading.Lock()

    def url(self, method: str, path: str, deadline: Deadline) -> SplitResult:
        """A loopback or insecure registry gets plain HTTP if the first connection shows that TLS cannot be had."""
        with self._lock:
            if self._may_be_plain:
                probe = Request(method, self._url._replace(path=path), self._trust, {}, 0)
                if not self._http.speaks_tls(probe, deadline):
                    self._url = self._url._replace(scheme="http")
                self._may_be_plain = False
            return self._url._replace(path=path)


class RepositoryApi:
    def __init__(self, route: RegistryRoute, host: _Endpoint, http: HttpClient, log: Log) -> None:
        self.redacted = http.secrets.redacted
        self.head_works = True  # until a HEAD fails where a GET succeeds
        self._route = route
        self._host = host
        self._http = http
        self._authorizer = Authorizer(route, http, log)

    def send(
        self,
        method: str,
        path: str,
        accept: str,
        limit: int,
        deadline: Deadline,
        attempts: int = ATTEMPTS,
        receiver: Optional[Receiver] = None,
    ) -> Response:
        """The registry's last word on `path`, which lies below the repository and may have a query."""
        path, _, query = path.partition("?")
        url = self._host.url(method, f"/v2/{self._route.image.path}/{path}", deadline)._replace(query=query)

        def is_still_wanted() -> bool:
            """A HEAD is dropped once a GET has become the cheaper way to ask."""
            return not (method == "HEAD" and self.prefers_get())

        def attempt() -> Response:
            headers = {"Accept": accept, **self._authorizer.headers(deadline)}
            rate_class = _TAG_LISTS if path == "tags/list" else USUAL
            request = Request(
                method, url, self._route.access.trust, headers, limit, rate_class=rate_class, receiver=receiver
            )
            return self._http.send(request, deadline, attempts, is_still_wanted)

        response = attempt()
        # A first challenge gets a login, and a token that is then refused gets one refresh.
        for _ in range(1 if "Authorization" in response.request.headers else 2):
            # A host that the registry redirected to may challenge too, but it never gets the login.
            is_challenged = response.status == 401 and urls.same_origin(response.request.url, url)
            if is_challenged and self._authorizer.answer(response, deadline):
                response = attempt()
            else:
                break
        if response.status == 404:
            self._host.lacks_images = True
        return response

    def prefers_get(self) -> bool:
        """A HEAD's 404 takes a GET to confirm. Where requests are rationed and images absent, a GET alone is cheaper.

        Docker Hub rations only GETs.
        """
        host = self._route.registry.host
        return self._host.lacks_images and host != DOCKER_HUB and self._http.is_limiting(host)

    def refusal(self, response: Response, remedy: str) -> str:
        return self._http.refusal(response, self._authorizer.remedy() if response.status in (401, 403) else remedy)


def list_tags(api: RepositoryApi, deadline: Deadline) -> List[str]:
    tags: Dict[str, None] = {}
    seen: Set[str] = set()
    query: Optional[str] = _FIRST_PAGE
    while query is not None:
        response = api.send("GET", "tags/list?" + query, "application/json", MAX_PAGE_SIZE, deadline)
        if response.status != 200:
            kind = Missing if response.status == 404 and not seen else RemoteError
            raise kind(api.refusal(response, "Check the repository's name."))
        seen.add(query)
        page = _read_page(response)
        known = len(tags)
        tags.update(dict.fromkeys(page))
        query = _next_query(response)
        had_nothing_new = bool(page) and len(tags) == known
        if query is not None and (query in seen or had_nothing_new):
            raise RemoteError(
                f"{response.request} repeats a page, so its paging is in a loop. Check the registry's proxy."
            )
        if len(tags) > MAX_TAGS or (query is not None and len(seen) >= MAX_PAGES):
            raise RemoteError(
                f"{response.request} goes past the limit of {MAX_TAGS} tags or {MAX_PAGES} pages. Pin a precise tag."
            )
    return list(tags)


def _read_page(response: Response) -> List[str]:
    document = load_json(response.body)
    if not isinstance(document, dict) or "tags" not in document or not isinstance(document["tags"], (list, type(None))):
        raise RemoteError(f"{response.request} returned a malformed tag list. Check that this is a registry.")
    # Some registries list nulls and digests among the tags.
    return [tag for tag in document["tags"] or () if is_tag(tag)]


def _next_query(response: Response) -> Optional[str]:
    """Only the link's query counts: Artifactory and Nexus send wrong paths, and its host is not to be trusted."""
    for link in ",".join(response.headers.get_all("Link", [])).split("<")[1:]:
        target, _, parameters = link.partition(">")
        if "rel" not in parameters.lower() or "next" in parameters.lower():
            return escape(target.partition("?")[2].partition("#")[0])
    return None
