"""A cluster as a typed value. It notes each read of objects that are not all there, so nothing passes unseen."""

import copy
from typing import Callable, List, NamedTuple, Optional

from ..errors import OcpError
from ..versions.releases import release_of
from . import inputs, kinds
from .cluster_version import ClusterVersion, architecture_of, read_cluster_version
from .fields import Object, excerpt, name_of, text_at
from .inputs import Input
from .nodes import MachineConfigPool, Node, read_node, read_pools
from .objects import Objects
from .queries import MissingObjects


class NotSeen(Exception):
    """The objects cannot answer a question. Its text says why."""

    def __init__(self, why: str, missing: Optional[MissingObjects] = None) -> None:
        super().__init__(why)
        self.missing = missing


class Identity(NamedTuple):
    """Which cluster this is. What the objects do not show is None."""

    id: Optional[str] = None
    api_url: Optional[str] = None
    architecture: Optional[str] = None
    topology: Optional[str] = None


class Cluster:
    def __init__(self, objects: Objects) -> None:
        """It raises OcpError unless there is one ClusterVersion, with a version."""
        self.objects = objects  # reading them directly notes nothing, so a check uses the methods below
        self.version = _only_cluster_version(objects)
        self.release = release_of(self.version.running.version)
        self.architecture = architecture_of(self.version, objects.of(kinds.NODE))  # empty if nothing shows it
        self.was_read: List[Input] = []

    def copy_with_own_notes(self) -> "Cluster":
        cluster = copy.copy(self)
        cluster.was_read = []
        return cluster

    def read(self, wanted: Input) -> List[Object]:
        """The objects that are there, which may not be all."""
        self.was_read.append(wanted)
        return self.objects.matching(wanted)

    def require(self, wanted: Input) -> List[Object]:
        """All such objects, which may be none. It raises NotSeen if some may be missing."""
        found, missing = self.read(wanted), self.objects.missing(wanted)
        if missing:
            raise NotSeen(missing.why, missing)
        return found

    def has_any(self, wanted: Input, test: Callable[[Object], object] = lambda _: True) -> bool:
        """One that passes the test settles it. Otherwise it raises NotSeen if some may be missing."""
        return any(map(test, self.objects.matching(wanted))) or any(map(test, self.require(wanted)))

    def settings(self, wanted: Input) -> Object:
        """The one object that configures the cluster, or the named one. It is empty if the cluster has none."""
        found = self.peek(wanted)
        if found is None:
            self.require(wanted)
        return found or {}

    def peek(self, wanted: Input) -> Optional[Object]:
        """Read settings without a note, for a reader that has another source. The last object given counts."""
        matching = [each for each in self.objects.matching(wanted) if wanted.name or name_of(each) == "cluster"]
        return matching[-1] if matching else None

    def pools(self) -> List[MachineConfigPool]:
        """A hosted cluster has none."""
        return [] if self.is_hosted else read_pools(self.read(inputs.POOLS))

    def nodes(self, pools: List[MachineConfigPool]) -> List[Node]:
        return [read_node(document, pools) for document in self.read(inputs.NODES)]

    def is_openshifts_own(self, namespace: str) -> bool:
        """Operators from a catalog use such names too, as in openshift-storage, but have a Subscription there."""
        subscribed = {text_at(each, "metadata", "namespace") for each in self.objects.matching(inputs.SUBSCRIPTIONS)}
        return namespace.startswith("openshift-") and namespace not in subscribed

    def platform(self) -> str:
        status = self.settings(inputs.INFRASTRUCTURE).get("status")
        platform = text_at(status, "platformStatus", "type") or text_at(status, "platform")
        if not platform:
            raise NotSeen("The Infrastructure does not name its platform.")
        return platform

    @property
    def identity(self) -> Identity:
        (cluster_version,) = self.objects.of(kinds.CLUSTER_VERSION)
        return Identity(
            id=excerpt(text_at(cluster_version, "spec", "clusterID")) or None,
            api_url=excerpt(text_at(self.peek(inputs.INFRASTRUCTURE), "status", "apiServerURL")) or None,
            architecture=excerpt(self.architecture) or None,
            topology=excerpt(self.topology) or None,
        )

    @property
    def topology(self) -> str:
        """The control plane's topology, such as HighlyAvailable, SingleReplica or External, or empty if unknown."""
        return text_at(self.peek(inputs.INFRASTRUCTURE), "status", "controlPlaneTopology")

    @property
    def is_hosted(self) -> bool:
        return self.topology == "External"


def _only_cluster_version(objects: Objects) -> ClusterVersion:
    found = objects.of(kinds.CLUSTER_VERSION)
    if not found:
        failures = objects.failures
        cause = f"Fetching them failed: {failures[0].cause}." if failures else "Add it to them."
        raise OcpError(f"There is no ClusterVersion among the cluster's objects. {cause}")
    if len(found) > 1:
        raise OcpError(f"The objects contain {len(found)} ClusterVersions. Pass those of one cluster, each once.")
    version = read_cluster_version(found[0])
    if not version.running.version:
        raise OcpError("The ClusterVersion names no version. Pass it whole, with its `status`.")
    return version
