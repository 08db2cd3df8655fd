"""Hosts that get etcd and no version of OpenShift from a run. Their docker, RPM or image can still stop it."""

from typing import Dict, List, NamedTuple, Sequence, Tuple

from ...errors import OcpError
from ...registry.client import Presence
from ..installer import docker, health_checks, packages
from ..installer.pulls import etcd_pulls
from ..installer.run import Host, Run
from ..installer.spellings import read_pins
from .itinerary import Stranded
from .mirror import Mirror, Need
from .peers import Peers
from .prediction import why_images_block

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
