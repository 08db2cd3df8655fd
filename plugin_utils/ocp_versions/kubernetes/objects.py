"""The one reader of Kubernetes objects, in any form that a playbook has them."""

from typing import Any, Dict, List, Mapping, Optional, Tuple

from ..errors import OcpError, quote
from .fields import Object, name_of, text_at, value_at
from .inputs import Input
from .kinds import Kind, kind_of_object, mistaken_kind
from .queries import Failure, MissingObjects, Query, failures_of, has_failed, oc_error, queries_of
from .snapshot import FORMAT_KEY, Snapshot, read_snapshot
from .text import Budget, documents_in

MAX_OBJECTS = 200000

_MAX_DEPTH = 20
_KEYS_OF_A_RESULT = {"stdout", "resources", "result", "failed", "unreachable", "rc"}


class Objects:
    """Objects by kind, and what the input shows about how they were fetched."""

    def __init__(
        self,
        value: object = None,
        are_saved: bool = False,
        outcomes: Optional[Mapping[Input, Optional[Failure]]] = None,
    ) -> None:
        """`outcomes` has the requests that are known to have been made, each with its failure or None."""
        self._outcomes = outcomes or {}
        self.are_saved = are_saved  # some are from a file or a snapshot, and so may be of any age
        self.snapshots: List[Snapshot] = []
        self._failures = list(filter(None, self._outcomes.values()))
        self._by_kind: Dict[Kind, List[Object]] = {}  # those that are in no snapshot
        self._in_snapshots: Dict[Kind, List[Object]] = {}
        self._queries: List[Query] = []
        self._count = 0
        self._budget = Budget()
        self.add(value)

    def add(self, value: object) -> None:
        """`value` is an object, text, a registered result, a snapshot, or a list of any of these."""
        self._add(value, 0)

    def add_documents(self, documents: List[Any], depth: int = 0) -> None:
        """Add the documents of a text that has been parsed."""
        for document in documents:
            if isinstance(document, str):
                raise _no_objects_error("The text")
            self._add(document, depth + 1)

    @property
    def failures(self) -> List[Failure]:
        recorded = [each for snapshot in self.snapshots for each in snapshot.missing if each.has_failed]
        return self._failures + [Failure(query=Query(each.wanted.kind), cause=each.why) for each in recorded]

    def of(self, kind: Kind) -> List[Object]:
        """An object given beside a snapshot replaces the snapshot's, unless it is another cluster's ClusterVersion."""
        given, recorded = self._by_kind.get(kind, []), self._in_snapshots.get(kind, [])
        replaced = set(map(_identity, given)) if recorded else set()
        return [each for each in recorded if _identity(each) not in replaced] + given

    def matching(self, wanted: Input) -> List[Object]:
        return list(filter(wanted.includes, self.of(wanted.kind)))

    def missing(self, wanted: Input) -> Optional[MissingObjects]:
        """None if every such object is here, which may be none at all."""
        if wanted in self._outcomes:
            failure = self._outcomes[wanted]
            return _failed(wanted, failure) if failure else None
        if any(query.covers(wanted) for query in self._queries) or (wanted.name and self.matching(wanted)):
            return None
        if any(wanted in snapshot.answered for snapshot in self.snapshots):
            return None
        own_failures = [each for each in self._failures if each.query and each.query.touches(wanted)]
        if own_failures:
            return _failed(wanted, own_failures[0])
        is_asked_in_part = any(query.touches(wanted) for query in self._queries)
        # Objects that come with no sign of how they were fetched are taken to be all of their kind.
        given = self._by_kind.get(wanted.kind, [])
        if not is_asked_in_part and any(wanted.includes(each) or not wanted.namespace for each in given):
            return None
        recorded = [each for snapshot in self.snapshots for each in snapshot.missing if each.wanted == wanted]
        if recorded:
            return recorded[0]
        unexplained = [each for each in self._failures if each.query is None]
        if unexplained:
            return _failed(wanted, unexplained[0])
        why = f"Only some {wanted} were requested." if is_asked_in_part else f"The objects do not include {wanted}."
        return MissingObjects(wanted, why, has_failed=False)

    def _count_in(self, number: int, depth: int = 0) -> None:
        self._count += number
        if self._count > MAX_OBJECTS or depth > _MAX_DEPTH:
            raise OcpError(f"There are more than {MAX_OBJECTS:,} objects, or they nest without end. Pass fewer.")

    def _add(self, value: Any, depth: int) -> None:
        self._count_in(1, depth)
        if isinstance(value, str):
            self._add_text(value, depth)
        elif isinstance(value, list) and _are_lines(value):
            self._add_text("\n".join(value), depth)
        elif isinstance(value, list):
            for entry in value:
                self._add(entry, depth + 1)
        elif isinstance(value, dict):
            self._add_mapping(value, depth)
        elif isinstance(value, Snapshot):
            self._add_snapshot(value)
        elif value is not None:
            raise _no_objects_error(quote(value))

    def _add_text(self, text: str, depth: int) -> None:
        self.add_documents(documents_in(text, self._budget), depth)

    def _add_mapping(self, mapping: Object, depth: int) -> None:
        if FORMAT_KEY in mapping:
            self._add_snapshot(read_snapshot(mapping))
        elif "items" in mapping:
            self._add_list(mapping, depth)
        elif isinstance(mapping.get("results"), list):  # a loop's
            self._add(mapping["results"], depth + 1)
        elif mapping.get("skipped"):
            return
        elif mapping.get("kind") == "Status":  # what the API answers in place of the objects
            self._failures.append(Failure(query=None, cause=oc_error(text_at(mapping, "message"))))
        elif "kind" in mapping and "resources" not in mapping:
            kind = _kind(mapping["kind"], mapping.get("apiVersion"))
            if kind:
                self._by_kind.setdefault(kind, []).append(mapping)
        elif _KEYS_OF_A_RESULT.intersection(mapping):
            self._add_result(mapping, depth)
        else:
            raise _no_objects_error(quote(mapping).capitalize())

    def _add_snapshot(self, snapshot: Snapshot) -> None:
        self.snapshots.append(snapshot)
        self.are_saved = True
        self._count_in(len(snapshot.objects))
        for document in snapshot.objects:
            kind = kind_of_object(document.get("kind"), document.get("apiVersion"))
            if kind:
                self._in_snapshots.setdefault(kind, []).append(document)

    def _add_list(self, listed: Object, depth: int) -> None:
        # oc writes a list's kind after its items, so YAML that is truncated has lost the kind.
        is_cut = "kind" not in listed and "apiVersion" in listed and bool(listed["items"])
        if is_cut or value_at(listed, "metadata", "continue"):
            raise OcpError("A list of objects is truncated, so some are missing. Fetch or save all of it.")
        items, name = listed["items"] or [], text_at(listed, "kind")[: -len("List")]
        if not isinstance(items, list):
            raise _no_objects_error("A list whose `items` is no list")
        kind = _kind(name, listed.get("apiVersion"))
        if kind:
            self._queries.append(Query(kind))
        if name:  # the items of a typed list do not say what they are
            own = {"kind": name, "apiVersion": listed.get("apiVersion")}
            items = [{**own, **item} if isinstance(item, dict) else item for item in items]
        self._add(items, depth + 1)

    def _add_result(self, result: Object, depth: int) -> None:
        self._queries += queries_of(result)
        self._failures += failures_of(result)
        # When one kind is forbidden, `oc get` fails but still prints the others.
        if not has_failed(result) or text_at(result, "stdout").lstrip().startswith(("{", "apiVersion")):
            self._add([[result.get(key)] for key in ("stdout", "resources", "result")], depth)


