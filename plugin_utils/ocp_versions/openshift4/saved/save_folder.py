"""The folder that ocp_save names.

Each snapshot records the graphs and catalogs of its plan, by their digests. They are first written under names that
have the digest, and get their usual names when the run is over. So every snapshot finds its own at any moment.
"""

import glob
import json
import os
from contextlib import contextmanager, suppress
from datetime import datetime, timezone
from functools import partial
from typing import Callable, Dict, Iterator, List, Optional, Set, Tuple

from ...arguments import optional_path, path_text
from ...caller import Variables
from ...errors import OcpError, quote
from ...kubernetes import inputs
from ...kubernetes.kinds import KINDS
from ...kubernetes.objects import Objects
from ...kubernetes.snapshot import FROM_CLUSTER, FROM_FILES, SavedFile, Snapshot, new_snapshot, saved_files
from ...output.files import file_name, write_private
from ...registry.references import Image
from ..catalog.contents import Catalog
from ..catalog.source import LocalFiles
from ..operators.catalogs import full_saved_name, saved_name
from ..replay import CATALOGS, CLUSTERS, GRAPHS, digest_of, path_with_digest, snapshot_name
from ..upgrade_plan.plan import UpgradePlan
from .reading import starts_as_a_snapshot
from .slimming import slimmed

_REQUESTS = (*inputs.GATHERED, inputs.ROUTES)
_START_LENGTH = 1 << 18  # of a snapshot, which has its files before its requests and objects

# By the path of each snapshot, its files. They are None for one that does not record them.
_Records = Dict[str, Optional[List[SavedFile]]]


class SaveFolder:
    def __init__(self, path: str) -> None:
        self._path = path
        self._read_at = datetime.now(timezone.utc)  # a snapshot is written after the plan, which can take minutes
        self._records = _records_in(path)
        self._earlier_files, self._had_unrecorded_files = _files_in(self._records), None in self._records.values()
        self._names: Dict[str, str] = {}  # for each usual name, the digest of what this run first read for it
        self._written: Set[Tuple[str, str]] = set()

    def snapshot_path(self, host: str) -> str:
        return os.path.join(self._path, CLUSTERS, snapshot_name(host))

    def add(self, host: str, objects: Objects, plan: UpgradePlan) -> None:
        path = self.snapshot_path(host)
        if os.path.lexists(path) and path not in self._records:
            raise OcpError(
                f"{quote(path_text(path))} was not written by ocp_save, which would replace it. "
                "Move it, or set ocp_save to another folder."
            )
        with self._writing():
            # The folder of catalogs is made even if there are none, so that it is valid input to ocp_catalogs.
            for part in ("", CLUSTERS, GRAPHS, "" if plan.catalogs is None else CATALOGS):
                os.makedirs(os.path.join(self._path, part), 0o700, exist_ok=True)
            files = [self._add_catalog(image, catalog) for image, catalog in (plan.catalogs or {}).items()]
            for graph in plan.graphs:
                files.append(SavedFile(graph.file_name, f"{GRAPHS}/{graph.file_name}", graph.sha256))
                self._write(files[-1], partial(str, graph.text))
            try:
                write_private(path, _snapshot(objects, self._read_at)._replace(host=host, files=files).as_json())
            except RecursionError:
                raise OcpError("An object is nested too deeply to be saved. Use the output of `oc get`.") from None
        self._records[path] = files

    def finish(self) -> List[str]:
        """Give the files their usual names, and remove copies that no snapshot needs any more. It returns warnings."""
        needed = _files_in(self._records)
        with self._writing():
            warnings = [self._give_the_usual_name(name, sha256, needed) for name, sha256 in self._names.items()]
            for name, sha256 in self._earlier_files - needed:
                path = self._whole_path(name)
                with suppress(OSError):
                    if digest_of(path) == sha256:  # it may be the only copy, so it stays, marked as one that was saved
                        os.link(path, path_with_digest(path, sha256))
                    else:
                        os.remove(path_with_digest(path, sha256))
        return list(filter(None, warnings))

    def _give_the_usual_name(self, name: str, sha256: str, needed: Set[Tuple[str, str]]) -> str:
        path = self._whole_path(name)
        present = digest_of(path)
        if present == sha256:
            os.remove(path_with_digest(path, sha256))
            return ""
        if os.path.lexists(path) and not self._may_replace(name, present):
            return (
                f"{quote(path_text(path))} was not written by ocp_save, or an older snapshot needs it. It stays, and "
                f"what this run read is beside it, with {sha256[:16]} in its name."
            )
        if (name, present) in needed:
            os.replace(path, path_with_digest(path, present))
        elif os.path.exists(path_with_digest(path, present)):
            os.remove(path_with_digest(path, present))
        os.replace(path_with_digest(path, sha256), path)
        return ""

    def _may_replace(self, name: str, present: str) -> bool:
        path = self._whole_path(name)
        if (name, present) in self._earlier_files or os.path.exists(path_with_digest(path, present)):
            return True
        # A snapshot that records no files is replayed with whatever has the usual names, until it is saved again.
        if not self._had_unrecorded_files or None in self._records.values():
            return False
        try:  # a catalog is saved slimmed, but a graph is the service's own text
            return name.startswith(GRAPHS) or Catalog(LocalFiles(path).slim()).sha256 == present
        except OcpError:
            return False

    def _add_catalog(self, image: Image, catalog: Catalog) -> SavedFile:
        """Without a snapshot, a file with the image's full name is read first. So one that exists is kept current."""
        name, full_name = (f"{CATALOGS}/{file_name(each(image))}.json" for each in (saved_name, full_saved_name))
        if self._names.get(name, catalog.sha256) != catalog.sha256 or os.path.exists(self._whole_path(full_name)):
            name = full_name
        file = SavedFile(source=str(image), path=name, sha256=catalog.sha256)
        self._write(file, catalog.as_json)
        return file

    def _write(self, file: SavedFile, make_text: Callable[[], str]) -> None:
        if (file.path, file.sha256) not in self._written:
            write_private(path_with_digest(self._whole_path(file.path), file.sha256), make_text())
            self._written.add((file.path, file.sha256))
            self._names.setdefault(file.path, file.sha256)

    def _whole_path(self, name: str) -> str:
        return os.path.join(self._path, os.fsdecode(name.encode(errors="replace")))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            path = quote(path_text(self._path))
            raise OcpError(f"The folder {path} cannot be written ({error.strerror}). Check ocp_save.") from None


