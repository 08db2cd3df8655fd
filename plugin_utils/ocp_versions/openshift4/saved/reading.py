"""ocp_cluster_file: a cluster's objects from files, folders and must-gathers on the controller."""

import os
import tarfile
import zipfile
from typing import List, Optional

from ...errors import OcpError
from ...inputs.arguments import flattened, optional_path
from ...kubernetes import kinds
from ...kubernetes.objects import Objects
from ...kubernetes.snapshot import FORMAT_KEY
from ...kubernetes.text import Budget, documents_in
from .archives import files_in_folder, files_in_tarball
from .files import naming, text_of_file
from .must_gather import CLUSTER_SCOPED, read_must_gather
from .save_folder import CLUSTERS, snapshot_name

_SUFFIXES = (".json", ".yaml", ".yml", ".json.gz", ".yaml.gz", ".yml.gz")
_KEYS_OF_A_REPORT = {"format", "ok", "clusters"}


def read_saved(value: object, host: str) -> Objects:
    objects, budget = Objects(are_saved=True), Budget()
    entries = flattened(value)
    for entry in entries:
        path = optional_path("ocp_cluster_file", entry)
        if not path:
            continue
        with naming(path):
            if os.path.isdir(path):
                _add_folder(objects, path, host, budget)
            else:
                _add_file(objects, path, budget, is_the_only_one=len(entries) == 1)
    return objects


def _add_file(objects: Objects, path: str, budget: Budget, is_the_only_one: bool) -> None:
    """Among others, a file may be empty: `oc get --ignore-not-found` prints nothing if there is no such object."""
    can_be_read_twice = os.path.isfile(path)  # a pipe cannot
    if can_be_read_twice and tarfile.is_tarfile(path):
        must_gather = read_must_gather(files_in_tarball(path), budget)
        if must_gather is None:
            raise OcpError(
                f"The archive has no folder {CLUSTER_SCOPED}, so it is not a must-gather. If it holds saved objects, "
                "extract it and name the folder."
            )
        objects.add(must_gather)
    elif can_be_read_twice and zipfile.is_zipfile(path):
        raise OcpError("It is a zip archive. Extract it, and name the folder.")
    else:
        text = text_of_file(path, budget)
        if is_the_only_one and not text.strip():
            raise OcpError("It is empty, so the command that wrote it failed. Save the objects again.")
        objects.add(text)


def _add_folder(objects: Objects, folder: str, host: str, budget: Budget) -> None:
    """Files may stand beside a must-gather's own folder, to add what it lacks."""
    own_snapshot = _own_snapshot(folder, host)
    paths = [own_snapshot] if own_snapshot else _files_to_read(folder)
    texts = [text_of_file(path, budget) for path in paths]  # all before any is parsed, so that a refusal is quick
    for path, text in zip(paths, texts):
        with naming(path):
            documents = [each for each in documents_in(text) if not _is_a_report(each)]
            if not own_snapshot and os.path.basename(folder) == CLUSTERS and any(map(_is_a_snapshot, documents)):
                raise OcpError(
                    "It is another host's snapshot, and the folder has none of this host. "
                    "If it is this cluster's, name the file itself in ocp_cluster_file."
                )
            objects.add_documents(documents)
    if objects.of(kinds.CLUSTER_VERSION) and paths:
        return
    must_gather = read_must_gather(files_in_folder(folder), budget)
    if must_gather:
        objects.add(must_gather)
    elif not paths:
        raise OcpError(
            f"The folder has no JSON or YAML file, no must-gather, and no snapshot of this host in {CLUSTERS}/. "
            "Check ocp_cluster_file."
        )


def _own_snapshot(folder: str, host: str) -> Optional[str]:
    """The host's file, if the folder is one that ocp_save wrote, or the folder of snapshots in that."""
    for snapshots in (os.path.join(folder, CLUSTERS), folder):
        own = os.path.join(snapshots, snapshot_name(host))
        if os.path.basename(snapshots) == CLUSTERS and os.path.isfile(own):
            return own
    return None


def _files_to_read(folder: str) -> List[str]:
    if os.path.isdir(os.path.join(folder, CLUSTER_SCOPED)):
        return []
    # macOS writes a file's attributes into another, with ._ before the name.
    names = [name for name in os.listdir(folder) if name.lower().endswith(_SUFFIXES) and not name.startswith("._")]
    return [os.path.join(folder, name) for name in sorted(names) if not os.path.isdir(os.path.join(folder, name))]


def _is_a_report(document: object) -> bool:
    return isinstance(document, dict) and _KEYS_OF_A_REPORT.issubset(document)


def _is_a_snapshot(document: object) -> bool:
    return isinstance(document, dict) and FORMAT_KEY in document
