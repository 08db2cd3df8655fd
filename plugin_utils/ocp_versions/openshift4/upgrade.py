"""What a check is given: the cluster, the hops, and what the mirrors have of them."""

from typing import List, NamedTuple, Optional, Sequence

from ..kubernetes.cluster import Cluster
from ..kubernetes.fields import excerpt
from ..versions.releases import Numbers
from .mirror_survey import MirrorSurvey
from .operators.records import SurveyedOperator
from .update_graph.channels import Channels
from .update_graph.graph import Risks
from .update_graph.planner import ClosedHop, NoPath


class Hop(NamedTuple):
    """One update of the cluster, to the version that it names."""

    start: str  # the version before it, as the graph spells it
    version: str
    image: str
    channel: str
    risks: Risks
    leaves: Numbers  # the release before the hop, such as (4, 16)
    enters: Numbers  # the release after it, which is the same in a z-stream update

    @property
    def is_minor_update(self) -> bool:
        return self.enters != self.leaves


class UnknownVersions(NamedTuple):
    """Those that `among` lists and the graph lacks, which may be mistyped."""

    versions: Sequence[str] = ()
    are_meant_as_hops: bool = False  # the list ends in the target, as an approved path does


class Upgrade(NamedTuple):
    cluster: Cluster
    hops: List[Hop]  # empty if there is no path, or the cluster is up to date
    mirrors: MirrorSurvey
    channels: Optional[Channels] = None  # None if no graph was read
    no_path: Optional[NoPath] = None
    not_in_graph: str = ""  # what the graph lacks, if it is the cluster's version or the target
    newer_unmirrored: str = ""  # where the path would end if the mirrors had every release
    out_of_reach: Optional[NoPath] = None  # the target has newer versions, but there is no hop to any
    image_mismatch: str = ""  # words for it, if the graph has another image than the cluster runs
    lacks_a_graph: bool = False  # it could not be read
    closed_hop: Optional[ClosedHop] = None  # the approved path has it, so any hops here are not that path's
    is_off_the_approved_path: bool = False  # the cluster has moved on, to a version that was not approved
    unknown_among: UnknownVersions = UnknownVersions()
    control_plane_only: bool = False  # it was requested, which does not mean that it is possible
    operators: Optional[List[SurveyedOperator]] = None  # None if catalogs were not requested

    @property
    def has_no_path(self) -> bool:
        """There are no hops, though the cluster is not known to be up to date."""
        return bool(self.no_path or self.not_in_graph or self.lacks_a_graph or self.cluster.version.is_updating)

    @property
    def next_hop(self) -> Optional[str]:
        """The version of the update that is running, or else of the first hop."""
        if self.cluster.version.is_updating:
            return excerpt(self.cluster.version.desired.version) or None
        return self.hops[0].version if self.hops else None

    @property
    def minor_updates(self) -> List[Hop]:
        return [hop for hop in self.hops if hop.is_minor_update]
