"""The folder that ocp_save names."""

import glob
import os
from contextlib import contextmanager
from datetime import datetime, timezone
from typing import Dict, Iterator, Optional

from ...caller import Variables
from ...errors import OcpError, quote
from ...inputs.arguments import optional_path, path_text
from ...kubernetes import inputs
from ...kubernetes.kinds import KINDS
from ...kubernetes.objects import Objects
from ...kubernetes.snapshot import FROM_CLUSTER, FROM_FILES, Snapshot, new_snapshot
from ...output.files import file_name, write_private
from ...registry.references import Image
from ..catalog.contents import MAX_SLIMMED, Catalog
from ..catalog.folder import LocalFiles
from ..upgrade_plan.operators.reader import full_saved_name, saved_name
from ..upgrade_plan.plan import UpgradePlan
from .ownership import snapshot_name, starts_as_a_snapshot
from .slimming import slimmed

CLUSTERS, GRAPHS, CATALOGS = "clusters", "graphs", "catalogs"

_REQUESTS = (*inputs.GATHERED, inputs.ROUTES)


class SaveFolder:
    def __init__(self, path: str) -> None:
        self._path = path
        self._read_at = datetime.now(timezone.utc)  # a snapshot is written after the plan, which can take minutes
        self._written: Dict[str, int] = {}  # in this run: for each path, the hash of its text
        snapshots = glob.iglob(os.path.join(glob.escape(path), CLUSTERS, "*.json"))
        self._had_snapshots = any(starts_as_a_snapshot(_text_in(each)) for each in snapshots)

    def snapshot_path(self, host: str) -> str:
        return os.path.join(self._path, CLUSTERS, snapshot_name(host))

    def add(self, host: str, objects: Objects, plan: UpgradePlan) -> None:
        for graph in plan.graphs:
            self._write(GRAPHS, graph.file_name, graph.text)
        if plan.catalogs is not None:
            # Their folder is made even if there are none, so that it is valid input to ocp_catalogs.
            with self._writing(CATALOGS, os.path.join(self._path, CATALOGS)):
                for image, catalog in plan.catalogs.items():
                    self._write_catalog(image, catalog)
        try:
            text = _snapshot(objects, self._read_at)._replace(host=host).as_json()
        except RecursionError:
            raise OcpError("An object is nested too deeply to be saved. Use the output of `oc get`.") from None
        self._write(CLUSTERS, f"{host}.json", text)

    def _write(self, part: str, name: str, text: str) -> None:
        """`part` is CLUSTERS, GRAPHS or CATALOGS, and `name` is any text. The file is private, and whole or absent."""
        path = self._path_of(part, name)
        if path not in self._written:
            with self._writing(part, path):
                self._write_unless_the_users(part, path, text)
        if self._written.setdefault(path, hash(text)) != hash(text):
            raise OcpError(
                f"{quote(path_text(path))} holds what was read earlier in this run, which differs from what was "
                "read for this cluster. Give this host an ocp_save of its own."
            )

    def _write_unless_the_users(self, part: str, path: str, text: str) -> None:
        """A file of the user's own is never replaced. It may stay if a replay would read the same from it."""
        if os.path.lexists(path):
            existing = _text_in(path)
            as_a_replay_reads_it = _slimmed_catalog(path) if part == CATALOGS else existing
            if as_a_replay_reads_it == text:
                return
            was_saved_here = {
                CLUSTERS: starts_as_a_snapshot(existing),
                GRAPHS: self._had_snapshots,  # a saved graph is the service's own text, so only its folder can tell
                CATALOGS: existing == as_a_replay_reads_it,
            }
            if not was_saved_here[part]:
                raise OcpError(
                    f"{quote(path_text(path))} was not written by ocp_save, which would replace it. "
                    "Move it, or set ocp_save to another folder."
                )
        write_private(path, text)

    def _write_catalog(self, image: Image, catalog: Catalog) -> None:
        """A file with the image's full name is read first, so one from an earlier run must not be left as it is."""
        text = "".join(catalog.as_json())
        name, full_name = saved_name(image) + ".json", full_saved_name(image) + ".json"
        has_the_name = self._written.get(self._path_of(CATALOGS, name), hash(text)) == hash(text)
        if has_the_name:
            self._write(CATALOGS, name, text)
        if not has_the_name or os.path.exists(self._path_of(CATALOGS, full_name)):
            self._write(CATALOGS, full_name, text)

    def _path_of(self, part: str, name: str) -> str:
        return os.path.join(self._path, part, file_name(name))

    @contextmanager
    def _writing(self, part: str, path: str) -> Iterator[None]:
        try:
            for each in (self._path, os.path.join(self._path, part)):
                os.makedirs(each, 0o700, exist_ok=True)
            yield
        except OSError as error:
            raise OcpError(f"{quote(path_text(path))} cannot be written ({error.strerror}). Check ocp_save.") from None


def save_folder(variable: Variables, known: Dict[str, SaveFolder]) -> Optional[SaveFolder]:
    """None unless ocp_save is set. Hosts that name the same folder share the one in `known`."""
    path = optional_path("ocp_save", variable("ocp_save"))
    if path and os.path.realpath(path) not in known:
        known[os.path.realpath(path)] = SaveFolder(path)
    return known[os.path.realpath(path)] if path else None


def _text_in(path: str) -> str:
    with open(path, encoding="utf-8-sig", errors="replace", newline="") as file:
        return file.read(MAX_SLIMMED + 1)


def _slimmed_catalog(path: str) -> Optional[str]:
    """As ocp_save would write the catalog in this file, or None if it holds none."""
    try:
        return "".join(Catalog(LocalFiles(path).slim()).as_json())
    except OcpError:
        return None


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
