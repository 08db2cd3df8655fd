"""The versions that oc, openshift-install, a ClusterVersion, yum or rpm report, still as they spell them."""

import re
from typing import Dict, List, Mapping, NamedTuple, Optional, Sequence

from ..errors import OcpError, quote
from ..kubernetes.fields import Object, text_at, value_at
from ..kubernetes.text import Unreadable, documents_in
from ..versions.grammar import MAX_LINE, RPM_ARCH, package_of

_SERVER = r"(?i)(?:(?:openshift|openshift server|server) version:|cluster version is|openshift|origin)\s+(\S.*)"
_CLIENT = r"(?i)(?:oc|oadm|client version:|\S*openshift-[a-z-]*install(?:-\S+)?)\s+(\S.*)"
_OC = r"(?i)(?:oc|oadm|client version:)\s+(\S.*)"  # the same without the installer
# Any of these shows that a server was asked, and so that the client's version is not what the user is after.
_SERVER_WAS_ASKED = r"""(?ix)
      server\ https?:// | kubernetes\ (?:server\ )?version:
    | error[: ] | unable\ to\ connect | the\ connection\ to\ the\ server
"""
_TABLE_ROW = r"""(?x)
    (?:clusterversion\S*/)?version\s+       # the only ClusterVersion's name
    (?:([0-9]+\.\S+)\s+)?                   # VERSION, which is blank until an install has completed
    (True|False|Unknown)\s+                 # AVAILABLE
    (.*)
"""
_HEADING_FOR = r"(?:Working towards|Unable to apply) ([^\s:]+)"
# The first two lines of `oc adm release info`, which a mirror's release.txt has after some words of its own.
_RELEASE_INFO = r"(?m)^ *Name: +(\S+)\s+Digest: +sha256:"
_GO_STRUCT = r'version\.Info\{.*?GitVersion:"([^"]*)".*'
_KUBERNETES = r"v1\.[0-9]"
# An oc of any release that was built from source counts its commits from this one old tag.
_UNRELEASED_CLIENT = r"v4\.2\.0-alpha\.0-[0-9]"

_OC_KEYS = ("openshiftVersion", "serverVersion", "releaseClientVersion", "clientVersion")
_LIST_KEYS = ("resources", "items")  # as k8s_info and as `oc get` return them
_YAML_KEY = rf"(?m)^ *(?:{'|'.join(_OC_KEYS)}|apiVersion|kind):\s"

# A cell of `yum list` that overflows its column ends the line. The row goes on below, indented to its next column.
_START_OF_A_ROW = rf" *\S+{RPM_ARCH}(?:\s|$)"
_INDENT_OF_ITS_REST = " " * 8
_FIELD = r"(Name|Version|Release) +: (\S+)"  # as `yum info` and `rpm -qi` print them, in this order


class Report(NamedTuple):
    """One version that a tool reports, and what else the tool says of it."""

    version: str
    is_of_the_client: bool = False  # oc asked no server, and so printed only its own version
    heading_for: str = ""  # the version of an update that has not finished
    image: str = ""  # these two are known only from a ClusterVersion
    architecture: Optional[str] = None  # empty if the ClusterVersion does not name it


def may_be_output(text: str) -> bool:
    """A quick test that a bare version, tag or package name fails."""
    return " " in text or "\t" in text or "{" in text


def read_text(text: str) -> List[Report]:
    """The versions that a tool's output reports, as plain text, JSON or YAML. Other text reports none."""
    is_json = text.lstrip().startswith("{")
    if not is_json and "Digest:" in text and re.search(_RELEASE_INFO, text):
        return _read_release_info(text)
    if not is_json and not re.search(_YAML_KEY, text):
        return _read_lines([line.strip()[:MAX_LINE] for line in text.splitlines() if may_be_output(line)])
    try:
        return list(filter(None, map(read_document, documents_in(text))))
    except Unreadable:
        return []


def read_document(document: object) -> Optional[Report]:
    """None unless it is a document of `oc`, a ClusterVersion, or a result or a list that holds one."""
    if isinstance(document, list):
        found = [_read_cluster(entry) for entry in document if _is_cluster(entry)]
        if len(found) > 1:
            raise OcpError(f"The list has {len(found)} ClusterVersions. Pass one.")
        return found[0] if found else None
    if not isinstance(document, Mapping):
        return None
    if any(key in document for key in _OC_KEYS):
        return _read_oc_version(document)
    release = _release_in(document)
    if release:
        return Report(release)
    for key in _LIST_KEYS:
        if document.get(key) == []:
            raise OcpError(
                f"`{key}` is empty: no ClusterVersion was found. Check the query, and the user's RBAC permissions."
            )
        if key in document:
            return read_document(document[key]) if isinstance(document[key], list) else None
    return read_document([document, document.get("result")])  # the k8s module returns it as `result`


def _read_release_info(text: str) -> List[Report]:
    """`Name` is the release's version too, unless it was built under a name of its own."""
    versions = re.findall(r"(?m)^ *Release Metadata:\s+Version: +(\S+)", text) or re.findall(_RELEASE_INFO, text)
    return [Report(version) for version in versions]


