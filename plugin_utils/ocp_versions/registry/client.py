"""The result for one term. The network layers are imported only when there is something to ask."""

from typing import TYPE_CHECKING, Any, Callable, Dict, List, Tuple

from ..errors import OcpError
from ..net.deadline import Deadline
from ..net.errors import Log, Missing
from ..net.shared_answers import Share
from .options import Settings
from .routes import Route

if TYPE_CHECKING:
    from .image_reader import Repository


def answer(routes: Tuple[Route, ...], want: str, settings: Settings, share: Share, log: Log) -> Any:
    """What `want` says about the first of the routes that has the image. Raises Missing if none has."""
    term = _Term(routes, settings, share, log)
    try:
        if want == "digest":
            return term.digest()
        if want == "tags":
            return term.tags()
        return term.details() if want == "details" else term.details()["version"]
    except OSError as error:  # the layers below turn their own into RegistryError, so this is the shared folder
        raise OcpError(
            f"Cannot share the answer between workers ({error}). Free some space, or pass cache=false."
        ) from None
    finally:
        term.close()


class _Term:
    def __init__(self, routes: Tuple[Route, ...], settings: Settings, share: Share, log: Log) -> None:
        self._routes = routes
        self._platform = settings.platform
        self._deadline = Deadline(settings.timeout)
        self._share = share
        self._log = log
        self._open: Dict[Route, Repository] = {}

    def digest(self) -> Any:
        if not self._platform:
            return self._locate(whole=False)[1]
        return self._once(("child", self._routes, self._platform), self._child_digest)

    def details(self) -> Any:
        return self._once(("details", self._routes, self._platform), self._prove)

    def tags(self) -> Any:
        def listed(route: Route) -> Any:
            untagged = route._replace(image=route.image._replace(tag=None, digest=None))
            return self._once(("tags", untagged), lambda: self._repository(route).tags())

        return self._search("tags", listed)[1]

    def close(self) -> None:
        for repository in self._open.values():
            repository.close()

    def _locate(self, whole: bool) -> Tuple[Route, str]:
        """The route and the top digest, which every `want` starts from. `whole` fetches the manifest on the way."""

        def top_digest(route: Route) -> Any:
            return self._once(("digest", route), lambda: self._repository(route).top_digest(whole))

        return self._search("digest", top_digest)

    def _child_digest(self) -> str:
        route, digest = self._locate(whole=True)
        return self._repository(route).platform_digest(digest, self._platform)

    def _prove(self) -> Dict[str, str]:
        from .proof import prove, stated_version

        version = stated_version(self._routes[0].image)
        route, digest = self._locate(whole=version is None or bool(self._platform))
        tag = route.image.reference
        if version is None:
            tag, version = prove(self._repository(route), digest, self._platform, self._log)
        else:
            self._log(f"{tag} is precise, and it exists")
        if self._platform:
            digest = self.digest()
        return {"version": version.bare, "tag": tag, "digest": digest, "image": f"{route.image.name}@{digest}"}

    def _search(self, what: str, ask: Callable[[Route], Any]) -> Tuple[Route, Any]:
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
            nowhere.recorded = True  # each absence is
            raise nowhere

        position, found = self._once(("search", what, self._routes), first_found)
        return self._routes[position], found

    def _once(self, key: object, ask: Callable[[], Any]) -> Any:
        return self._share.once(key, ask, self._deadline)

    def _repository(self, route: Route) -> "Repository":
        from .image_reader import Repository
        from .repository_api import Session

        if route not in self._open:
            self._open[route] = Repository(route.image, Session(route, self._deadline, self._log))
        return self._open[route]
