"""The folder that ocp_save names. Everything in it is written with `SaveFolder.write`."""

import glob
import hashlib
import os
from contextlib import contextmanager
from datetime import datetime, timezone
from functools import partial
from typing import Dict, Iterator, Mapping, Optional

from ...caller import Caller
from ...errors import OcpError, quote
from ...inputs.arguments import optional_path, path_text
from ...kubernetes import inputs
from ...kubernetes.kinds import KINDS
from ...kubernetes.objects import Objects
from ...kubernetes.snapshot import FROM_CLUSTER, FROM_FILES, Snapshot, new_snapshot
from ...output.files import file_name, write_private
from ...registry.references import Image
from ...run_cache import RunCache
from ..catalog.contents import MAX_SLIMMED, Catalog
from ..catalog.folder import LocalFiles
from ..upgrade_plan.operators.reader import full_saved_name, saved_name
from .ownership import snapshot_name, starts_as_a_snapshot
from .slimming import slimmed

CLUSTERS, GRAPHS, CATALOGS = "clusters", "graphs", "catalogs"

_REQUESTS = (*inputs.GATHERED, inputs.ROUTES)
_SECONDS_FOR_A_LOCK = 10


class SaveFolder:
    def __init__(self, path: str, caller: Caller) -> None:
        self._path = path
        self._caller = caller
        self._read_at = datetime.now(timezone.utc)  # the snapshot is written after the plan, which can take minutes

    @property
    def own_snapshot(self) -> str:
        return os.path.join(self._path, CLUSTERS, snapshot_name(str(self._caller.host)))

    def write(self, part: str, name: str, text: str) -> None:
        """`part` is CLUSTERS, GRAPHS or CATALOGS, and `name` is any text. The file is private, and whole or absent."""
        path = self._path_of(part, name)
        with self._writing(part, path):
            if part == CLUSTERS or self._agrees_with_the_run(path, text):
                self._write_unless_the_users(part, path, text)
            else:
                self._caller.warnings.append(
                    f"{quote(path_text(path))} holds what was read earlier in this run, which differs from what was "
                    "read for this cluster. Give this host an ocp_save of its own."
                )

    def _write_unless_the_users(self, part: str, path: str, text: str) -> None:
        """A file of the user's own is never replaced. It may stay if a replay would read the same from it."""
        had_snapshots = self._had_snapshots()
        if os.path.lexists(path):
            existing = _text_in(path)
            as_a_replay_reads_it = _slimmed_catalog(path) if part == CATALOGS else existing
            if as_a_replay_reads_it == text:
                return
            was_saved_here = {
                CLUSTERS: starts_as_a_snapshot(existing),
                GRAPHS: had_snapshots,  # a saved graph is the service's own text, so only its folder can tell
                CATALOGS: existing == as_a_replay_reads_it,
            }
            if not was_saved_here[part]:
                raise OcpError(
                    f"{quote(path_text(path))} was not written by ocp_save, which would replace it. "
                    "Move it, or set ocp_save to another folder."
                )
        write_private(path, text)

    def _had_snapshots(self) -> bool:
        """Before this run wrote its first."""

        def look() -> Dict[str, object]:
            paths = glob.iglob(os.path.join(glob.escape(self._path), CLUSTERS, "*.json"))
            return {"has_any": any(starts_as_a_snapshot(_text_in(path)) for path in paths)}

        run_folder = self._caller.folder
        record = RunCache(run_folder).once(["used", self._path], look, _SECONDS_FOR_A_LOCK) if run_folder else look()
        return bool(record and record["has_any"])

    def write_catalogs(self, catalogs: Mapping[Image, Catalog]) -> None:
        """Their folder is made even if there are none, so that it is valid input to ocp_catalogs."""
        with self._writing(CATALOGS, os.path.join(self._path, CATALOGS)):
            for image, catalog in catalogs.items():
                work = partial(self._write_catalog, image, catalog)
                key = ["saved", self._path, str(image), catalog.image, catalog.digest]
                # A catalog is large, so one host writes it for all that have downloaded the same.
                is_shared = self._caller.folder and catalog.digest
                if not is_shared or RunCache(self._caller.folder).once(key, work, _SECONDS_FOR_A_LOCK) is None:
                    work()

    def _write_catalog(self, image: Image, catalog: Catalog) -> Dict[str, object]:
        """A file with the image's full name is read first, so one from an earlier run must not be left as it is."""
        text = "".join(catalog.as_json())
        name, full_name = saved_name(image) + ".json", full_saved_name(image) + ".json"
        has_the_name = self._agrees_with_the_run(self._path_of(CATALOGS, name), text)
        if has_the_name:
            self.write(CATALOGS, name, text)
        if not has_the_name or os.path.exists(self._path_of(CATALOGS, full_name)):
            self.write(CATALOGS, full_name, text)
        return {}

    def write_cluster(self, objects: Objects) -> None:
        try:
            text = _snapshot(objects, self._read_at)._replace(host=str(self._caller.host)).as_json()
        except RecursionError:
            raise OcpError("An object is nested too deeply to be saved. Use the output of `oc get`.") from None
        self.write(CLUSTERS, f"{self._caller.host}.json", text)

    def _agrees_with_the_run(self, path: str, text: str) -> bool:
        """The hosts of a run share graphs and catalogs, but two may have read different ones of the same name."""
        if not self._caller.folder:
            return True
        own = {"digest": hashlib.sha256(text.encode(errors="replace")).hexdigest()}
        return RunCache(self._caller.folder).once(["saved", path], lambda: own, _SECONDS_FOR_A_LOCK) == own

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


def save_folder(caller: Caller) -> Optional[SaveFolder]:
    """None unless ocp_save is set."""
    path = optional_path("ocp_save", caller.variable("ocp_save"))
    return SaveFolder(path, caller) if path else None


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