def _release_in(document: object) -> str:
    """The version in `oc adm release info -o json`, or in a release's own release-metadata file."""
    for metadata in (value_at(document, "metadata"), document):
        if text_at(metadata, "kind") == "cincinnati-metadata-v0":
            return text_at(metadata, "version")
    is_release = text_at(document, "references", "kind") == "ImageStream"
    return text_at(document, "references", "metadata", "name") if is_release else ""


def _is_cluster(entry: object) -> bool:
    return value_at(entry, "kind") == "ClusterVersion" or isinstance(value_at(entry, "status", "history"), list)


def _read_cluster(document: Object) -> Report:
    from ..kubernetes.cluster_version import read_cluster_version  # here, so that a plain version need not load it

    cluster = read_cluster_version(document)
    if cluster.completed is None:
        raise _unfinished_install(cluster.desired.version)
    if not cluster.completed.version:
        raise OcpError("The cluster's newest Completed update names only an image, and no version.")
    heading_for = (cluster.desired.version or cluster.desired.image) if cluster.is_updating else ""
    return Report(
        cluster.completed.version,
        heading_for=heading_for,
        image=cluster.completed.image,
        architecture=cluster.architecture,
    )


def _unfinished_install(heading: object) -> OcpError:
    where = f"Its desired version is {quote(heading)}" if heading else "Its desired version is not set"
    return OcpError(f"The cluster has no Completed version yet. {where}. Wait for the install to finish.")


def _read_oc_version(document: Mapping[str, object]) -> Report:
    if document.get("openshiftVersion"):
        return Report(str(document["openshiftVersion"]))
    if "serverVersion" in document:
        raise _no_server_version()
    version = str(document.get("releaseClientVersion") or value_at(document, "clientVersion", "gitVersion"))
    return Report(_client(version), is_of_the_client=True)


def _read_lines(lines: Sequence[str]) -> List[Report]:
    said = _matching(_SERVER, lines)
    # Origin had its own 1.x, but no `Server Version:` line yet.
    kubernetes = {text for text in _matching(r"(?i)server version:\s*(.*)", lines) if re.match(_KUBERNETES, text)}
    server = [Report(text) for text in said if text not in kubernetes] + _read_table(lines)
    clients = _matching(_CLIENT, lines)
    if not server and (kubernetes or (clients and any(re.match(_SERVER_WAS_ASKED, line) for line in lines))):
        raise _no_server_version()
    if server:
        return server
    is_origin = bool(_matching(r"(?i)(?:oc|oadm)\s+(v1\..*)", lines))
    of_oc = _matching(_OC, lines)
    return [Report(text if is_origin else _client(text), is_of_the_client=text in of_oc) for text in clients]


def _matching(pattern: str, lines: Sequence[str]) -> List[str]:
    """Each match's version. Old clients print it inside a Go struct."""
    found = [match.group(1) for match in map(re.compile(pattern).fullmatch, lines) if match]
    return [re.sub("^" + _GO_STRUCT, r"\1", text) for text in found]


def _read_table(lines: Sequence[str]) -> List[Report]:
    """The rows of `oc get clusterversion`."""
    versions = []
    for row in filter(None, map(re.compile(_TABLE_ROW).fullmatch, lines)):
        version, available, rest = row.groups()
        heading = next(iter(re.findall(_HEADING_FOR, rest)), None)
        if not version or (available != "True" and version == heading):
            raise _unfinished_install(heading)
        # A cluster that is only applying its own version again says the same words.
        versions.append(Report(version, heading_for=heading if heading and heading != version else ""))
    return versions


def _client(text: str) -> str:
    if re.match(_KUBERNETES, text):
        raise OcpError(f"The client's {quote(text)} is a version of Kubernetes, not of OpenShift. Ask oc, not kubectl.")
    if re.match(_UNRELEASED_CLIENT, text):
        raise OcpError(f"The client's {quote(text)} is what a build from source says, whatever its release.")
    return text


def _no_server_version() -> OcpError:
    return OcpError(
        "The server gave no OpenShift version, and neither Kubernetes' nor the client's is the cluster's. "
        "Log in as a user who may read the ClusterVersion, or for the client's own run `oc version --client`."
    )


def one_package_a_line(text: str) -> List[str]:
    """The text's lines. Those that are no part of such a package stay as they are."""
    lines = text.splitlines()
    return _join_fields(_join_rows(lines)) if " " in text else lines


def _join_rows(lines: List[str]) -> List[str]:
    rows: List[List[str]] = []
    is_in_a_row = False
    for line in lines:
        starts_a_row = bool(re.match(_START_OF_A_ROW, line))
        if is_in_a_row and not starts_a_row and line.startswith(_INDENT_OF_ITS_REST):
            rows[-1].append(line.strip())
        else:
            rows.append([line])
            is_in_a_row = starts_a_row
    return [" ".join(row) for row in rows]


def _join_fields(lines: List[str]) -> List[str]:
    """The `Release` line of each OpenShift package becomes the RPM's whole name."""
    joined = []
    fields: Dict[str, str] = {}
    for line in lines:
        field = re.match(_FIELD, line)
        if field:
            fields[field[1]] = field[2]
        rpm = ""
        if field and field[1] == "Release":
            rpm = "-".join(fields.pop(name, "") for name in ("Name", "Version", "Release"))
        joined.append(rpm if package_of(rpm) else line)
    return joined