def save_folder(variable: Variables, known: Dict[str, SaveFolder]) -> Optional[SaveFolder]:
    """None unless ocp_save is set. Hosts that name the same folder share the one in `known`."""
    path = optional_path("ocp_save", variable("ocp_save"))
    if not path:
        return None
    real_path = os.path.realpath(path)
    if real_path not in known:
        known[real_path] = SaveFolder(path)
    return known[real_path]


def _records_in(folder: str) -> _Records:
    records: _Records = {}
    for path in glob.iglob(os.path.join(glob.escape(folder), CLUSTERS, "*.json")):
        with suppress(OSError), open(path, encoding="utf-8-sig", errors="replace") as file:
            start = file.read(_START_LENGTH).partition('"requests"')[0]
            if starts_as_a_snapshot(start):
                records[path] = None
                with suppress(ValueError, OcpError):
                    records[path] = saved_files(json.loads(start + '"requests": null}'))
    return records


def _files_in(records: _Records) -> Set[Tuple[str, str]]:
    return {(file.path, file.sha256) for files in records.values() for file in files or ()}


def _snapshot(objects: Objects, read_at: datetime) -> Snapshot:
    """Saving objects again does not make them any newer."""
    origin, taken_at = FROM_FILES, None
    if not objects.are_saved:
        origin, taken_at = FROM_CLUSTER, read_at
    elif objects.snapshots:
        origin, taken_at = objects.snapshots[0].origin, objects.snapshots[0].taken_at
    return new_snapshot(
        origin=origin,
        taken_at=taken_at,
        requests={wanted: objects.missing(wanted) for wanted in _REQUESTS},
        objects=[document for kind in KINDS for document in slimmed(kind, objects.of(kind))],
    )
