"""Where to ask for an image and with which login: by the options, an inventory's variables and any mirror rules."""

from typing import TYPE_CHECKING, List, NamedTuple, Optional, Sequence, Tuple

from ..arguments import is_unset
from ..caller import Variables
from ..errors import OcpError, quote
from ..inputs.inventory import is_enterprise
from ..net.urls import split_url
from .options import Access, RegistryLogin, RegistrySettings, read_insecure, read_login, read_registries
from .references import DOCKER_HUB, Image, Registry, names_a_host, parse_registry

if TYPE_CHECKING:
    from .mirror_rules import MirrorRules


# All that InventoryRegistries reads.
VARIABLES = (
    *(f"openshift_docker_{name}_registries" for name in ("additional", "blocked", "insecure")),
    *("openshift_docker_ent_reg", "openshift_deployment_type", "deployment_type"),
    *("oreg_url", "oreg_auth_user", "oreg_auth_password"),
)

_ENTERPRISE_REGISTRY = "registry.access.redhat.com"
_OREG_DEFAULT_HOST = "registry.redhat.io"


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


class Question(NamedTuple):
    routes: Tuple[RegistryRoute, ...]  # the first of them that has the image answers
    want: str
    platform: str
    timeout: float
    are_mirrors: bool = False  # then any failure moves on to the next route, and not only a 404


def question_about(
    image: Image, want: str, settings: RegistrySettings, nodes: NodeRegistries, rules: "Optional[MirrorRules]" = None
) -> Question:
    """An image that a mirror rule covers is asked for in its mirrors alone."""
    routes: List[RegistryRoute] = []
    are_mirrors = False
    for route in find_routes(image, settings, nodes):
        mirrors = rules.mirrors_of(route.image, for_its_tags=want == "tags") if rules else None
        if mirrors is None:
            routes.append(route)
        else:
            routes += [find_routes(mirror, settings, nodes)[0] for mirror in mirrors]
            are_mirrors = True
    if not routes:
        kind = "digests" if image.digest else "tags"
        raise OcpError(f"{image}: its mirror rule has NeverContactSource, and leaves no mirror for {kind}. Add one.")
    return Question(tuple(routes), want, settings.platform, settings.timeout, are_mirrors)


def mirrors_keyword(objects: object) -> "Optional[MirrorRules]":
    if is_unset(objects):
        return None
    from .mirror_rules import read_mirror_rules  # here, so that a worker that has no rules need not load it

    return read_mirror_rules(objects)


class InventoryRegistries(NodeRegistries):
    """Each variable is read only when it is needed, so that a broken one harms no other image."""

    def __init__(self, variable: Variables) -> None:
        self._variable = variable

    def search_list(self, image: Image) -> SearchList:
        named = self._registries("openshift_docker_additional_registries")
        defaults: Tuple[Registry, ...] = (Registry(DOCKER_HUB),)
        if is_enterprise(self._variable):
            defaults = self._registries("openshift_docker_ent_reg", _ENTERPRISE_REGISTRY)
        blocked = {
            DOCKER_HUB if entry.host in ("all", "public") else entry.host
            for entry in self._registries("openshift_docker_blocked_registries")
        }
        named = tuple(entry for entry in named if entry.host not in blocked)
        defaults = tuple(entry for entry in defaults if entry.host not in blocked)
        if not named and not defaults:
            raise OcpError(
                f"{quote(str(image))} names no registry, and the inventory blocks or omits every one that would "
                "be searched. Put the host in the name, or set search_registries."
            )
        return SearchList(named, defaults)

    def insecure(self) -> Tuple[str, ...]:
        name = "openshift_docker_insecure_registries"
        return read_insecure(name, self._variable(name))

    def login(self, registry: Registry) -> Optional[RegistryLogin]:
        username = self._variable("oreg_auth_user")
        if is_unset(username) or registry.host != _oreg_host(self._variable("oreg_url")):
            return None
        return read_login(username, self._variable("oreg_auth_password"), "oreg_auth_user and oreg_auth_password")

    def _registries(self, name: str, default: Optional[str] = None) -> Tuple[Registry, ...]:
        value = self._variable(name)
        return read_registries(name, default if value is None else value)


def _oreg_host(oreg_url: object) -> Optional[str]:
    if is_unset(oreg_url):
        return _OREG_DEFAULT_HOST
    reference = str(oreg_url).strip().rpartition("://")[2]
    return parse_registry(reference.partition("/")[0]).host if names_a_host(reference) else None
