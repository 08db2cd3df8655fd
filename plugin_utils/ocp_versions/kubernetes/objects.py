"""The one reader of Kubernetes objects, in any form that a playbook has them."""

from typing import Any, Dict, List

from ..errors import OcpError, quote
from .fields import Object, text_at, value_at
from .kinds import Kind, kind_of_object
from .queries import EVERY_NAMESPACE, Query, failure_of, forbidden_in, has_failed, last_words, queries_of
from .text import documents_in

MAX_OBJECTS = 200000

_MAX_DEPTH = 20
_KEYS_OF_A_RESULT = {"stdout", "resources", "result", "failed", "unreachable", "rc"}


class Objects:
    """Objects by kind, and what the input shows about how they were fetched."""

    def __init__(self, value: object) -> None:
        """`value` is an object, a list of objects, text, a registered result, or a list of any of these."""
        self.failures: List[str] = []  # why some objects could not be fetched
        self.forbidden: List[Kind] = []
        self._by_kind: Dict[Kind, List[Object]] = {}
        self._queries: List[Query] = []
        self._count = 0
        self._add(value, 0)

    def of(self, kind: Kind) -> List[Object]:
        return self._by_kind.get(kind, [])

    def was_listed(self, kind: Kind, namespace: str = EVERY_NAMESPACE, selector: str = "") -> bool:
        """Whether the input shows a request that would have found every such object."""
        return any(
            query.kind == kind
            and not query.is_by_name
            and query.selector in ("", selector)
            and (not kind.is_namespaced or query.namespace in (EVERY_NAMESPACE, namespace))
            for query in self._queries
        )

    def has_all(self, kind: Kind, selector: str = "") -> bool:
        """Objects that come with no sign of how they were fetched are taken to be all of their kind."""
        was_asked_for = any(query.kind == kind for query in self._queries)
        return self.was_listed(kind, selector=selector) if was_asked_for else bool(self.of(kind))

    def _add(self, value: Any, depth: int) -> None:
        self._count += 1
        if self._count > MAX_OBJECTS or depth > _MAX_DEPTH:
            raise OcpError(f"There are more than {MAX_OBJECTS:,} objects, or they nest without end. Pass fewer.")
        if isinstance(value, str):
            self._add_text(value, depth)
        elif isinstance(value, list) and _are_lines(value):
            self._add_text("\n".join(value), depth)
        elif isinstance(value, list):
            for entry in value:
                self._add(entry, depth + 1)
        elif isinstance(value, dict):
            self._add_mapping(value, depth)
        elif value is not None:
            raise _not_objects(quote(value))

    def _add_text(self, text: str, depth: int) -> None:
        for document in documents_in(text):
            if isinstance(document, str):
                raise _not_objects("The text")
            self._add(document, depth + 1)

    def _add_mapping(self, mapping: Object, depth: int) -> None:
        if "items" in mapping:
            self._add_list(mapping, depth)
        elif isinstance(mapping.get("results"), list):  # a loop's
            self._add(mapping["results"], depth + 1)
        elif mapping.get("skipped"):
            return
        elif mapping.get("kind") == "Status":  # what the API answers in place of the objects
            self.failures.append(last_words(text_at(mapping, "message")))
        elif "kind" in mapping and "resources" not in mapping:
            kind = kind_of_object(mapping["kind"], mapping.get("apiVersion"))
            if kind:
                self._by_kind.setdefault(kind, []).append(mapping)
        elif _KEYS_OF_A_RESULT.intersection(mapping):
            self._add_result(mapping, depth)
        else:
            raise _not_objects(quote(mapping).capitalize())

    def _add_list(self, listed: Object, depth: int) -> None:
        # oc writes a list's kind after its items, so YAML that is cut short has lost the kind.
        is_cut = "kind" not in listed and "apiVersion" in listed and bool(listed["items"])
        if is_cut or value_at(listed, "metadata", "continue"):
            raise OcpError("A list of objects is cut short, so some are missing. Fetch or save all of it.")
        items, name = listed["items"] or [], text_at(listed, "kind")[: -len("List")]
        if not isinstance(items, list):
            raise _not_objects("A list whose `items` is no list")
        kind = kind_of_object(name, listed.get("apiVersion"))
        if kind:
            self._queries.append(Query(kind))
        if name:  # the items of a typed list do not say what they are
            own = {"kind": name, "apiVersion": listed.get("apiVersion")}
            items = [{**own, **item} if isinstance(item, dict) else item for item in items]
        self._add(items, depth + 1)

    def _add_result(self, result: Object, depth: int) -> None:
        self._queries += queries_of(result)
        self.forbidden += forbidden_in(result)
        self.failures += filter(None, [failure_of(result)])
        # When one kind is forbidden, `oc get` fails but still prints the others.
        if not has_failed(result) or text_at(result, "stdout").lstrip().startswith(("{", "apiVersion")):
            self._add([[result.get(key)] for key in ("stdout", "resources", "result")], depth)


def _are_lines(entries: List[Any]) -> bool:
    """Whether the list is a command's stdout_lines, and not several whole texts."""
    are_single_lines = all(isinstance(entry, str) and "\n" not in entry for entry in entries)
    return are_single_lines and not all(entry.startswith("{") and entry.endswith("}") for entry in entries)


def _not_objects(what: str) -> OcpError:
    return OcpError(
        f"{what} holds no Kubernetes objects. Pass objects, their JSON or YAML, or the registered result of "
        "`oc get -o json` or of k8s_info."
    )
