"""Where to ask for an image, and with which login."""

from typing import NamedTuple, Optional, Sequence, Tuple

from ..net.urls import split_url
from .options import Access, RegistryLogin, RegistrySettings
from .references import DOCKER_HUB, Image, Registry


class RegistryRoute(NamedTuple):
    image: Image
    registry: Registry
    access: Access

    def repository_route(self) -> "RegistryRoute":
        return self._replace(image=self.image._replace(tag=None, digest=None))

    def trusting_only_its_registry(self) -> "RegistryRoute":
        """The same route with no other host on its insecure list. Hosts whose lists differ can share such a route."""
        trust, url = self.access.trust, split_url("https://" + self.registry.host)
        insecure = (url.netloc.lower(),) if url and trust.is_insecure(url) else ()
        return self._replace(access=self.access._replace(trust=trust._replace(insecure=insecure)))


class SearchList(NamedTuple):
    """The registries to try for a name with no host."""

    named: Tuple[Registry, ...]  # by the operator
    defaults: Tuple[Registry, ...] = ()


class NodeRegistries:
    """How a cluster's nodes reach registries. This base class knows of nothing but Docker's own defaults."""

    def search_list(self, image: Image) -> SearchList:
        return SearchList((), (Registry(DOCKER_HUB),))

    def insecure(self) -> Tuple[str, ...]:
        return ()

    def login(self, registry: Registry) -> Optional[RegistryLogin]:
        return None


def find_routes(image: Image, settings: RegistrySettings, nodes: NodeRegistries) -> Tuple[RegistryRoute, ...]:
    """The places to try, in order. The options in `settings` come before what the nodes are set up with."""
    named: Sequence[Registry] = (image.registry,) if image.registry else settings.search
    search = SearchList(tuple(named)) if named else nodes.search_list(image)
    trust = settings.access.trust
    insecure = trust.insecure + nodes.insecure()
    routes = []
    for registry in dict.fromkeys(search.named + search.defaults):
        # A login meant for the operator's own registry must not follow a 404 out to a public one.
        login = settings.access.login if registry in search.named or not search.named else None
        is_withheld = (
            login is not None and settings.login_hosts is not None and registry.host not in settings.login_hosts
        )
        # A registry's token service usually has the registry's CA.
        own_trust = trust._replace(insecure=insecure, home=registry.host)
        access = settings.access._replace(
            login=nodes.login(registry) if login is None or is_withheld else login,
            trust=own_trust,
            is_login_withheld=is_withheld,
        )
        routes.append(RegistryRoute(image._replace(tag=image.tag or "latest").on(registry), registry, access))
    return tuple(routes)
