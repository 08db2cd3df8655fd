"""Hosts that are alike share one row. Alike means equal in their facts and in every variable that the plan has read."""

import json
from functools import partial
from typing import Callable, Dict, Hashable, Iterable, List, Optional, Sequence, Tuple, TypeVar

from ...arguments import flag, is_unset
from ...caller import Caller, Variables
from ...errors import OcpError, quote
from ...inputs import offers
from ...inputs.inventory import ENTERPRISE_TYPES, deployment_type, first_set
from ...inputs.version_input import read_optional
from ...versions.version import Version
from ..installer import variables
from ..installer.packages import NAMES
from ..installer.run import Host
from ..installer.system_rpms import SystemRpms
from ..installer.variables import additional_repositories
from .probe import RESULT, SERVICES, Packages, ProbedHost, read_probe
from .scope import Scope, consulted_hosts, has_given_facts

Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")

# The name of OpenShift's own package. Where the deployment type is not given, either one counts.
_SERVICES_BY_ENTERPRISE = {True: ("atomic-openshift",), False: ("origin",), None: SERVICES}


class Peers:
    """A group of like hosts. The first one's variables stand for all, and `split` later checks that this was right."""

    def __init__(self, names: List[str], facts: Optional[ProbedHost], scope: Scope, caller: Caller) -> None:
        self.names = names
        self.facts = facts  # None if they are given by hand
        self._scope = scope
        self._caller = caller
        self._read: Dict[str, None] = {}

    def variable(self, name: str) -> object:
        self._read[name] = None
        return self._caller.variable(name, self.names[0])

    def split(self) -> List["Peers"]:
        """Divide these hosts where they differ in a variable that has been read."""
        if len(self.names) == 1:
            return [self]
        answers = partial(self._caller.answers, list(self._read))
        parts = grouped((json.dumps(answers(name), sort_keys=True), name) for name in self.names)
        return [Peers(names, self.facts, self._scope, self._caller) for names in parts.values()]

    def host(self) -> Host:
        variable, facts = self.variable, self.facts or ProbedHost()
        if facts.problem:
            raise OcpError(facts.problem)
        atomic = facts.atomic or flag("openshift_is_atomic", variable("openshift_is_atomic"), False)
        containerized = flag(*first_set(variable, "containerized", "openshift_is_containerized"), False)
        additional_repositories(variable)  # the probe went without them if they are wrong, so say that here
        enterprise = _is_enterprise(variable)
        services = _SERVICES_BY_ENTERPRISE[enterprise]
        installed = _installed(variable, facts, services)
        if self.facts:
            rpms, installed_rpms = (
                _group_by_package(facts.available, services),
                _group_by_package(facts.installed, services),
            )
        else:
            rpms = dict.fromkeys(NAMES, _given_rpms(variable))
            installed_rpms = dict.fromkeys(NAMES, [installed] if installed and installed.precise else [])
        return Host(
            variable=variable,
            master=self.names[0] in self._scope.masters,
            etcd=self.names[0] in self._scope.etcd,
            containerized=containerized or atomic,
            atomic=atomic,
            enterprise=enterprise,
            excluders=variables.enabled_excluders(variable),
            installed=installed,
            rpms=rpms,
            repo_problem=facts.repo_problem,
            installed_rpms=installed_rpms,
            is_node=self.names[0] in self._scope.nodes,
            system_rpms=self.facts and SystemRpms(facts.installed, None if facts.repo_problem else facts.available),
        )

    def unexamined_host(self) -> Host:
        """Only what the inventory says of it, for the checks that read nothing else."""
        return Host(
            variable=self.variable,
            master=self.names[0] in self._scope.masters,
            etcd=self.names[0] in self._scope.etcd,
            containerized=False,
            atomic=False,
            enterprise=_is_enterprise(self.variable),
            excluders=(),
            installed=None,
            rpms={},
        )


def run_on_like_hosts(groups: Sequence[Peers], work: Callable[[Sequence[Peers]], Result]) -> Result:
    """The work shows which variables matter. If hosts that were taken to be alike differ in one, it is done again."""
    while True:
        result = work(groups)
        finer = [part for peers in groups for part in peers.split()]
        if len(finer) == len(groups):
            return result
        groups = finer


def first_guess(scope: Scope, caller: Caller) -> List[Peers]:
    """Hosts with the same facts and the same part in the cluster. The first master stands alone, and comes first."""

    def likeness(name: str) -> Tuple[Optional[ProbedHost], Tuple[bool, ...]]:
        variable = caller.variables_of(name)
        facts = None if has_given_facts(variable) else read_probe(variable(RESULT))
        roles = ([scope.first_master], scope.masters, scope.nodes, scope.etcd, scope.etcd_hosts)
        return facts, tuple(name in role for role in roles)

    parts = grouped((likeness(name), name) for name in consulted_hosts(scope))
    return [Peers(names, key[0], scope, caller) for key, names in parts.items()]


def grouped(pairs: Iterable[Tuple[Key, str]]) -> Dict[Key, List[str]]:
    groups: Dict[Key, List[str]] = {}
    for key, name in pairs:
        groups.setdefault(key, []).append(name)
    return groups


def _is_enterprise(variable: Variables) -> Optional[bool]:
    kind = deployment_type(variable)
    if kind not in (None, "origin", *ENTERPRISE_TYPES):
        raise OcpError(
            f"The deployment type is {quote(kind)}. Set openshift_deployment_type to origin or openshift-enterprise."
        )
    return None if kind is None else kind != "origin"


def _given_rpms(variable: Variables) -> List[Version]:
    given = variable("ocp_available_rpms")
    try:
        return offers.offered(given, rpm=True)
    except OcpError as error:
        raise OcpError(f"ocp_available_rpms: {error}") from None


def _installed(variable: Variables, facts: ProbedHost, services: Sequence[str]) -> Optional[Version]:
    """As the installer finds it: from the binary, and otherwise from the services' images."""
    given = variable("ocp_installed_version")
    if not is_unset(given):
        return read_optional("ocp_installed_version", given)
    rpms = [full for name in ("{}", "{}-node") for full in _versions_of(facts.installed, name, services)]
    if rpms:
        return read_optional("The installed RPM", rpms[0], rpm=True)
    # A master's node may be an upgrade behind it. The -master file is not written again once 3.7 splits that service.
    for units in (("{}-master-controllers",), ("{}-master-api",), ("{}-master", "{}-node")):
        tags = [tag.strip("\"' ") for unit in units for tag in _versions_of(facts.image_versions, unit, services)]
        versions = list(filter(None, (read_optional("IMAGE_VERSION in /etc/sysconfig", tag) for tag in tags)))
        if versions:
            return max(versions)
    return None


def _group_by_package(packages: Packages, services: Sequence[str]) -> Dict[str, List[Version]]:
    return {name: offers.offered(_versions_of(packages, name, services), rpm=True) for name in NAMES}


def _versions_of(packages: Packages, name: str, services: Sequence[str]) -> List[str]:
    return [version for package, version in packages if package in map(name.format, services)]