def _kind(name: object, api_version: object) -> Optional[Kind]:
    """None for a kind that the pack does not read. One that it would read but for a typing error is refused."""
    kind = kind_of_object(name, api_version)
    meant = None if kind else mistaken_kind(name, api_version)
    if meant:
        raise OcpError(
            f"An object has the kind {quote(name)} and the apiVersion {quote(api_version)}, which no cluster accepts. "
            f"The kind {meant.name} is in {f'the API group {meant.group}' if meant.group else 'the core API group'}."
        )
    return kind


def _identity(document: Object) -> Tuple[str, str]:
    return name_of(document), text_at(document, "spec", "clusterID")


def _failed(wanted: Input, failure: Failure) -> MissingObjects:
    if failure.is_forbidden:
        verb = "get" if wanted.name or wanted.groups else "list"
        return MissingObjects(wanted, f"Forbidden: this user cannot {verb} {wanted}.", has_failed=True)
    return MissingObjects(
        wanted, f"The objects do not include {wanted}. A request failed: {failure.cause}.", has_failed=True
    )


def _are_lines(entries: List[Any]) -> bool:
    """Whether the list is a command's stdout_lines, and not several whole texts."""
    are_single_lines = all(isinstance(entry, str) and "\n" not in entry for entry in entries)
    return are_single_lines and not all(entry.startswith("{") and entry.endswith("}") for entry in entries)


def _no_objects_error(what: str) -> OcpError:
    return OcpError(
        f"{what} holds no Kubernetes objects. Pass objects, their JSON or YAML, or the registered result of "
        "`oc get -o json` or of k8s_info."
    )
