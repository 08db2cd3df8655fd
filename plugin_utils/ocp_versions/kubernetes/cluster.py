"""A cluster as a typed value. Asking for what the input does not show raises NotSeen, so nothing passes unseen."""

from typing import Callable, List, Optional

from ..errors import OcpError
from . import kinds
from .cluster_version import ClusterVersion, read_cluster_version
from .fields import Object, name_of, text_at
from .kinds import Kind
from .objects import Objects


class NotSeen(Exception):
    """Its text says which objects are not among the input, and why if that is known."""


class Cluster:
    def __init__(self, objects: Objects) -> None:
        """It raises OcpError unless there is one ClusterVersion, with a version."""
        self.objects = objects
        self.version = _only_cluster_version(objects)

    def require(self, kind: Kind, selector: str = "") -> None:
        """Raise NotSeen unless the input has every object of this kind, which may be none."""
        if not self.objects.has_all(kind, selector):
            raise self.not_seen(kind, kind.resource)

    def not_seen(self, kind: Kind, what: str) -> NotSeen:
        if kind in self.objects.forbidden:
            return NotSeen(f"The login may not read {what}.")
        if self.objects.of(kind) and what == kind.resource:
            return NotSeen(f"Only some {what} were asked for.")
        cause = f" A request failed: {self.objects.failures[0]}." if self.objects.failures else ""
        return NotSeen(f"The objects do not include {what}.{'' if self.objects.forbidden else cause}")

    def has_any(self, kind: Kind, test: Callable[[Object], object] = lambda _: True) -> bool:
        if any(map(test, self.objects.of(kind))):
            return True
        self.require(kind)
        return False

    def settings(self, kind: Kind) -> Object:
        """The one object of a kind that configures the cluster. It is empty if the cluster has none."""
        found = self.named(kind, "cluster")
        if found is None:
            self.require(kind)
        return found or {}

    def named(self, kind: Kind, name: str) -> Optional[Object]:
        """`name` has the namespace before it, if the kind has namespaces. The last one given counts."""
        matching: List[Object] = [document for document in self.objects.of(kind) if name_of(document) == name]
        return matching[-1] if matching else None

    def platform(self) -> str:
        status = self.settings(kinds.INFRASTRUCTURE).get("status")
        platform = text_at(status, "platformStatus", "type") or text_at(status, "platform")
        if not platform:
            raise NotSeen("The Infrastructure does not name its platform.")
        return platform


def _only_cluster_version(objects: Objects) -> ClusterVersion:
    found = objects.of(kinds.CLUSTER_VERSION)
    if not found:
        cause = f"Fetching them failed: {objects.failures[0]}." if objects.failures else "Add `oc get clusterversion`."
        raise OcpError(f"There is no ClusterVersion among the cluster's objects. {cause}")
    if len(found) > 1:
        raise OcpError(f"The objects hold {len(found)} ClusterVersions. Pass those of one cluster, each once.")
    version = read_cluster_version(found[0])
    if not (version.completed or version.desired).version:
        raise OcpError("The ClusterVersion names no version. Pass it whole, with its `status`.")
    return version
