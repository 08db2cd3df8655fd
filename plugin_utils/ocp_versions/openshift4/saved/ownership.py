"""Which host a snapshot in a folder belongs to. The folder's name and place say nothing of that."""

import json
import os
import re
from typing import Collection

from ...errors import OcpError
from ...kubernetes.snapshot import FORMAT_KEY
from ..upgrade_plan.replay import snapshot_name
from .files import shown

_HOST = re.compile(r'"host":\s*("(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-f]{4})*")')


def is_of_another_host(host: str, path: str, recorded_host: str) -> bool:
    """A snapshot that records no host names it in its file's name."""
    if recorded_host:
        return recorded_host != host
    return os.path.basename(path) not in (snapshot_name(host), snapshot_name(host) + ".gz")


def starts_as_a_snapshot(text: str) -> bool:
    return bool(re.match(rf'\s*{{\s*"{FORMAT_KEY}"', text))


def starts_as_another_hosts(host: str, path: str, start: str) -> bool:
    """This spares each host of a fleet the parsing of all the others' snapshots."""
    recorded = _HOST.search(start.partition('"requests"')[0])
    recorded_host = json.loads(recorded.group(1)) if recorded else ""
    return starts_as_a_snapshot(start) and is_of_another_host(host, path, recorded_host)


def refuse_if_mixed(of_other_hosts: Collection[str], own_snapshots: Collection[str], rest: Collection[str]) -> None:
    """Each argument has paths. Where other hosts' snapshots lie, nothing shows whose a further file is."""
    if of_other_hosts and not own_snapshots:
        raise OcpError(
            f"It has no snapshot of this host, and {shown(min(of_other_hosts))} is another host's snapshot. "
            "If that is this cluster's, name the file itself in ocp_cluster_file."
        )
    if of_other_hosts and rest:
        raise OcpError(
            f"It has snapshots of several hosts, so it is unknown whose objects are in {shown(min(rest))}. "
            "Move those out, and list them in that host's ocp_cluster_file."
        )
