"""One client for a whole call. Its questions share connections, tokens and one bound on requests in flight."""

from functools import partial
from itertools import count
from typing import Any, Callable, Dict, Iterable, Iterator, List, NamedTuple, Sequence, Tuple

from ..net.client import HttpClient
from ..net.deadline import Deadline
from ..net.errors import Log, Missing, RemoteError, Unverified
from ..net.pool import Service
from ..net.shared_answers import SharedAnswers
from ..net.threads import Workers
from .image_reader import ImageReader
from .manifests import Layer
from .proof import prove, stated_version
from .repository_api import RepositoryApis
from .routes import Question, RegistryRoute

IN_FLIGHT = 32

_REGISTRY = Service(
    name="registry",
    if_plain_http="If the registry speaks plain HTTP, list it in insecure_registries.",
    if_unknown_ca=(
        "Check the certificate's name and dates, and give its CA as ca_path or in /etc/docker/certs.d/HOST/ca.crt."
    ),
    if_refused_by_tls="If the registry wants a client certificate, set client_cert and client_key.",
)

PRESENT, MISSING, UNKNOWN = "present", "missing", "unknown"


class Layout(NamedTuple):
    """Where an image was found, and what it is made of."""

    route: RegistryRoute
    digest: str  # behind its tag, so an index's if it has one
    labels: Dict[str, str]
    layers: List[Layer]  # from the base up


class RegistryClient:
    def __init__(self, shared: SharedAnswers, log: Log) -> None:
        self.shared = shared
        self.log = log
        self.workers = Workers(IN_FLIGHT)
        self._http = HttpClient(_REGISTRY, log)
        self.repositories = RepositoryApis(self._http, log)

    def ask(self, questions: Sequence[Question]) -> Iterator[Any]:
        """Each one's answer, or the RemoteError in its place, in order. A question's time starts with its turn."""
        tasks = {question: self.workers.start(partial(self._answer, question)) for question in _taking_turns(questions)}
        return (tasks[question].result() for question in questions)

    def close(self) -> None:
        self.workers.drop_waiting()
        self._http.close()

    def _answer(self, question: Question) -> Any:
        if question.are_mirrors:
            return self._ask_mirrors(question)
        # The rest of the insecure list matters only if the registry leads to another host, such as its token service.
        shareable = question._replace(routes=tuple(route.trusting_only_its_registry() for route in question.routes))
        answer = self._ask_routes(shareable)
        return self._ask_routes(question) if isinstance(answer, Unverified) and shareable != question else answer

    def _ask_routes(self, question: Question) -> Any:
        try:
            return getattr(_Answerer(self, question), question.want)()
        except RemoteError as error:
            return error

    def _ask_mirrors(self, question: Question) -> Any:
        """As on a node, any failure moves on. Each mirror has its own time, or a dead one would use up the next's."""
        failures = []
        for route in question.routes:
            answer = self._answer(question._replace(routes=(route,), are_mirrors=False))
            if not isinstance(answer, RemoteError):
                return answer
            failures.append(answer)
        causes = " ".join(map(str, failures))
        if all(isinstance(failure, Missing) for failure in failures):
            return Missing("no mirror has it. " + causes)
        return RemoteError("no mirror served it, and not all could be checked. " + causes)


def _taking_turns(questions: Sequence[Question]) -> List[Question]:
    """Each question once: every repository's first, then every repository's second, and so on.

    In that order each repository has its token before most of its questions start.
    """
    counters = {question.routes[0].image.name: count() for question in questions}
    place_in_line = {question: next(counters[question.routes[0].image.name]) for question in dict.fromkeys(questions)}
    return sorted(place_in_line, key=place_in_line.__getitem__)


