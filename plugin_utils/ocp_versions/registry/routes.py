"""Where to ask for an image, and with which login, given the options and an openshift-ansible inventory."""

from typing import NamedTuple, Optional, Tuple

from ..caller import Variables
from ..errors import OcpError, quote
from ..installer.variables import is_enterprise
from ..rules.arguments import is_unset
from .options import Access, Login, Settings, read_insecure, read_login, read_registries
from .references import DOCKER_HUB, Image, Registry, names_a_host, parse_registry

_ENTERPRISE_REGISTRY = "registry.access.redhat.com"
_OREG_DEFAULT_HOST = "registry.redhat.io"


class Route(NamedTuple):
    image: Image
    registry: Registry
    access: Access

    def of_repository(self) -> "Route":
        return self._replace(image=self.image._replace(tag=None, digest=None))


def find_routes(image: Image, settings: Settings, variable: Variables) -> Tuple[Route, ...]:
    """The places to try, in order."""
    named, implied = ((image.registry,), ()) if image.registry else _search_list(image, settings, variable)
    trust = settings.access.trust
    insecure = trust.insecure + read_insecure(*_named(variable, "openshift_docker_insecure_registries"))
    routes = []
    for registry in dict.fromkeys(named + implied):
        # A login meant for the operator's own registry must not follow a 404 out to a public one.
        login = settings.access.login if registry in named or not named else None
        # A registry's token service usually has the registry's CA.
        own_trust = trust._replace(insecure=insecure, home=registry.host)
        access = settings.access._replace(login=login or _oreg_login(registry, variable), trust=own_trust)
        routes.append(Route(image._replace(tag=image.tag or "latest").on(registry), registry, access))
    return tuple(routes)


def _search_list(
    image: Image, settings: Settings, variable: Variables
) -> Tuple[Tuple[Registry, ...], Tuple[Registry, ...]]:
    """The registries that the operator named, and those that are only a default."""
    if settings.search:
        return settings.search, ()
    named = read_registries(*_named(variable, "openshift_docker_additional_registries"))
    implied: Tuple[Registry, ...] = (Registry(DOCKER_HUB),)
    if is_enterprise(variable):
        name, given = _named(variable, "openshift_docker_ent_reg")
        implied = read_registries(name, _ENTERPRISE_REGISTRY if given is None else given)
    entries = read_registries(*_named(variable, "openshift_docker_blocked_registries"))
    blocked = {DOCKER_HUB if entry.host in ("all", "public") else entry.host for entry in entries}
    named, implied = (tuple(entry for entry in group if entry.host not in blocked) for group in (named, implied))
    if not named and not implied:
        raise OcpError(
            f"{quote(str(image))} names no registry, and the inventory blocks or omits every one that would "
            "be searched. "
            "Put the host in the name, or set search_registries."
        )
    return named, implied


def _oreg_login(registry: Registry, variable: Variables) -> Optional[Login]:
    username = variable("oreg_auth_user")
    if is_unset(username) or registry.host != _oreg_host(variable("oreg_url")):
        return None
    return read_login(username, variable("oreg_auth_password"), "oreg_auth_user and oreg_auth_password")


def _oreg_host(oreg_url: object) -> Optional[str]:
    if is_unset(oreg_url):
        return _OREG_DEFAULT_HOST
    reference = str(oreg_url).strip().rpartition("://")[2]
    return parse_registry(reference.partition("/")[0]).host if names_a_host(reference) else None


def _named(variable: Variables, name: str) -> Tuple[str, object]:
    return name, variable(name)
