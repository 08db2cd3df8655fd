"""What is planned for each Subscription. A plan keeps the first four records, so they hold only tuples and text."""

from typing import Dict, Iterable, List, NamedTuple, Optional, Sequence, Tuple

from ...kubernetes.fields import excerpt
from ...kubernetes.olm import CatalogSource, Subscription
from ...registry.references import Image
from ...versions.releases import Numbers
from ..catalog.contents import Catalog
from ..catalog.model import Package, RequiredPackage
from .search import OperatorRoute


class ReleaseCatalog(NamedTuple):
    """The catalog that serves a Subscription while the cluster runs one release."""

    release: str
    after_hop: Optional[str]  # the version of the hop that reaches the release, and None for the running one
    before_hop: Optional[str]  # that of the minor version update that leaves it, and None for the target
    image: str  # as the CatalogSource names it
    original: str  # the image where it is published, and empty if a mirror's name for it does not show that
    mirror: str  # the repository that the cluster pulls it from, if that is in a mirror registry
    default_channel: str  # the package's, and empty if the catalog lacks the package or could not be read


class Install(NamedTuple):
    name: str  # of the ClusterServiceVersion
    version: str  # exactly as the catalog has it


class OperatorStep(NamedTuple):
    catalog: ReleaseCatalog  # the step is due between its two hops, once OLM uses it
    channel: str
    changes_channel: bool  # otherwise OLM takes the step unasked
    installs: Tuple[Install, ...]  # in order; a change of channel may install nothing
    adds: Tuple[str, ...]  # the packages that they need, and that have no Subscription in the namespace yet
    reason: str  # a sentence on why the channel is changed
    returns_to: str  # the channel that a later step goes back to, if this one is a detour
    is_manual: bool  # each install waits for its InstallPlan to be approved


class OperatorPlan(NamedTuple):
    namespace: str
    subscription: str  # its name
    package: str
    installed: str  # empty if nothing is
    installed_version: str
    channel: str  # empty if the Subscription names none
    manager: str  # what sets the Subscription's channel, if no administrator does
    is_in_git: bool
    catalogs: Tuple[ReleaseCatalog, ...]  # one for each release whose catalog image is known
    steps: Tuple[OperatorStep, ...]

    @property
    def subject(self) -> str:
        return excerpt(f"{self.namespace}/{self.package}")

    @property
    def is_whole(self) -> bool:
        """Every release's catalog was read, and has the package."""
        reaches_the_target = bool(self.catalogs) and self.catalogs[-1].before_hop is None
        return reaches_the_target and all(catalog.default_channel for catalog in self.catalogs)

    def as_result(self) -> Dict[str, object]:
        return {
            "namespace": excerpt(self.namespace),
            "package": excerpt(self.package),
            "installed": excerpt(self.installed) or None,
            "channel": excerpt(self.channel) or None,
            "steps": [
                {
                    "release": step.catalog.release,
                    "channel": excerpt(step.channel),
                    "installs": [excerpt(install.name) for install in step.installs],
                }
                for step in self.steps
            ],
        }


class Stage(NamedTuple):
    """The time that the cluster spends on one release, and what was read of a Subscription's catalog for it."""

    release: Numbers
    next_release: Optional[Numbers]
    catalog: ReleaseCatalog
    image: Image
    source: CatalogSource  # as it is when the stage begins
    repointed: Optional[CatalogSource]  # the one to use from then on, if an administrator has to change something
    contents: Optional[Catalog]  # None if it could not be read
    package: Optional[Package]  # None if the catalog lacks it, or could not be read
    unread: str  # why the catalog could not be read
    is_unmirrored: bool  # the cluster must pull the catalog from a mirror registry that lacks it
    is_disconnected: bool


class Unpullable(NamedTuple):
    """The images of one bundle that the cluster's mirrors do not serve."""

    step: OperatorStep
    bundle: str  # its name
    missing: Sequence[str]
    without_rule: Sequence[str]  # repositories that a disconnected cluster has no mirror for
    stops_the_pull: bool  # otherwise a node can get them from their source


class MissingDependency(NamedTuple):
    step: OperatorStep
    needed_by: str  # a bundle's name
    required: RequiredPackage


class SurveyedOperator(NamedTuple):
    """A Subscription's plan, with all that the checks need to judge it."""

    plan: OperatorPlan
    subscription: Subscription
    stages: Sequence[Stage] = ()
    route: Optional[OperatorRoute] = None  # None if there is nothing to start from
    unpullable: Sequence[Unpullable] = ()
    missing_dependencies: Sequence[MissingDependency] = ()
    doubts: Sequence[str] = ()  # whatever could not be found out, in sentences

    def moves_in(self, stage: int) -> List[OperatorStep]:
        return [step for step in self.plan.steps if step.catalog in self.plan.catalogs[stage : stage + 1]]

    def installed_after(self, stage: int) -> str:
        ends = self.route.stage_ends[: stage + 1] if self.route else ()
        return ends[-1].installed.name if ends else self.plan.installed

    def channel_after(self, stage: int) -> str:
        ends = self.route.stage_ends[: stage + 1] if self.route else ()
        return ends[-1].channel if ends else self.plan.channel


def manager_of(subscription: Subscription, operators: Iterable[SurveyedOperator]) -> Optional[SurveyedOperator]:
    """None unless what manages it has a Subscription of its own."""
    wanted = (subscription.namespace, subscription.manager)
    return next((each for each in operators if (each.plan.namespace, each.plan.package) == wanted), None)
