"""Hosts that are only in `etcd`. They get no version of OpenShift, but their docker or etcd can stop a run."""

from typing import List, Sequence

from ..errors import OcpError
from ..installer import docker, packages
from .itinerary import Stage, Stranded
from .peers import Peers


def blocked_etcd_hosts(groups: Sequence[Peers], stages: Sequence[Stage]) -> List[Stranded]:
    """Each stands at the first hop that it stops."""
    blocked = []
    for peers in groups:
        for stage in stages:
            try:
                host = peers.host()
                docker.check_docker(stage.run, host)
                packages.install_etcd(stage.run, host)
            except OcpError as error:
                blocked.append(Stranded(peers, stage.run.hop, str(error)))
                break
    return blocked
