"""ocp_cluster_file: a cluster's objects from files, folders and tarballs on the controller.

Every file that holds objects is either read or named in a refusal.
"""

import json
import os
import re
import tarfile
from functools import partial
from typing import Any, Callable, Collection, Dict, Iterator, List, Optional

from ...arguments import flattened, optional_path
from ...caller import Caller
from ...errors import OcpError
from ...kubernetes import kinds
from ...kubernetes.fields import text_at
from ...kubernetes.objects import Objects
from ...kubernetes.snapshot import FORMAT_KEY, FROM_FILES, Snapshot, read_snapshot
from ...kubernetes.text import Budget, documents_in
from ..replay import CATALOGS, GRAPHS, snapshot_name
from .files import File, content_of, file_at, files_in_folder, files_in_tarball, naming, shown, start_of, text_of
from .must_gather import Gathered

_NAME_OF_OBJECTS = re.compile(r"(?i).*\.(json|ya?ml)(\.gz)?")
_START_OF_OBJECTS = re.compile(rf"""(?m)(^[ -]*|[{{,]\s*)"?(apiVersion|{FORMAT_KEY})"?:""")
_OF_INSIGHTS = ("/config/version.json", "/insights-operator/gathers.json")
# A report, and a runbook's variables.
_KEYS_OF_OUTPUTS = ({"format", "ok", "clusters"}, {"ocp_upgrade_to", "ocp_fail_on"})

# The paths of a folder's files, by what `owner_of` says of each.
_Snapshots = Dict[str, List[str]]

_HOST = re.compile(r'"host":\s*("(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-f]{4})*")')


def read_saved(value: object, caller: Caller, saved_to: str = "") -> Objects:
    """`saved_to` is the path to which this run will save the host's snapshot, if it does."""
    reader = _Reader(str(caller.host), saved_to)
    paths = list(filter(None, (optional_path("ocp_cluster_file", entry) for entry in flattened(value))))
    for path in paths:
        with naming(path):
            if os.path.isdir(path):
                reader.add_folder(path, caller.once(("snapshots", path), dict))
            elif os.path.isfile(path) and tarfile.is_tarfile(path):  # a pipe cannot be read twice
                reader.add_all(path, partial(files_in_tarball, path))
            else:
                reader.add_file(path, is_the_only_one=len(paths) == 1)
    return reader.objects


