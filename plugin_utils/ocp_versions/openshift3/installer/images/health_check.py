"""The images that the health check docker_image_availability asks for. It has its own idea of their names."""

import re
from typing import List

from .consoles import COCKPIT_PARTS, REGISTRY_CONSOLE_FROM_3_10
from .core import CORE_IMAGES as CORE_IMAGES
from .core import RED_HATS_ETCD
from .records import Component, ImageRecord, Named, Overrides, PulledBy, Releases, on_by_default

# Every build asks for these on each node, and for the router and the registry even where they are switched off.
CHECKED_IN_EVERY_BUILD = [
    ImageRecord(Releases(), PulledBy.NODE, origin=Component(name), enterprise=Component(name))
    for name in ("pod", "deployer", "haproxy-router", "docker-registry")
]

CHECKED_FROM_3_10 = [
    *(record for record in CORE_IMAGES if record.pulled_by in (PulledBy.MASTER, PulledBy.ETCD_ON_A_MASTER)),
    *(record._replace(overrides=Overrides(image_format=("oreg_url_master",))) for record in CHECKED_IN_EVERY_BUILD),
    *(
        record._replace(pulled_by=PulledBy.NODE, switches=(on_by_default("openshift_hosted_manage_registry_console"),))
        for record in REGISTRY_CONSOLE_FROM_3_10
    ),
]


def checked_up_to_3_9(tag: str) -> List[ImageRecord]:
    release_in_tag = re.match(r"v[0-9]+\.[0-9]+", tag)
    registry_console = ImageRecord(
        Releases(),
        PulledBy.NODE,
        origin=Named("cockpit/", "kubernetes", "latest"),
        enterprise=Named("openshift3/", "registry-console", release_in_tag.group() if release_in_tag else tag),
        overrides=COCKPIT_PARTS,
        switches=(on_by_default("osm_use_cockpit"),),
    )
    return [
        *CHECKED_IN_EVERY_BUILD,
        registry_console,
        _service(PulledBy.CONTAINERIZED_NODE, "node", "node", "osn_image"),
        _service(PulledBy.CONTAINERIZED_NODE, "openvswitch", "openvswitch", "osn_ovs_image"),
        _service(PulledBy.CONTAINERIZED_MASTER, "origin", "ose", "osm_image"),
        # It asks for Red Hat's etcd on Origin too.
        ImageRecord(
            Releases(), PulledBy.CONTAINERIZED_ETCD, RED_HATS_ETCD, RED_HATS_ETCD, Overrides(whole=("osm_etcd_image",))
        ),
    ]


def _service(pulled_by: PulledBy, origin: str, enterprise: str, variable: str) -> ImageRecord:
    """The check takes `variable` as it stands. It holds no tag, so the check then asks for `latest`."""
    origins, red_hats = Named("openshift/", origin), Named("openshift3/", enterprise)
    return ImageRecord(Releases(), pulled_by, origins, red_hats, Overrides(whole=(variable,)))
