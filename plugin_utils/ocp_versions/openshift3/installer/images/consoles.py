"""The images of the registry console, the web console and the cluster console."""

from .records import (
    RED_HAT,
    BesideComponents,
    Component,
    ImageRecord,
    InPlaceOfOrigin,
    Named,
    Overrides,
    PulledBy,
    Releases,
    TagOf,
    on_by_default,
    only,
)

_HAS_REGISTRY_CONSOLE = (
    on_by_default("openshift_hosted_manage_registry"),
    on_by_default("openshift_hosted_manage_registry_console"),
)
COCKPIT_PARTS = Overrides(
    prefix=("openshift_cockpit_deployer_prefix",),
    basename=("openshift_cockpit_deployer_basename",),
    tag=("openshift_cockpit_deployer_version",),
)
_COCKPIT_IMAGE = Overrides(whole=("openshift_cockpit_deployer_image",))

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
    ImageRecord(
        Releases(first=(3, 10)),
        PulledBy.INSTALL_AND_UPGRADE,
        origin=Component("web-console"),
        enterprise=Component("web-console"),
        overrides=Overrides(whole=("openshift_web_console_image",), image_format=("oreg_url_master",)),
        switches=(on_by_default("openshift_web_console_install"),),
    ),
    ImageRecord(
        only((3, 11)),
        PulledBy.INSTALL_AND_UPGRADE,
        origin=Component("console"),
        enterprise=Component("console"),
        overrides=Overrides(whole=("openshift_console_image_name",)),
        switches=(on_by_default("openshift_console_install"),),
    ),
]

CONSOLE_IMAGES = [*_REGISTRY_CONSOLE_UP_TO_3_9, *REGISTRY_CONSOLE_FROM_3_10, *_WEB_CONSOLES]
