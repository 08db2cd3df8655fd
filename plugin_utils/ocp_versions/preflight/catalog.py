"""The images that a host would pull, and what the registry says about them."""

from typing import Any, Callable, List

from ..errors import OcpError
from ..installer import variables
from ..installer.variables import Variables, first_set
from ..net.errors import RemoteError
from ..registry.client import Question, RegistryClient
from ..registry.options import Settings
from ..registry.references import Image, fill_template, parse_image
from ..registry.routes import find_routes
from ..rules import offers, releases
from ..rules.releases import Numbers
from ..rules.version import Version
from ..rules.version_input import read
from .hosts import Peers

_OWN_REGISTRIES = ("openshift_docker_additional_registries", "openshift_docker_ent_reg")


class Catalog:
    def __init__(self, settings_of: Callable[[Variables], Settings], client: RegistryClient) -> None:
        self._settings_of = settings_of
        self._client = client

    def behind(self, peers: Peers, hop: Numbers, tag: str) -> Version:
        """The proving tag's version; for a precise tag, its own, if it exists."""
        return read(self._answer(peers, hop, tag, "details")["tag"])

    def versions(self, peers: Peers, hop: Numbers) -> List[Version]:
        """Its precise tags in this release. None, if they cannot be listed: they serve only for advice."""
        try:
            tags = offers.offered(self._answer(peers, hop, "latest", "tags"))
        except OcpError:
            return []
        return [tag for tag in tags if tag.release == hop]

    def _answer(self, peers: Peers, hop: Numbers, tag: str, want: str) -> Any:
        settings = self._settings_of(peers.variable)
        image = _image(peers, hop, settings)._replace(tag=tag, digest=None)
        routes = find_routes(image, settings, peers.variable)
        (answer,) = self._client.ask([Question(routes, want, settings.platform, settings.timeout)])
        if isinstance(answer, RemoteError):
            raise OcpError(f"{image}: {answer}")
        return answer


def _image(peers: Peers, hop: Numbers, settings: Settings) -> Image:
    variable = peers.variable
    split = hop >= releases.COMPONENT_IMAGES
    name, value = first_set(
        variable, "ocp_image", "osm_image", "oreg_url_master" if peers.master else "oreg_url_node", "oreg_url"
    )
    if value is not None:
        try:
            return parse_image(fill_template(value, "latest", "node" if split else None))
        except OcpError as error:
            raise OcpError(f"{name}: {error}") from None
    if variables.deployment_type(variable) is None:
        raise OcpError("Nothing says which image this host runs. Set openshift_deployment_type, or ocp_image.")
    enterprise = variables.is_enterprise(variable)
    path = ("openshift3/ose" if enterprise else "openshift/origin") + ("-node" if split else "")
    searched = settings.search or first_set(variable, *_OWN_REGISTRIES)[1]
    host = None if searched else releases.COMPONENT_REGISTRIES.get((enterprise, hop))
    return parse_image(f"{host}/{path}" if host else path)
