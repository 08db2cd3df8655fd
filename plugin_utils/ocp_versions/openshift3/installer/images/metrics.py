"""The images of Hawkular's metrics, and of the metrics server."""

from typing import Dict, List

from ....versions.releases import Numbers
from .logs import ENTERPRISE_TAGS
from .records import (
    RED_HAT,
    BesideComponents,
    Component,
    ImageRecord,
    Named,
    Overrides,
    PulledBy,
    Switch,
    Tag,
    TagOf,
    off_by_default,
    only,
)

_HAS_METRICS = off_by_default("openshift_metrics_install_metrics", "openshift_hosted_metrics_deploy")
_HAS_AGENT = off_by_default("openshift_metrics_install_hawkular_agent")

_ORIGIN_TAGS: Dict[Numbers, Tag] = {(3, 5): "latest", (3, 6): "latest", (3, 7): "latest", (3, 9): TagOf.INVENTORY}
_METRICS_PARTS = Overrides(
    prefix=("openshift_metrics_image_prefix", "openshift_hosted_metrics_deployer_prefix"),
    tag=("openshift_metrics_image_version", "openshift_hosted_metrics_deployer_version"),
)


def _metrics_image(name: str, variable: str, first: Numbers, *own_switches: Switch) -> List[ImageRecord]:
    """One image in each release from `first` on. From 3.10 `variable` replaces it."""
    switches, pulled_by, whole = (
        (_HAS_METRICS, *own_switches),
        PulledBy.INSTALL_AND_UPGRADE,
        Overrides(whole=(variable,)),
    )
    up_to_3_9 = [
        ImageRecord(
            only(release),
            pulled_by,
            origin=Named("docker.io/openshift/origin-", name, origin_tag),
            enterprise=Named(RED_HAT + "openshift3/", name, ENTERPRISE_TAGS[release]),
            overrides=_METRICS_PARTS,
            switches=switches,
        )
        for release, origin_tag in _ORIGIN_TAGS.items()
        if release >= first
    ]
    in_3_11 = ImageRecord(only((3, 11)), pulled_by, Component(name), Component(name), whole, switches)
    return [
        *up_to_3_9,
        ImageRecord(only((3, 10)), pulled_by, Component(name), BesideComponents(name), whole, switches),
        in_3_11._replace(is_in_build=lambda build: build.metrics_are_components),
        in_3_11._replace(enterprise=BesideComponents(name), is_in_build=lambda build: not build.metrics_are_components),
    ]


METRICS_IMAGES = [
    *_metrics_image("metrics-cassandra", "openshift_metrics_cassandra_image", (3, 5)),
    *_metrics_image("metrics-hawkular-metrics", "openshift_metrics_hawkular_metrics_image", (3, 5)),
    *_metrics_image("metrics-heapster", "openshift_metrics_heapster_image", (3, 5)),
    *_metrics_image("metrics-hawkular-openshift-agent", "openshift_metrics_hawkular_agent_image", (3, 6), _HAS_AGENT),
    *_metrics_image("metrics-schema-installer", "openshift_metrics_schema_installer_image", (3, 10)),
    ImageRecord(
        only((3, 11)),
        PulledBy.INSTALL_AND_UPGRADE,
        origin=Component("metrics-server"),
        enterprise=Component("metrics-server"),
        overrides=Overrides(whole=("openshift_metrics_server_image",)),
        switches=(off_by_default("openshift_metrics_server_install", "openshift_metrics_install_metrics"),),
    ),
]
