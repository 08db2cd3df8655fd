"""The images of the service catalog and its brokers. They are on by default from 3.7, and upgraded from 3.9."""

from typing import Tuple

from ....versions.releases import Numbers
from .records import (
    RED_HAT,
    Component,
    ImageRecord,
    Named,
    Overrides,
    PulledBy,
    Releases,
    Switch,
    Tag,
    TagOf,
    on_by_default,
    only,
)

_ORIGIN, _ENTERPRISE = "docker.io/openshift/origin-", RED_HAT + "openshift3/ose-"
_CATALOG = "openshift_enable_service_catalog"
_HAS_ANSIBLE_BROKER = on_by_default("ansible_service_broker_install")
_HAS_TEMPLATE_BROKER = on_by_default("template_service_broker_install")


def _early_broker(
    release: Numbers, origin: Named, enterprise: Named, overrides: Overrides, switches: Tuple[Switch, ...] = ()
) -> ImageRecord:
    pulled_by = PulledBy.INSTALL_AND_UPGRADE if release == (3, 9) else PulledBy.INSTALL
    has_catalog = Switch((_CATALOG,), default=release >= (3, 7))
    return ImageRecord(only(release), pulled_by, origin, enterprise, overrides, (has_catalog, *switches))


def _catalog(release: Numbers, origin_tag: Tag, enterprise_tag: Tag) -> ImageRecord:
    return _early_broker(
        release,
        Named(_ORIGIN, "service-catalog", origin_tag),
        Named(_ENTERPRISE, "service-catalog", enterprise_tag),
        Overrides(prefix=("openshift_service_catalog_image_prefix",), tag=("openshift_service_catalog_image_version",)),
    )


def _ansible_broker(release: Numbers, origin_prefix: str, origin_tag: Tag, enterprise_tag: Tag) -> ImageRecord:
    return _early_broker(
        release,
        Named(origin_prefix, "ansible-service-broker", origin_tag),
        Named(_ENTERPRISE, "ansible-service-broker", enterprise_tag),
        Overrides(prefix=("ansible_service_broker_image_prefix",), tag=("ansible_service_broker_image_tag",)),
        (_HAS_ANSIBLE_BROKER,),
    )


def _ansible_brokers_etcd(release: Numbers, enterprise_prefix: str) -> ImageRecord:
    return _early_broker(
        release,
        Named("quay.io/coreos/", "etcd", "latest"),
        Named(enterprise_prefix, "etcd", "latest"),
        Overrides(prefix=("ansible_service_broker_etcd_image_prefix",), tag=("ansible_service_broker_etcd_image_tag",)),
        (_HAS_ANSIBLE_BROKER,),
    )


def _template_broker(release: Numbers, origin: Named, enterprise: Named) -> ImageRecord:
    overrides = Overrides(
        prefix=("template_service_broker_prefix",),
        basename=("template_service_broker_image_name",),
        tag=("template_service_broker_version",),
    )
    return _early_broker(release, origin, enterprise, overrides, (_HAS_TEMPLATE_BROKER,))


BROKER_IMAGES = [
    _catalog((3, 6), origin_tag="latest", enterprise_tag="v3.6"),
    _catalog((3, 7), origin_tag="v3.7.2", enterprise_tag="v3.7"),
    _catalog((3, 9), origin_tag=TagOf.INVENTORY, enterprise_tag=TagOf.INVENTORY),
    _ansible_broker((3, 6), "ansibleplaybookbundle/", origin_tag="latest", enterprise_tag="v3.6"),
    _ansible_broker((3, 7), "ansibleplaybookbundle/origin-", origin_tag="v3.7", enterprise_tag="v3.7"),
    _ansible_broker((3, 9), "ansibleplaybookbundle/origin-", origin_tag="v3.9", enterprise_tag=TagOf.INVENTORY),
    _ansible_brokers_etcd((3, 6), "rhel7/"),
    _ansible_brokers_etcd((3, 7), RED_HAT + "rhel7/"),
    _ansible_brokers_etcd((3, 9), RED_HAT + "rhel7/"),
    _template_broker(
        (3, 7), Named("docker.io/openshift/", "origin", "latest"), Named(RED_HAT + "openshift3/", "ose", "v3.7")
    ),
    _template_broker((3, 9), Named(_ORIGIN, "template-service-broker"), Named(_ENTERPRISE, "template-service-broker")),
    ImageRecord(
        Releases(first=(3, 10)),
        PulledBy.INSTALL_AND_UPGRADE,
        origin=Component("service-catalog"),
        enterprise=Component("service-catalog"),
        overrides=Overrides(whole=("openshift_service_catalog_image",)),
        switches=(on_by_default(_CATALOG),),
    ),
    ImageRecord(
        Releases(first=(3, 10)),
        PulledBy.INSTALL_AND_UPGRADE,
        origin=Component("template-service-broker"),
        enterprise=Component("template-service-broker"),
        overrides=Overrides(whole=("template_service_broker_image",)),
        switches=(on_by_default(_CATALOG), _HAS_TEMPLATE_BROKER),
    ),
    ImageRecord(
        Releases(first=(3, 10)),
        PulledBy.INSTALL_AND_UPGRADE,
        origin=Named("docker.io/ansibleplaybookbundle/origin-", "ansible-service-broker"),
        origin_with_oreg_url=Component("ansible-service-broker"),
        enterprise=Component("ansible-service-broker"),
        overrides=Overrides(whole=("ansible_service_broker_image",)),
        switches=(on_by_default(_CATALOG), _HAS_ANSIBLE_BROKER),
    ),
]
