"""The images of the nodes, the masters, etcd, the router, the registry and the consoles."""

from typing import List

from .image_records import (
    RED_HAT,
    BesideComponents,
    Component,
    ImageRecord,
    InPlaceOfOrigin,
    Named,
    Overrides,
    PulledBy,
    Releases,
    Switch,
    TagOf,
    image_of_both,
    off_by_default,
    on_by_default,
    only,
    replaced_by,
)

_POD_OF_THE_BINARY = Component("pod", TagOf.BINARY)
_DEPLOYER = Component("deployer", TagOf.BINARY)
_MASTERS_FORMAT = ("oreg_url_master",)

_NODES = [
    image_of_both(
        Releases(last=(3, 10)), PulledBy.NODE, _POD_OF_THE_BINARY, Overrides(image_format=("oreg_url_node",))
    ),
    # CRI-O's pause image.
    ImageRecord(
        Releases((3, 9), (3, 10)),
        PulledBy.NODE,
        origin=Component("pod"),
        enterprise=Component("pod"),
        switches=(off_by_default("openshift_use_crio"),),
    ),
    image_of_both(only((3, 11)), PulledBy.NODE, _POD_OF_THE_BINARY),
    # The installer pulls this one ahead of time.
    image_of_both(only((3, 11)), PulledBy.NODE, Component("pod")),
    ImageRecord(
        Releases(last=(3, 9)),
        PulledBy.CONTAINERIZED_NODE,
        origin=Named("openshift/", "node"),
        enterprise=Named("openshift3/", "node"),
        overrides=Overrides(repository=("osn_image",)),
    ),
    ImageRecord(
        Releases(last=(3, 9)),
        PulledBy.CONTAINERIZED_NODE,
        origin=Named("openshift/", "openvswitch"),
        enterprise=Named("openshift3/", "openvswitch"),
        overrides=Overrides(repository=("osn_ovs_image",)),
        switches=(
            on_by_default("openshift_use_openshift_sdn"),
            Switch(("openshift_use_external_openvswitch",), default=False, needed_value=False),
        ),
    ),
    # From 3.10 the SDN's pods run the node image, so RPM hosts need it too.
    image_of_both(Releases(first=(3, 10)), PulledBy.NODE, Component("node"), replaced_by("osn_image")),
]

_MASTERS = [
    image_of_both(Releases(), PulledBy.EVERY_RUN, _DEPLOYER, Overrides(image_format=_MASTERS_FORMAT)),
    ImageRecord(
        Releases(last=(3, 9)),
        PulledBy.CONTAINERIZED_MASTER,
        origin=Named("openshift/", "origin"),
        enterprise=Named("openshift3/", "ose"),
        overrides=Overrides(repository=("osm_image",)),
    ),
    image_of_both(
        only((3, 10)),
        PulledBy.MASTER,
        Component("control-plane"),
        Overrides(whole=("osm_image",), image_format=_MASTERS_FORMAT),
    ),
    image_of_both(
        only((3, 11)), PulledBy.MASTER, Component("control-plane"), replaced_by("openshift_facts_control_plane_image")
    ),
]

RED_HATS_ETCD = Named(RED_HAT + "rhel7/", "etcd", "latest")
_EITHER_ETCD_VARIABLE = replaced_by("etcd_image", "osm_etcd_image")

_ETCD = [
    ImageRecord(
        Releases(last=(3, 9)),
        PulledBy.CONTAINERIZED_ETCD,
        origin=None,
        enterprise=RED_HATS_ETCD,
        overrides=_EITHER_ETCD_VARIABLE,
    ),
    ImageRecord(
        Releases(last=(3, 6)),
        PulledBy.CONTAINERIZED_ETCD,
        origin=RED_HATS_ETCD,
        enterprise=None,
        overrides=replaced_by("osm_etcd_image"),
    ),
    ImageRecord(
        only((3, 7)),
        PulledBy.CONTAINERIZED_ETCD,
        origin=Named("registry.fedoraproject.org/f26/", "etcd", "latest"),
        enterprise=None,
        overrides=replaced_by("etcd_image"),
    ),
    ImageRecord(
        only((3, 9)),
        PulledBy.CONTAINERIZED_ETCD,
        origin=Named("registry.fedoraproject.org/latest/", "etcd", "latest"),
        enterprise=None,
        overrides=replaced_by("etcd_image"),
    ),
    ImageRecord(
        only((3, 10)),
        PulledBy.ETCD_ON_A_MASTER,
        origin=Named("quay.io/coreos/", "etcd", "v3.2.22", moves_to_oreg_host=True),
        enterprise=Named(RED_HAT + "rhel7/", "etcd", "3.2.22", moves_to_oreg_host=True),
        overrides=_EITHER_ETCD_VARIABLE,
    ),
    ImageRecord(
        only((3, 11)),
        PulledBy.ETCD_ON_A_MASTER,
        origin=Named("quay.io/coreos/", "etcd", TagOf.ETCD_WITH_V, moves_to_oreg_host=True),
        enterprise=Named("registry.redhat.io/rhel7/", "etcd", TagOf.ETCD, moves_to_oreg_host=True),
        overrides=_EITHER_ETCD_VARIABLE,
    ),
]