class _Answerer:
    """Answers one question. It has a public method for each value of `want`."""

    def __init__(self, client: RegistryClient, question: Question) -> None:
        self._client = client
        self._routes = question.routes
        self._platform = question.platform
        self._deadline = Deadline(question.timeout)
        self._readers: Dict[RegistryRoute, ImageReader] = {}

    def digest(self) -> Any:
        if not self._platform:
            return self._locate(with_manifest=False)[1]
        return self._once(("child", self._routes, self._platform), self._child_digest)

    def version(self) -> Any:
        return self.details()["version"]

    def details(self) -> Any:
        return self._once(("details", self._routes, self._platform), self._prove)

    def tags(self) -> Any:
        def listed(route: RegistryRoute) -> Any:
            return self._once(("tags", route.repository_route()), self._reader(route).tags)

        return self._search("tags", listed)[1]

    def components(self) -> Any:
        route, digest = self._locate(with_manifest=True)
        key = ("components", route.repository_route(), digest, self._platform)
        return self._once(key, lambda: self._reader(route).components(digest, self._platform))

    def layout(self) -> Layout:
        route, digest = self._locate(with_manifest=True)

        def described() -> Dict[str, Any]:
            reader = self._reader(route)
            manifest = reader.single_manifest(digest, self._platform)
            return {"labels": reader.config(manifest, is_required=True).labels, "layers": manifest.layers}

        found = self._once(("layout", route.repository_route(), digest, self._platform), described)
        return Layout(
            route=route, digest=digest, labels=found["labels"], layers=list(map(Layer._make, found["layers"]))
        )

    def _locate(self, with_manifest: bool) -> Tuple[RegistryRoute, str]:
        """Where the image is, and its digest there. Every `want` starts from these."""

        def top_digest(route: RegistryRoute) -> Any:
            return self._once(("digest", route), lambda: self._reader(route).top_digest(with_manifest))

        return self._search("digest", top_digest)

    def _child_digest(self) -> str:
        route, digest = self._locate(with_manifest=True)
        return self._reader(route).platform_digest(digest, self._platform)

    def _prove(self) -> Dict[str, str]:
        version = stated_version(self._routes[0].image)
        route, digest = self._locate(with_manifest=version is None or bool(self._platform))
        tag = route.image.reference
        if version is None:
            tag, version = prove(self._reader(route), digest, self._platform, self._client.workers, self._client.log)
        else:
            self._client.log(f"{tag} is precise, and it exists")
        if self._platform:
            digest = self.digest()
        return {"version": version.bare, "tag": tag, "digest": digest, "image": f"{route.image.name}@{digest}"}

    def _search(self, what: str, ask: Callable[[RegistryRoute], Any]) -> Tuple[RegistryRoute, Any]:
        if len(self._routes) == 1:
            return self._routes[0], ask(self._routes[0])

        def first_found() -> Tuple[int, Any]:
            absences: List[str] = []
            for position, route in enumerate(self._routes):
                try:
                    return position, ask(route)
                except Missing as absence:
                    absences.append(str(absence))
            nowhere = Missing("no registry in the search list has it. " + " ".join(absences))
            nowhere.is_shared = True  # the other workers have been told of each registry's 404, which is enough
            raise nowhere

        position, found = self._once(("search", what, self._routes), first_found)
        return self._routes[position], found

    def _once(self, key: object, ask: Callable[[], Any]) -> Any:
        return self._client.shared.once(key, ask, self._deadline)

    def _reader(self, route: RegistryRoute) -> ImageReader:
        if route not in self._readers:
            self._readers[route] = ImageReader(route.image, self._client.repositories.api(route), self._deadline)
        return self._readers[route]


class Presence(NamedTuple):
    status: str
    cause: str = ""  # the registries' own words, if it is not present


def check_presence(client: RegistryClient, questions: Iterable[Question]) -> Dict[Question, Presence]:
    """All are asked at once. Only a 404 from every registry that would be tried means missing."""
    asked = list(dict.fromkeys(questions))
    return {question: _presence_of(answer) for question, answer in zip(asked, client.ask(asked))}


def _presence_of(answer: object) -> Presence:
    """What one answer of the client says of its image."""
    if isinstance(answer, RemoteError):
        return Presence(MISSING if isinstance(answer, Missing) else UNKNOWN, str(answer))
    return Presence(PRESENT)
