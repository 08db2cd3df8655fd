"""The arguments of ocp_upgrade_plan, checked and converted."""

import os
import re
from datetime import datetime, timezone
from fnmatch import fnmatchcase
from typing import List, Mapping, NamedTuple, Optional

from ...arguments import flag, is_unset, items, may_be_a_path, optional_flag, read_path
from ...caller import Caller, check_keywords
from ...errors import OcpError, quote
from ...inputs.version_input import read_target
from ...kubernetes.cluster import Cluster
from ...kubernetes.objects import Objects
from ...net import urls
from ...registry import options as registry_options
from ...versions.releases import OPENSHIFT_4, exists
from ...versions.version import Version
from ..checks import CHECKS
from ..findings import NOT_CHECKED, Finding
from ..update_graph.candidates import approved_path, available_in, typed_versions, warnings_about_among
from ..update_graph.options import OPTIONS, GraphOptions, read_channel, read_graph_options

KEYWORDS = ("cluster", "channel", "disconnected", "waive", "catalogs", "among", "control_plane_only")


class Waiver(NamedTuple):
    """Both parts are globs, but only the very word NOT_CHECKED stands for gaps."""

    check: str
    subject: str

    def __str__(self) -> str:
        return f"{self.check}:{self.subject}"

    def covers(self, check: str, finding: Finding) -> bool:
        is_for_findings = self.subject != NOT_CHECKED
        return is_for_findings and fnmatchcase(check, self.check) and fnmatchcase(finding.subject, self.subject)

    def covers_gaps_of(self, check: str) -> bool:
        return self.subject == NOT_CHECKED and fnmatchcase(check, self.check)


class PlanRequest(NamedTuple):
    cluster: Cluster
    current: Version
    target: Version
    channels: List[str]  # empty for the cluster's own kind
    disconnected: Optional[bool]  # None leaves it to the mirror rules
    waivers: List[Waiver]
    catalogs: Optional[str]  # a folder of saved catalogs, empty for their registries, or None to leave them unread
    among: object  # a source of the versions that may be hops, or None for any
    typed_among: List[str]  # those versions, if they are a plain list
    approved_path: List[str]  # those versions, if each of them must be a hop
    control_plane_only: bool
    graph_options: GraphOptions
    registry_settings: registry_options.RegistrySettings


def read_request(target: object, keywords: Mapping[str, object], caller: Caller) -> PlanRequest:
    check_keywords(keywords, (*KEYWORDS, *OPTIONS))
    wanted = _read_version("The target", target)
    if is_unset(keywords.get("cluster")):
        raise OcpError("cluster is not given. Pass the cluster's objects, with its ClusterVersion among them.")
    given = keywords["cluster"]
    cluster = Cluster(given if isinstance(given, Objects) else Objects(given))
    caller.warnings += _warnings_about_saved_objects(cluster.objects, caller.host)
    current = _read_version("The cluster's version", cluster.version.running.version)
    if not current.precise:
        raise OcpError(f"The ClusterVersion has the version {current}, which is not precise. Pass the object unedited.")
    options = read_graph_options(caller.options("ocp_updates", OPTIONS, keywords), caller)
    if is_unset(options.graph) and cluster.version.upstream:
        options = options._replace(graph=_upstream(cluster.version.upstream))
    among = _read_among(keywords.get("among"), caller)
    typed_among = typed_versions(among)
    return PlanRequest(
        cluster=cluster,
        current=current,
        target=wanted,
        channels=list(dict.fromkeys(map(read_channel, items("channel", keywords.get("channel"))))),
        disconnected=optional_flag("disconnected", keywords.get("disconnected")),
        waivers=read_waivers(keywords.get("waive")),
        catalogs=_read_catalogs(keywords.get("catalogs"), options.playbook_dir),
        among=among,
        typed_among=typed_among,
        approved_path=approved_path(typed_among, wanted),
        control_plane_only=flag("control_plane_only", keywords.get("control_plane_only"), default=False),
        graph_options=options,
        registry_settings=registry_options.read_settings(caller.options("ocp_registry", registry_options.OPTIONS, {})),
    )


def _warnings_about_saved_objects(objects: Objects, host: Optional[str]) -> List[str]:
    origins = [snapshot.origin_and_age(datetime.now(timezone.utc)) for snapshot in objects.snapshots]
    warning = (
        f"The objects are from {' and '.join(origins) or 'saved files'}. The cluster may have changed since, "
        "so can_start is false."
    )
    for snapshot in objects.snapshots:
        if snapshot.host and snapshot.host != host:
            warning += f" The snapshot was saved for another host, {quote(snapshot.host)}."
    return [warning] if objects.are_saved else []


def _read_version(name: str, value: object) -> Version:
    version = read_target(value, name)
    if version is None:
        raise OcpError(f"{name} is not given. Name a release such as '4.18', or a version.")
    if version.numbers < OPENSHIFT_4 or not exists(version.release):
        raise OcpError(
            f"{name} is {version}, which is not a version of OpenShift 4 or later. For OpenShift 3, run preflight.yml."
        )
    return version


def _upstream(text: str) -> str:
    """It is the cluster's text, so it may not name a file on the controller."""
    if urls.split_url(text) is None:
        raise OcpError(
            "The ClusterVersion's spec.upstream must be an http or https URL without credentials. "
            "Correct it, or set `graph` (the variable ocp_updates_graph)."
        )
    return text


def _read_catalogs(value: object, playbook_dir: str) -> Optional[str]:
    """A relative path is looked for beside the playbook first, as a graph's is."""
    try:
        return "" if optional_flag("catalogs", value) else None
    except OcpError:
        paths = [os.path.join(playbook_dir, str(value).strip()), value] if may_be_a_path(value) else []
    for folder in map(read_path, paths):
        if os.path.isdir(folder):
            return folder
    raise OcpError(
        f"catalogs is {quote(value)}, which is not a folder on the controller. "
        "Name a folder of saved catalogs, or use true to read them from their registries."
    )


def _read_among(source: object, caller: Caller) -> object:
    """Only the graph settles the architecture, but a source that cannot be read is refused before one is fetched."""
    caller.warnings += warnings_about_among(source)
    if is_unset(source):
        return None
    available_in(source, arch="")
    return source


def read_waivers(value: object) -> List[Waiver]:
    if isinstance(value, str):
        value = re.sub(r" *: *", ":", value)  # otherwise the space would start another entry
    entries = [_entry_text(entry) for entry in items("waive", value)]
    if "*" in entries and len(entries) > 1:
        raise OcpError(
            "waive has a * of its own beside other entries, which would waive every check. Write CHECK:* for one check."
        )
    return list(map(_read_waiver, entries))


def _entry_text(entry: object) -> str:
    """YAML makes a dictionary of `- health: dns`."""
    if isinstance(entry, dict) and len(entry) == 1:
        ((check, subject),) = entry.items()
        return f"{check}:{subject if isinstance(subject, str) else ''}"
    return str(entry).strip()


def _read_waiver(entry: str) -> Waiver:
    check, colon, subject = (part.strip() for part in entry.partition(":"))
    if not any(fnmatchcase(name, check.lower()) for name in CHECKS):
        raise OcpError(f"waive has {quote(entry)}, but there is no such check. Use {', '.join(CHECKS)}.")
    if colon and not subject:
        raise OcpError(f"waive has {quote(entry)}, with no subject after the colon. Write CHECK:SUBJECT, or CHECK.")
    if re.fullmatch(r"(?i)not[-_ ]checked", subject):
        subject = NOT_CHECKED
    return Waiver(check=check.lower(), subject=subject or "*")
