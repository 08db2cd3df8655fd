"""A ClusterVersion as a typed value. Its versions are still spelled as the cluster spells them."""

import re
from typing import Dict, FrozenSet, Iterable, List, NamedTuple, Optional, Tuple

from ..arguments import architecture, is_architecture
from .fields import Condition, Object, condition_named, conditions_in, list_at, mapping_at, text_at, value_at
from .vendors import is_in_git


class Release(NamedTuple):
    version: str  # empty if only the image is known
    image: str


class ClusterVersion(NamedTuple):
    completed: Optional[Release]  # what the cluster runs; None until its install has finished
    desired: Release  # where it is heading, which is the same once it is there
    is_updating: bool
    requested: Release  # from spec.desiredUpdate, which the cluster may not have accepted yet
    architecture: str  # empty if it does not say; architecture_of asks the nodes too
    channel: str
    upstream: str  # with its query, which may hold a key, so it is for requests and never for messages
    conditions: Dict[str, Condition]
    unmanaged: Tuple[str, ...]  # the objects that spec.overrides takes out of the cluster's hands
    recommended: FrozenSet[str]  # next versions whose risks, the cluster has found, do not apply to it
    risks: Dict[str, List[Object]]  # by next version, those of its risks that the cluster has not ruled out
    has_signature_stores: bool
    offered: Optional[FrozenSet[str]]  # the next versions that it lists, conditional or not; None without the field
    has_available_updates: bool
    is_partial: bool  # the newest entry of its history is not Completed
    is_in_git: bool

    @property
    def running(self) -> Release:
        """The completed release, or the one that is being installed if there is none yet."""
        return self.completed or self.desired


def read_cluster_version(document: Object) -> ClusterVersion:
    spec, status = document.get("spec"), document.get("status")
    history = list_at(status, "history")
    completed = next((_release(entry) for entry in history if text_at(entry, "state") == "Completed"), None)
    desired = _release(value_at(status, "desired"))
    is_partial = bool(history) and text_at(history[0], "state") != "Completed"
    if not desired.version and history:
        desired = _release(history[0])
    conditions = conditions_in(list_at(status, "conditions"))
    conditional = {text_at(update, "release", "version"): update for update in list_at(status, "conditionalUpdates")}
    available = [text_at(update, "version") for update in list_at(status, "availableUpdates")]
    has_a_list = "availableUpdates" in mapping_at(status) or conditional
    return ClusterVersion(
        completed=completed,
        desired=desired,
        is_updating=completed is None or is_partial or desired.version != completed.version,
        requested=_release(value_at(spec, "desiredUpdate")),
        architecture=_architecture(document, conditions),
        channel=text_at(spec, "channel"),
        upstream=str(value_at(spec, "upstream") or ""),
        conditions=conditions,
        unmanaged=tuple(
            "/".join(filter(None, (text_at(override, key) for key in ("kind", "namespace", "name"))))
            for override in list_at(spec, "overrides")
            if text_at(override, "unmanaged").lower() == "true"
        ),
        recommended=frozenset(version for version, update in conditional.items() if _is_recommended(update)),
        risks={
            version: list_at(update, "risks") for version, update in conditional.items() if not _is_recommended(update)
        },
        has_signature_stores=bool(list_at(spec, "signatureStores")),
        offered=frozenset([*available, *conditional]) if has_a_list else None,
        has_available_updates=bool(available),
        is_partial=is_partial,
        is_in_git=is_in_git(document),
    )


def architecture_of(version: ClusterVersion, nodes: Iterable[Object]) -> str:
    """The architecture of the cluster's release, as the update service spells it, or empty if nothing shows it.

    The ClusterVersion names it only from 4.12, and not while it refuses an update. Then the nodes tell.
    """
    return version.architecture or architecture_of_nodes(nodes)


def architecture_of_nodes(nodes: Iterable[Object]) -> str:
    """Only the multi-architecture release runs on nodes of several kinds."""
    of_nodes = node_architectures(nodes)
    return "multi" if len(of_nodes) > 1 else "".join(of_nodes)


def node_architectures(nodes: Iterable[Object]) -> Tuple[str, ...]:
    named = {_read_architecture(text_at(node, "status", "nodeInfo", "architecture")) for node in nodes}
    return tuple(sorted(named - {""}))


def _is_recommended(update: Object) -> bool:
    return condition_named("Recommended", list_at(update, "conditions")).status == "True"


def _release(entry: object) -> Release:
    return Release(version=text_at(entry, "version"), image=text_at(entry, "image"))


def _architecture(document: Object, conditions: Dict[str, Condition]) -> str:
    """The fields only ever say Multi. Any other shows in the message about the loaded payload, or in an image's tag."""
    stated = text_at(document, "status", "desired", "architecture")
    asked_for = text_at(document, "spec", "desiredUpdate", "architecture")
    loaded = re.findall(r'architecture="(\w+)"', conditions.get("ReleaseAccepted", Condition()).message)
    tagged = re.findall(r"-(x86_64|aarch64|ppc64le|s390x|multi)$", text_at(document, "status", "desired", "image"))
    return _read_architecture(next(filter(None, [stated, asked_for, *loaded, *tagged]), ""))


def _read_architecture(text: str) -> str:
    """It goes into file names, URLs and commands, so anything but a plain word counts as not said."""
    word = architecture(text)
    return word if is_architecture(word) else ""
