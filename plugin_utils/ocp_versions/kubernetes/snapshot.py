"""A cluster's objects at one time, with which requests were answered, and the JSON that keeps them.

The JSON is a released format, which docs/openshift4-saved-clusters.md describes. Every later release opens format 1.
A new key needs no new number if a reader may ignore it. A change of meaning does.
"""

import json
import re
from datetime import datetime, timezone
from typing import Any, List, Mapping, NamedTuple, Optional

from ..errors import OcpError, inert, one_line, quote
from .fields import Object, list_at, text_at
from .inputs import Input
from .kinds import KINDS
from .queries import MissingObjects

FORMAT_KEY, FORMAT = "ocp_snapshot_format", 1
# Where the objects were first read.
FROM_CLUSTER, FROM_MUST_GATHER, FROM_FILES = "cluster", "must-gather", "files"

_TIME = "%Y-%m-%dT%H:%M:%SZ"
_ANSWERED, _FAILED, _NOT_REQUESTED = "answered", "failed", "not_requested"
_ORIGINS = {FROM_MUST_GATHER: "a must-gather", FROM_FILES: "a snapshot of saved files"}
_SAVED_PATH = r"(graphs|catalogs)/[^/\x00]+\.json"
_LONGEST_REASON = 2000
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))


class SavedFile(NamedTuple):
    """A graph or a catalog that was read by the run which saved a snapshot."""

    source: str  # a graph's ARCH-CHANNEL.json, or a catalog's image
    path: str  # in the folder of ocp_save
    sha256: str


class Snapshot(NamedTuple):
    origin: str
    taken_at: Optional[datetime]  # in UTC; None if nothing shows when the cluster was read
    answered: List[Input]  # every such object is here, which may be none
    missing: List[MissingObjects]
    objects: List[Object]
    host: str = ""  # the inventory's name for the cluster; empty if it was not recorded
    files: Optional[List[SavedFile]] = None  # None if they were not recorded

    def origin_and_age(self, now: datetime) -> str:
        origin = _ORIGINS.get(self.origin, "a snapshot")
        if self.taken_at is None:
            return f"{origin} of unknown age"
        return f"{origin} taken at {self.taken_at:%Y-%m-%d %H:%M} UTC, {_age((now - self.taken_at).total_seconds())}"

    def as_json(self) -> str:
        """Each request and each object has a line of its own, so that grep and diff are of use."""
        requests = [{**_request(wanted), "result": _ANSWERED} for wanted in self.answered]
        for each in self.missing:
            result = _FAILED if each.has_failed else _NOT_REQUESTED
            requests.append({**_request(each.wanted), "result": result, "why": each.why})
        fields = {
            FORMAT_KEY: json.dumps(FORMAT),
            "host": json.dumps(self.host),
            "taken_at": json.dumps(self.taken_at.strftime(_TIME) if self.taken_at else None),
            "origin": json.dumps(self.origin),
            "files": "null" if self.files is None else _one_to_a_line([each._asdict() for each in self.files]),
            "requests": _one_to_a_line(requests),
            "objects": _one_to_a_line(self.objects),
        }
        return "{\n" + ",\n".join(f'"{key}": {text}' for key, text in fields.items()) + "\n}\n"


def new_snapshot(
    origin: str, taken_at: Optional[datetime], requests: Mapping[Input, Optional[MissingObjects]], objects: List[Object]
) -> Snapshot:
    """`requests` has what is missing of each, or None for one that was answered."""
    return Snapshot(
        origin=origin,
        taken_at=taken_at,
        answered=[wanted for wanted, missing in requests.items() if not missing],
        missing=[missing for missing in requests.values() if missing],
        objects=objects,
    )


def read_snapshot(document: Object) -> Snapshot:
    """A request that the snapshot does not name was not made, whatever objects it holds."""
    if document[FORMAT_KEY] != FORMAT:
        raise OcpError(
            f"The snapshot has format {quote(document[FORMAT_KEY])}, and this release of the pack reads format "
            f"{FORMAT}. Use the release that wrote it, or a later one."
        )
    answered, missing = [], []
    for request in _mappings_at(document, "requests"):
        wanted, result = _input(request), request.get("result")
        if result not in (_ANSWERED, _FAILED, _NOT_REQUESTED):
            raise _damaged("result")
        if wanted and result == _ANSWERED:
            answered.append(wanted)
        elif wanted:
            why = inert(one_line(text_at(request, "why")[:_LONGEST_REASON]))
            missing.append(MissingObjects(wanted=wanted, why=why, has_failed=result == _FAILED))
    return Snapshot(
        origin=text_at(document, "origin"),
        taken_at=_time(document.get("taken_at")),
        answered=answered,
        missing=missing,
        objects=_mappings_at(document, "objects"),
        host=text_at(document, "host"),
        files=saved_files(document),
    )


def saved_files(document: Object) -> Optional[List[SavedFile]]:
    if document.get("files") is None:
        return None
    files = [SavedFile(*(text_at(each, key) for key in SavedFile._fields)) for each in _mappings_at(document, "files")]
    if not all(re.fullmatch(_SAVED_PATH, each.path) and re.fullmatch("[0-9a-f]{64}", each.sha256) for each in files):
        raise _damaged("files")
    return files


def _request(wanted: Input) -> Object:
    limits = {"namespace": wanted.namespace, "name": wanted.name, "selector": wanted.selector, "groups": wanted.groups}
    return {"resource": wanted.kind.resource, **{key: value for key, value in limits.items() if value}}


def _input(request: Object) -> Optional[Input]:
    """None for a kind that only another release reads."""
    kind = next((kind for kind in KINDS if kind.resource == request.get("resource")), None)
    if kind is None:
        return None
    return Input(
        kind=kind,
        namespace=text_at(request, "namespace"),
        name=text_at(request, "name"),
        selector=text_at(request, "selector"),
        groups=tuple(list_at(request, "groups")),
    )


def _mappings_at(document: Object, key: str) -> List[Object]:
    entries = document.get(key)
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise _damaged(key)
    return entries


def _time(value: Any) -> Optional[datetime]:
    try:
        return None if value is None else datetime.strptime(value, _TIME).replace(tzinfo=timezone.utc)
    except (TypeError, ValueError):
        raise _damaged("taken_at") from None


def _damaged(key: str) -> OcpError:
    return OcpError(f"The snapshot has no usable `{key}`. Save it again with ocp_save.")


def _one_to_a_line(entries: List[Object]) -> str:
    # YAML that was written by hand may have given a date where the API has text.
    lines = (json.dumps(entry, separators=(",", ":"), default=str, skipkeys=True) for entry in entries)
    return "[\n" + ",\n".join(lines) + "\n]"


def _age(seconds: float) -> str:
    if seconds < -60:
        return "which is ahead of this machine's clock"
    for unit, length in _UNITS:
        count = int(seconds // length)
        if count > 0:
            return f"1 {unit} ago" if count == 1 else f"{count} {unit}s ago"
    return "less than a minute ago"
