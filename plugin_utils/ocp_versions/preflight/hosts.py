"""An inventory's hosts, read as openshift-ansible reads them."""

from typing import Dict, Hashable, Iterable, List, Mapping, NamedTuple, Optional, Sequence, Tuple

from ..errors import OcpError, quote
from ..installer import variables
from ..installer.variables import Variables, first_set
from ..registry.routes import INVENTORY_VARIABLES
from ..rules import offers
from ..rules.arguments import flag, is_unset
from ..rules.hops import installs_openshift_rpms
from ..rules.releases import Numbers
from ..rules.version import Version
from ..rules.version_input import read_optional
from .discovery import Facts, Packages, read_probe

PROBE = "ocp_probe_result"  # where the playbook registers it
TAG, PACKAGE, RELEASE, HOPS = "openshift_image_tag", "openshift_pkg_version", "openshift_release", "ocp_hop_versions"

# Hosts that agree on all of these, and on their facts, get the same plan.
_VARIABLES = (
    *INVENTORY_VARIABLES,
    *variables.EXCLUDER_VARIABLES,
    *("containerized", "openshift_is_containerized", "openshift_is_atomic", "openshift_protect_installed_version"),
    *(RELEASE, TAG, PACKAGE, HOPS),
    *("osm_image", "oreg_url_master", "oreg_url_node"),
    *("ocp_upgrade_to", "ocp_image", "ocp_available_rpms", "ocp_installed_version"),
)


class Cluster(NamedTuple):
    """The names in the inventory's groups."""

    masters: List[str]
    existing: List[str]
    new_masters: List[str]
    new: List[str]


class Peers(NamedTuple):
    """Hosts that are alike in everything that the plan depends on."""

    names: List[str]
    master: bool
    variable: Variables
    facts: Optional[Facts]  # None if they are given by hand

    def readable(self, *names: str) -> List[Version]:
        """Those of these variables that hold a version."""
        versions = []
        for name in names:
            try:
                versions.append(read_optional(name, self.variable(name)))
            except OcpError:
                continue
        return [version for version in versions if version]


class Host(NamedTuple):
    peers: Peers
    containerized: bool
    atomic: bool
    excluders: Tuple[str, ...]
    installed: Optional[Version]
    rpms: Dict[str, List[Version]]  # by the end of the package's name; "" is OpenShift itself

    def packages(self, hop: Numbers) -> Tuple[str, ...]:
        """The packages that it would install, if it installs any."""
        return ("",) if installs_openshift_rpms(hop, self.containerized) else self.excluders


def read_cluster(groups: Mapping[str, Sequence[str]]) -> Cluster:
    masters, nodes, new_masters, new_nodes = (
        list(groups.get(name, ())) for name in ("masters", "nodes", "new_masters", "new_nodes")
    )
    new = dict.fromkeys(new_masters + new_nodes)
    existing = [name for name in dict.fromkeys(masters + nodes) if name not in new]
    return Cluster([name for name in masters if name not in new], existing, new_masters, list(new))


def has_given_facts(variable: Variables) -> bool:
    try:
        return variable("ocp_available_rpms") is not None
    except OcpError:
        return True  # and its row will say what is wrong with them


def group_peers(cluster: Cluster, variables: Mapping[str, Variables]) -> List[Peers]:
    masters = {*cluster.masters, *cluster.new_masters}
    groups: Dict[Hashable, Peers] = {}
    for name, variable in variables.items():
        facts = None if has_given_facts(variable) else read_probe(variable(PROBE))
        key = (name in masters, facts, *(_fingerprint(variable, each) for each in _VARIABLES))
        groups.setdefault(key, Peers([], name in masters, variable, facts)).names.append(name)
    return list(groups.values())


def read_host(peers: Peers) -> Host:
    variable, facts = peers.variable, peers.facts or Facts()
    if facts.problem:
        raise OcpError(facts.problem)
    atomic = facts.atomic or flag("openshift_is_atomic", variable("openshift_is_atomic"), False)
    containerized = flag(*first_set(variable, "containerized", "openshift_is_containerized"), False) or atomic
    excluders = variables.enabled_excluders(variable)
    services = _services(variable)
    rpms = {suffix: _offered(peers, [service + suffix for service in services]) for suffix in ("", *excluders)}
    return Host(peers, containerized, atomic, excluders, _installed(variable, facts, services, containerized), rpms)


def _fingerprint(variable: Variables, name: str) -> str:
    try:
        return repr(variable(name))
    except OcpError as error:
        return str(error)


def _services(variable: Variables) -> Tuple[str, ...]:
    kind = variables.deployment_type(variable)
    if kind is None:
        return "atomic-openshift", "origin"
    if kind != "origin" and kind not in variables.ENTERPRISE_TYPES:
        raise OcpError(
            f"The deployment type is {quote(kind)}. Set openshift_deployment_type to origin or openshift-enterprise."
        )
    return ("origin",) if kind == "origin" else ("atomic-openshift",)


def _offered(peers: Peers, names: List[str]) -> List[Version]:
    if peers.facts:
        return offers.offered(_versions_of(peers.facts.available, names), rpm=True)
    try:
        return offers.offered(peers.variable("ocp_available_rpms"), rpm=True)
    except OcpError as error:
        raise OcpError(f"ocp_available_rpms: {error}") from None


def _installed(variable: Variables, facts: Facts, services: Tuple[str, ...], containerized: bool) -> Optional[Version]:
    given = variable("ocp_installed_version")
    if not is_unset(given):
        return read_optional("ocp_installed_version", given)
    # A master's own service comes first: its node service may be an upgrade behind.
    units = [
        service + unit
        for unit in ("-master-controllers", "-master-api", "-master", "-node", "")
        for service in services
    ]
    images = [tag.strip("\"' ") for tag in _versions_of(facts.image_versions, units) if tag.strip("\"' ")]
    rpms = _versions_of(facts.installed, units)
    if rpms and not (containerized and images):
        return read_optional("The installed RPM", rpms[0], rpm=True)
    return read_optional("IMAGE_VERSION in /etc/sysconfig", images[0]) if images else None


def _versions_of(packages: Packages, names: Iterable[str]) -> List[str]:
    return [version for wanted in names for name, version in packages if name == wanted]
