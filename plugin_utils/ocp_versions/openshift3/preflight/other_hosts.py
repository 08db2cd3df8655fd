"""Hosts that get no version of OpenShift from a run, and can still stop it: etcd's, and those only validated."""

from typing import Dict, List, NamedTuple, Sequence, Tuple

from ...caller import Caller
from ...errors import OcpError
from ...registry.client import Presence
from ..installer import docker, health_checks, packages
from ..installer.pulls import etcd_pulls
from ..installer.run import Host, Run
from ..installer.spellings import check_unplanned_host, read_pins
from .itinerary import Stranded
from .mirror import Mirror, Need
from .peers import Peers, grouped, run_on_like_hosts
from .prediction import why_images_block
from .scope import Scope

_NO_TAG = "latest"  # the health check asks these hosts only for etcd's image, which has a tag of its own


class EtcdHosts(NamedTuple):
    hosts: List[Host]  # those that could be read
    blocked: List[Stranded]  # each at the first hop that it stops
    findings: List[Dict[Need, Presence]]  # for each run


def check_etcd_hosts(groups: Sequence[Peers], runs: Sequence[Run], mirror: Mirror) -> EtcdHosts:
    result = EtcdHosts(hosts=[], blocked=[], findings=[{} for _ in runs])
    for peers in groups:
        for run, findings in zip(runs, result.findings):
            try:
                host = peers.host()
                result.hosts.append(host)
                pulled, health_checked = _check(run, host, mirror)
                findings.update(mirror.check([*pulled, *health_checked]))
                reason = why_images_block(pulled, health_checked, findings)
            except OcpError as error:
                reason = str(error)
            if reason:
                result.blocked.append(Stranded(peers, run.hop, reason))
                break
    return result


def _check(run: Run, host: Host, mirror: Mirror) -> Tuple[List[Need], List[Need]]:
    """The images that the host pulls, and those that the health check asks for."""
    if not (host.master or host.is_node):  # a scale-up leaves the docker of the cluster's own hosts alone
        docker.check_docker(run, host)
    packages.install_etcd(run, host)
    pulled = etcd_pulls(run, host)
    health_checked = health_checks.images_asked_for(run, host, read_pins(host.variable), _NO_TAG)
    return mirror.needs(host, pulled), mirror.needs(host, health_checked)


def check_unplanned_hosts(scope: Scope, run: Run, caller: Caller) -> List[Stranded]:
    """The unplanned hosts whose variables stop the run."""

    def refused(groups: Sequence[Peers]) -> List[Stranded]:
        blocked = []
        for peers in groups:
            try:
                check_unplanned_host(run, peers.unexamined_host(), scope.unplanned[peers.names[0]])
            except OcpError as error:
                blocked.append(Stranded(peers, run.release, str(error)))
        return blocked

    by_group = grouped((group, name) for name, group in scope.unplanned.items())
    return run_on_like_hosts([Peers(names, None, scope, caller) for names in by_group.values()], refused)