_HAS_REGISTRY_CONSOLE = (
    on_by_default("openshift_hosted_manage_registry"),
    on_by_default("openshift_hosted_manage_registry_console"),
)
COCKPIT_PARTS = Overrides(
    prefix=("openshift_cockpit_deployer_prefix",),
    basename=("openshift_cockpit_deployer_basename",),
    tag=("openshift_cockpit_deployer_version",),
)
_COCKPIT_IMAGE = replaced_by("openshift_cockpit_deployer_image")

_REGISTRY_CONSOLE_UP_TO_3_9 = [
    *(
        ImageRecord(
            only(release),
            PulledBy.INSTALL,
            origin=Named("cockpit/", "kubernetes", "latest"),
            enterprise=Named(prefix, "registry-console", tag),
            overrides=COCKPIT_PARTS,
            switches=_HAS_REGISTRY_CONSOLE,
        )
        for release, prefix, tag in (
            ((3, 5), RED_HAT + "openshift3/", "3.5"),
            ((3, 6), "openshift3/", "v3.6"),
            ((3, 7), "openshift3/", "v3.7"),
            ((3, 9), RED_HAT + "openshift3/", "v3.9"),
        )
    ),
    *(
        ImageRecord(
            only(release),
            PulledBy.UPGRADE,
            origin=None,
            enterprise=image,
            overrides=Overrides(image_format=("oreg_url_master",)),
            switches=_HAS_REGISTRY_CONSOLE,
        )
        for release, image in (
            ((3, 5), BesideComponents("registry-console", "v3.5")),
            ((3, 6), BesideComponents("registry-console", "v3.6")),
            ((3, 7), BesideComponents("registry-console", "v3.7")),
            ((3, 9), BesideComponents("registry-console", TagOf.INVENTORY)),
        )
    ),
]

REGISTRY_CONSOLE_FROM_3_10 = [
    ImageRecord(
        Releases(first=(3, 10)),
        PulledBy.INSTALL_AND_UPGRADE,
        origin=None,
        enterprise=BesideComponents("registry-console"),
        overrides=_COCKPIT_IMAGE,
        switches=_HAS_REGISTRY_CONSOLE,
    ),
    ImageRecord(
        Releases(first=(3, 10)),
        PulledBy.INSTALL,
        origin=InPlaceOfOrigin("cockpit/kubernetes", "latest"),
        enterprise=None,
        overrides=_COCKPIT_IMAGE,
        switches=_HAS_REGISTRY_CONSOLE,
        is_in_build=lambda build: build.origin_has_own_console,
        needs_the_tree=True,
    ),
    # Late builds of Origin 3.11 use Red Hat's image.
    ImageRecord(
        only((3, 11)),
        PulledBy.INSTALL,
        origin=InPlaceOfOrigin("openshift3/registry-console", "v3.11", is_red_hats=True),
        enterprise=None,
        overrides=_COCKPIT_IMAGE,
        switches=_HAS_REGISTRY_CONSOLE,
        is_in_build=lambda build: not build.origin_has_own_console,
        needs_the_tree=True,
    ),
]

_WEB_CONSOLES = [
    ImageRecord(
        only((3, 9)),
        PulledBy.INSTALL_AND_UPGRADE,
        origin=Named("docker.io/openshift/origin-", "web-console"),
        enterprise=Named(RED_HAT + "openshift3/ose-", "web-console"),
        overrides=Overrides(
            prefix=("openshift_web_console_prefix",),
            basename=("openshift_web_console_image_name",),
            tag=("openshift_web_console_version",),
        ),
        switches=(on_by_default("openshift_web_console_install"),),
    ),
    image_of_both(
        Releases(first=(3, 10)),
        PulledBy.INSTALL_AND_UPGRADE,
        Component("web-console"),
        Overrides(whole=("openshift_web_console_image",), image_format=("oreg_url_master",)),
        on_by_default("openshift_web_console_install"),
    ),
    image_of_both(
        only((3, 11)),
        PulledBy.INSTALL_AND_UPGRADE,
        Component("console"),
        replaced_by("openshift_console_image_name"),
        on_by_default("openshift_console_install"),
    ),
]

CONSOLE_IMAGES = [*_REGISTRY_CONSOLE_UP_TO_3_9, *REGISTRY_CONSOLE_FROM_3_10, *_WEB_CONSOLES]


def _hosted(component: str, service: str) -> List[ImageRecord]:
    """The router or the registry. Up to 3.9 an install creates it with oc, which gives it oc's own version."""
    return [
        image_of_both(
            releases,
            pulled_by,
            Component(component, tag),
            Overrides(image_format=(f"openshift_hosted_{service}_registryurl", *_MASTERS_FORMAT)),
            on_by_default(f"openshift_hosted_manage_{service}"),
        )
        for releases, pulled_by, tag in (
            (Releases((3, 5), (3, 9)), PulledBy.INSTALL, TagOf.BINARY),
            (Releases(first=(3, 10)), PulledBy.INSTALL, TagOf.INVENTORY),
            (Releases(), PulledBy.UPGRADE, TagOf.INVENTORY),
        )
    ]


CORE_IMAGES = [
    *_NODES,
    *_MASTERS,
    *_ETCD,
    *_hosted("haproxy-router", "router"),
    *_hosted("docker-registry", "registry"),
]