class _Reader:
    def __init__(self, host: str, saved_to: str) -> None:
        self.objects = Objects(are_saved=True)
        self._host, self._saved_to, self._budget = host, saved_to, Budget()

    def add_file(self, path: str, is_the_only_one: bool) -> None:
        """A file that is one of several may be empty, since `oc get --ignore-not-found` may print nothing."""
        text = self._text_of(File(path=path, open=lambda: open(path, "rb")))  # noqa: SIM115
        if is_the_only_one and not text.strip():
            raise OcpError("It is empty, so the command that wrote it failed. Save the objects again.")
        self._add(path, documents_in(text))

    def add_folder(self, folder: str, snapshots: _Snapshots) -> None:
        """The first host to read a fleet's folder fills `snapshots`, so that the others open only their own."""
        own = snapshots.get(snapshot_name(self._host))
        if own:
            self.add_all(folder, lambda: map(file_at, [*own, *snapshots.get("", [])]))
        else:
            snapshots.update(self.add_all(folder, partial(files_in_folder, folder)))

    def add_all(self, top: str, list_files: Callable[[], Iterator[File]]) -> _Snapshots:
        """Only the whole listing shows which files are a must-gather's, so the others are read in a second pass."""
        gathered = Gathered(top, self._budget)
        starts = {file.path: _start_unless_unreadable(file) for file in list_files() if not gathered.take(file)}
        paths = [
            path for path in gathered.drop_the_images_own_files(sorted(starts)) if _is_read(path, starts[path], top)
        ]
        _refuse_insights(paths)
        owners = {path: owner_of(path, starts[path] or "") for path in paths}
        of_other_hosts = {path for path in paths if owners[path] not in ("", snapshot_name(self._host))}
        texts = self._texts_of([path for path in paths if path not in of_other_hosts], list_files)

        own_snapshots: Dict[str, Snapshot] = {}
        rest: Dict[str, List[Any]] = {top: gathered.snapshots()}
        for path, text in texts.items():
            with naming(path):
                documents = [each for each in documents_in(text) if not _is_the_playbooks_output(each)]
                is_a_snapshot = len(documents) == 1 and isinstance(documents[0], dict) and FORMAT_KEY in documents[0]
                if not is_a_snapshot:
                    rest[path] = documents
                elif snapshot_owner(path, text_at(documents[0], "host")) != snapshot_name(self._host):
                    of_other_hosts.add(path)
                else:
                    own_snapshots[path] = read_snapshot(documents[0])
        rest = {path: documents for path, documents in rest.items() if documents}
        refuse_if_mixed(of_other_hosts, own_snapshots, rest)
        if not (own_snapshots or rest):
            raise OcpError("It has no JSON or YAML file with objects, and no must-gather. Check ocp_cluster_file.")

        for path, documents in rest.items():
            self._add(path, documents)
        for path, snapshot in own_snapshots.items():
            if not self._is_an_earlier_copy(path, snapshot):
                self._add(path, [snapshot])
        snapshots: _Snapshots = {}
        for path in (*of_other_hosts, *own_snapshots) if of_other_hosts else ():
            snapshots.setdefault(owners[path], []).append(path)
        return snapshots

    def _add(self, path: str, documents: List[Any]) -> None:
        with naming(path):
            self.objects.add_documents(documents)
            if len(self.objects.of(kinds.CLUSTER_VERSION)) > 1:
                raise OcpError("It brings a second ClusterVersion. Name the files of one cluster, from one time.")

    def _text_of(self, file: File) -> str:
        with naming(file.path):
            return text_of(content_of(file, self._budget), self._budget)

    def _texts_of(self, paths: List[str], list_files: Callable[[], Iterator[File]]) -> Dict[str, str]:
        """All are read before any is parsed, so that a refusal for their size is quick."""
        wanted = set(paths)
        texts = {file.path: self._text_of(file) for file in (list_files() if wanted else ()) if file.path in wanted}
        return {path: texts[path] for path in paths}

    def _is_an_earlier_copy(self, path: str, snapshot: Snapshot) -> bool:
        """A run that saves into its own input must not get back what has since been taken out of the other files."""
        is_saved_to = bool(self._saved_to) and os.path.realpath(path) == os.path.realpath(self._saved_to)
        origin = self.objects.snapshots[0].origin if self.objects.snapshots else FROM_FILES
        return is_saved_to and snapshot.origin == origin and bool(self.objects.of(kinds.CLUSTER_VERSION))


def _start_unless_unreadable(file: File) -> Optional[str]:
    try:
        with naming(file.path):
            return start_of(file)
    except OcpError:
        return None


def _is_read(path: str, start: Optional[str], top: str) -> bool:
    """A file that is unreadable is tried again, to name the cause. Notes, runbooks, graphs and catalogs are left."""
    if start is None or _START_OF_OBJECTS.search(start):
        return True
    folders = os.path.relpath(path, top).split(os.sep)[:-1]
    return bool(_NAME_OF_OBJECTS.fullmatch(path)) and GRAPHS not in folders and CATALOGS not in folders


def _refuse_insights(paths: List[str]) -> None:
    if any(path.endswith(_OF_INSIGHTS) for path in paths):
        raise OcpError(
            "It is an Insights archive, which lacks most of what the checks read. Use the output of "
            "`oc adm must-gather`, or a snapshot from ocp_save."
        )


def _is_the_playbooks_output(document: object) -> bool:
    has_the_keys = isinstance(document, dict) and any(keys.issubset(document) for keys in _KEYS_OF_OUTPUTS)
    return has_the_keys or text_at(document, "kind") == "ImageSetConfiguration"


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
