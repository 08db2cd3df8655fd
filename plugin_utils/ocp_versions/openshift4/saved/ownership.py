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


def snapshot_owner(path: str, recorded_host: str) -> str:
    """The host, as the name that ocp_save gives its snapshot. One that records no host names it in its file's name."""
    return snapshot_name(recorded_host) if recorded_host else re.sub(r"\.gz$", "", os.path.basename(path))


def starts_as_a_snapshot(text: str) -> bool:
    return bool(re.match(rf'\s*{{\s*"{FORMAT_KEY}"', text))


def owner_of(path: str, start: str) -> str:
    """The owner of a snapshot, from its start, which spares parsing it. It is empty for any other file."""
    if not starts_as_a_snapshot(start):
        return ""
    recorded = _HOST.search(start.partition('"requests"')[0])
    return snapshot_owner(path, json.loads(recorded.group(1)) if recorded else "")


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
