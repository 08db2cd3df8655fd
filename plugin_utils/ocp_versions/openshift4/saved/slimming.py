"""What a snapshot leaves out: known bulk, and whatever may hold a credential. All else stays, for later checks."""

import json
import re
from typing import Any, Dict, List, Tuple

from ...errors import OcpError
from ...kubernetes import inputs, kinds
from ...kubernetes.fields import Object, mapping_at, mask_secrets, text_at
from ...kubernetes.kinds import Kind
from ...kubernetes.olm import is_a_copy, missing_originals
from ...kubernetes.text import Unreadable, documents_in
from ..releases.monitoring import configuration_in

# Each path is keys between dots. It passes through lists, and * is any key.
_LEFT_OUT_OF_ALL = ("metadata.managedFields", "spec.observedConfig", "spec.unsupportedConfigOverrides")
_LEFT_OUT: Dict[Kind, Tuple[str, ...]] = {
    kinds.NODE: ("status.images", "status.volumesAttached", "status.volumesInUse"),
    kinds.CLUSTER_OPERATOR: ("status.extension",),
    kinds.NETWORK_OPERATOR: ("spec.additionalNetworks.rawCNIConfig",),
    kinds.API_REQUEST_COUNT: ("status.*.byNode.byUser.byVerb", "status.*.byNode.byUser.userAgent"),
    kinds.CSV: (
        "spec.install",  # its Deployments have environment variables
        "spec.icon",
        "spec.description",
        "spec.webhookdefinitions",
        "spec.*.owned.description",
        "spec.*.owned.resources",
        "spec.*.owned.actionDescriptors",
        "spec.*.owned.specDescriptors",
        "spec.*.owned.statusDescriptors",
        "status.requirementStatus",
    ),
    kinds.SUBSCRIPTION: ("spec.config",),
    kinds.CLUSTER_EXTENSION: ("spec.config",),
    kinds.CRD: ("spec.versions.schema", "spec.conversion"),
    kinds.ROUTE: ("spec.tls", "spec.httpHeaders"),
}
# By the last part of an annotation's name: those that repeat a whole object, and those that sound like a credential.
_LEFT_OUT_ANNOTATION = re.compile(
    r"(?i)(applied|original|example|initialization-resource|passw|secret|token|credential|key|auth)[^/]*$"
)
_MASK = "***"
_MONITORING = (inputs.CLUSTER_MONITORING, inputs.USER_WORKLOAD_MONITORING)


def slimmed(kind: Kind, documents: List[Object]) -> List[Object]:
    """New objects, and only those that a check may read."""
    if kind == kinds.CSV:
        documents = _drop_needless_copies(documents)
    return [_slim(kind, document) for document in documents if is_read(kind, document)]


def is_read(kind: Kind, document: Object) -> bool:
    """Of some kinds, such as ConfigMaps, the checks read only a few objects."""
    of_its_kind = [wanted for wanted in inputs.GATHERED if wanted.kind == kind]
    return not of_its_kind or any(wanted.includes(document) for wanted in of_its_kind)


def drop_bulk(kind: Kind, document: Object) -> Object:
    for path in (*_LEFT_OUT_OF_ALL, *_LEFT_OUT.get(kind, ())):
        document = _drop_field(document, path.split("."))
    return document


def _drop_needless_copies(csvs: List[Object]) -> List[Object]:
    """One copy is enough to show that its original is missing."""
    copies = {text_at(csv, "metadata", "name"): csv for csv in csvs if is_a_copy(csv)}
    return [csv for csv in csvs if not is_a_copy(csv)] + [copies[name] for name in missing_originals(csvs)]


def _slim(kind: Kind, document: Object) -> Object:
    slim: Object = _mask_all_text(drop_bulk(kind, document))
    annotations = mapping_at(slim, "metadata", "annotations")
    for name in [name for name in annotations if _LEFT_OUT_ANNOTATION.search(str(name))]:
        del annotations[name]
    if kind == kinds.CONFIG_MAP and any(wanted.includes(slim) for wanted in _MONITORING):
        slim.pop("binaryData", None)
        slim["data"] = {"config.yaml": _names_of_settings(configuration_in(document))}
    return slim


def _drop_field(value: Any, path: List[str]) -> Any:
    if isinstance(value, list):
        return [_drop_field(entry, path) for entry in value]
    if not isinstance(value, dict):
        return value
    first, *rest = path
    if not rest:
        return {key: entry for key, entry in value.items() if key != first}
    return {key: _drop_field(entry, rest) if first in (key, "*") else entry for key, entry in value.items()}


def _mask_all_text(value: Any) -> Any:
    """A copy, in which no text has a token or a URL's login or query."""
    if isinstance(value, list):
        return list(map(_mask_all_text, value))
    if isinstance(value, dict):
        return {key: _mask_all_text(entry) for key, entry in value.items()}
    return mask_secrets(value) if isinstance(value, str) else value


def _names_of_settings(config: str) -> str:
    """The monitoring configuration may hold a token anywhere. If it is damaged, it stays so at the same line."""
    try:
        documents = documents_in(config)
    except OcpError as error:
        line = error.line if isinstance(error, Unreadable) else 0
        return "\n" * (line - 1) + "@ This configuration could not be read, so it was left out."
    return json.dumps(_mask_values(documents[0])) if documents and documents[0] else ""


def _mask_values(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_mask_values, value))
    if isinstance(value, dict):
        return {str(key): entry if key == "apiVersion" else _mask_values(entry) for key, entry in value.items()}
    return value if value is None or isinstance(value, bool) else _MASK
