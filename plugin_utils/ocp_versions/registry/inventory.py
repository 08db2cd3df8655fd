"""The registries and the login that an openshift-ansible inventory gives its nodes."""

from typing import Optional, Tuple

from ..arguments import is_unset
from ..caller import Variables
from ..errors import OcpError, quote
from ..inputs.inventory import is_enterprise
from .options import RegistryLogin, read_insecure, read_login, read_registries
from .references import DOCKER_HUB, Image, Registry, names_a_host, parse_registry
from .routes import NodeRegistries, SearchList

# All that InventoryRegistries reads.
VARIABLES = (
    *(f"openshift_docker_{name}_registries" for name in ("additional", "blocked", "insecure")),
    *("openshift_docker_ent_reg", "openshift_deployment_type", "deployment_type"),
    *("oreg_url", "oreg_auth_user", "oreg_auth_password"),
)

_ENTERPRISE_REGISTRY = "registry.access.redhat.com"
_OREG_DEFAULT_HOST = "registry.redhat.io"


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
