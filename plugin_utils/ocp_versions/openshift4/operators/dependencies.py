"""The packages that a step needs: those that OLM will add to its namespace, and those that no catalog in view has."""

from typing import List, NamedTuple, Optional, Sequence, Tuple

from ...errors import OcpError
from ...kubernetes.olm import GLOBAL_NAMESPACE, CatalogSource, Subscription
from ...kubernetes.vendors import UNDECLARED_DEPENDENCIES
from ...versions.releases import Numbers
from ..catalog.model import Bundle, Package, RequiredPackage
from ..catalog.ranges import is_in_range, parse_version
from ..catalog.upgrades import channels_in_order, nearest_the_head_first
from .catalogs import CatalogReader, image_for
from .records import Stage


class Needed(NamedTuple):
    added: List[Tuple[str, Bundle]]  # each with its package, which has no Subscription in the namespace yet
    missing: List[Tuple[Bundle, RequiredPackage]]  # each with what requires it
    doubts: List[str]  # why a catalog that might have one of those was not read


def requirements_of(package: str, bundle: Bundle) -> Tuple[RequiredPackage, ...]:
    version = parse_version(bundle.version)
    if version and package in UNDECLARED_DEPENDENCIES:
        name, first = UNDECLARED_DEPENDENCIES[package]
        major, minor = version.numbers[:2]
        if (major, minor) >= first:
            same_minor_version = f">={major}.{minor}.0-0 <{major}.{minor + 1}.0-0"
            return (*bundle.required_packages, RequiredPackage(name=name, version_range=same_minor_version))
    return bundle.required_packages


def choose_dependency(package: Package, required: RequiredPackage) -> Optional[Tuple[str, Bundle]]:
    """The channel and the bundle that OLM takes to meet a requirement."""
    for name in channels_in_order(package):
        for bundle in nearest_the_head_first(package, package.channels[name]):
            if is_in_range(bundle.version, required.version_range):
                return name, bundle
    return None


class Dependencies:
    def __init__(
        self,
        subscriptions: Sequence[Subscription],
        sources: Sequence[CatalogSource],
        running: Numbers,
        reader: CatalogReader,
    ) -> None:
        self._subscriptions, self._sources, self._running, self._reader = subscriptions, sources, running, reader

    def needed_by(self, installs: Sequence[Bundle], subscription: Subscription, stage: Stage) -> Needed:
        """What an added package requires is followed too. One that has a Subscription has a plan of its own."""
        needed = Needed(added=[], missing=[], doubts=[])
        neighbors = [each for each in self._subscriptions if each.namespace == subscription.namespace]
        installed = {each.package: each.version for each in neighbors}
        queue = [(subscription.package, bundle) for bundle in installs]
        for package, bundle in queue:
            for required in requirements_of(package, bundle):
                if required.name in installed and is_in_range(installed[required.name], required.version_range):
                    continue
                chosen, unread = self._look_in_the_catalogs(required, subscription.namespace, stage)
                if chosen is None:
                    needed.missing.append((bundle, required))
                    needed.doubts.extend(unread)
                elif required.name not in installed and (required.name, chosen) not in queue:
                    queue.append((required.name, chosen))
                    needed.added.append((required.name, chosen))
        return needed

    def _look_in_the_catalogs(
        self, required: RequiredPackage, namespace: str, stage: Stage
    ) -> Tuple[Optional[Bundle], List[str]]:
        """The operator's own catalog comes first, so another is downloaded only for what that one lacks."""
        in_view = [source for source in self._sources if source.namespace in (namespace, GLOBAL_NAMESPACE)]
        unread = []
        for source in (None, *in_view):
            try:
                reading = self._reader.read(image_for(source, self._running, stage.release) if source else stage.image)
                package = reading.catalog.package(required.name) if reading.catalog else None
                choice = choose_dependency(package, required) if package else None
            except OcpError as error:
                unread.append(str(error))
                continue
            if choice:
                return choice[1], []
            if reading.unread:
                unread.append(reading.unread)
        return None, unread
