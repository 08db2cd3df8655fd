"""What a runbook is made from."""

from typing import NamedTuple, Optional, Sequence, Tuple

from ...kubernetes import inputs
from ...kubernetes.cluster import Cluster
from ...kubernetes.vendors import Precaution
from ..imageset.configuration import ImageSet
from ..upgrade_plan.commands import Command
from ..upgrade_plan.control_plane_only import precautions
from ..upgrade_plan.managed import is_managed_by_red_hat
from ..upgrade_plan.plan import UpgradePlan
from .rerun import Rerun


class Setup(NamedTuple):
    """What it must know of the cluster beyond the plan."""

    is_hosted: bool = False
    is_managed: bool = False  # by Red Hat, as ROSA and OpenShift Dedicated are
    backup_node: str = ""  # an available control plane node, if one is known
    rebooting: Optional[int] = None  # how many nodes reboot in each hop; None if that is not known
    paused: int = 0  # how many are in pools that are paused meanwhile
    precautions: Sequence[Tuple[Precaution, str]] = ()  # of a Control Plane Only update, each with its namespace

    @property
    def is_updated_with_oc(self) -> bool:
        return not (self.is_hosted or self.is_managed)


class Item(NamedTuple):
    """One numbered step."""

    paragraph: str
    lines: Sequence[str] = ()  # for a shell


class Runbook(NamedTuple):
    folder: str
    host: str
    plan: UpgradePlan
    oc_command: Sequence[str] = ()
    server_to_log_in_to: str = ""  # empty if the host's own kubeconfig serves
    setup: Setup = Setup()
    rerun: Optional[Rerun] = None  # None if the plan has no target to check the cluster against
    image_sets: Sequence[ImageSet] = ()  # those beside it that have what its plan needs

    def item(self, paragraph: str, *commands: Command) -> Item:
        return Item(paragraph, [command.rendered(self.oc_command) for command in dict.fromkeys(commands)])


def read_setup(cluster: Cluster, plan: UpgradePlan) -> Setup:
    pools = cluster.pools()
    nodes = cluster.nodes(pools)
    held = {each.name for each in plan.paused_pools}
    paused = [pool for pool in pools if (pool.is_paused or pool.name in held) and not pool.is_required_for_upgrade]
    are_known = not (cluster.objects.missing(inputs.NODES) or cluster.objects.missing(inputs.POOLS))
    return Setup(
        is_hosted=cluster.is_hosted,
        is_managed=is_managed_by_red_hat(cluster),
        backup_node=min((node.name for node in nodes if node.is_control_plane and not node.problems), default=""),
        rebooting=sum(node.pool is not None and node.pool not in paused for node in nodes) if are_known else None,
        paused=sum(node.pool in paused for node in nodes),
        precautions=list(precautions(cluster)) if held else (),
    )
