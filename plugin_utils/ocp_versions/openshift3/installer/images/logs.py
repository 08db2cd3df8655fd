"""The images of aggregated logging. From 3.10 they follow oreg_url, and in 3.11 the enterprise names gain an ose-."""

from typing import Dict, List, Tuple

from ....versions.releases import Numbers
from .records import (
    RED_HAT,
    BesideComponents,
    Component,
    Default,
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

_HAS_LOGGING = off_by_default("openshift_logging_install_logging", "openshift_hosted_logging_deploy")
_HAS_EVENT_ROUTER = off_by_default("openshift_logging_install_eventrouter")

_ORIGIN_LOGGING_TAGS = {(3, 5): "latest", (3, 6): "latest", (3, 7): "latest", (3, 9): "v3.9"}
ENTERPRISE_TAGS: Dict[Numbers, Tag] = {(3, 5): "3.5.0", (3, 6): "v3.6", (3, 7): "v3.7", (3, 9): TagOf.INVENTORY}


def _logging_up_to_3_9(
    name: str, part: str, first: Numbers = (3, 5), switches: Tuple[Switch, ...] = ()
) -> List[ImageRecord]:
    """`part` is what the variables call the image."""
    own, shared, old = (
        f"openshift_logging_{part}_image_",
        "openshift_logging_image_",
        "openshift_hosted_logging_deployer_",
    )
    return [
        ImageRecord(
            only(release),
            PulledBy.INSTALL_AND_UPGRADE,
            origin=Named("docker.io/openshift/origin-", name, origin_tag),
            enterprise=Named(RED_HAT + "openshift3/", name, ENTERPRISE_TAGS[release]),
            overrides=Overrides(
                prefix=(own + "prefix", shared + "prefix", old + "prefix"),
                tag=(own + "version", shared + "version", old + "version"),
            ),
            switches=(_HAS_LOGGING, *switches),
        )
        for release, origin_tag in _ORIGIN_LOGGING_TAGS.items()
        if release >= first
    ]


def _elasticsearch_proxy_up_to_3_9(release: Numbers) -> ImageRecord:
    return ImageRecord(
        only(release),
        PulledBy.INSTALL_AND_UPGRADE,
        origin=Named("docker.io/openshift/", "oauth-proxy", "v1.0.0"),
        enterprise=Named(RED_HAT + "openshift3/", "oauth-proxy", ENTERPRISE_TAGS[release]),
        overrides=Overrides(
            prefix=("openshift_logging_elasticsearch_proxy_image_prefix", "openshift_logging_image_prefix"),
            tag=("openshift_logging_elasticsearch_proxy_image_version", "openshift_logging_image_version"),
        ),
        switches=(_HAS_LOGGING,),
    )


def _logging_from_3_10(
    release: Numbers, part: str, origin: Default, enterprise: Default, *switches: Switch
) -> ImageRecord:
    overrides = Overrides(whole=(f"openshift_logging_{part}_image",))
    return ImageRecord(
        only(release), PulledBy.INSTALL_AND_UPGRADE, origin, enterprise, overrides, (_HAS_LOGGING, *switches)
    )


def _logging_in_3_10(name: str, part: str, *switches: Switch) -> ImageRecord:
    return _logging_from_3_10((3, 10), part, Component(name), BesideComponents(name), *switches)


def _logging_in_3_11(name: str, part: str, *switches: Switch) -> ImageRecord:
    return _logging_from_3_10((3, 11), part, Component(name), Component(name), *switches)


LOGGING_IMAGES = [
    *_logging_up_to_3_9("logging-elasticsearch", "elasticsearch"),
    *_logging_up_to_3_9("logging-kibana", "kibana"),
    *_logging_up_to_3_9("logging-curator", "curator"),
    *_logging_up_to_3_9("logging-fluentd", "fluentd"),
    *_logging_up_to_3_9("logging-auth-proxy", "kibana_proxy"),
    *_logging_up_to_3_9("logging-eventrouter", "eventrouter", first=(3, 7), switches=(_HAS_EVENT_ROUTER,)),
    _elasticsearch_proxy_up_to_3_9((3, 7)),
    _elasticsearch_proxy_up_to_3_9((3, 9)),
    _logging_in_3_10("logging-elasticsearch", "elasticsearch"),
    _logging_in_3_10("logging-kibana", "kibana"),
    _logging_in_3_10("logging-curator", "curator"),
    _logging_in_3_10("logging-fluentd", "fluentd"),
    _logging_in_3_10("logging-auth-proxy", "kibana_proxy"),
    _logging_in_3_10("logging-eventrouter", "eventrouter", _HAS_EVENT_ROUTER),
    _logging_from_3_10(
        (3, 10), "elasticsearch_proxy", BesideComponents("oauth-proxy", "v1.0.0"), BesideComponents("oauth-proxy")
    ),
    _logging_in_3_11("logging-elasticsearch5", "elasticsearch"),
    _logging_in_3_11("logging-kibana5", "kibana"),
    _logging_in_3_11("logging-curator5", "curator"),
    _logging_in_3_11("logging-fluentd", "fluentd"),
    _logging_in_3_11("logging-eventrouter", "eventrouter", _HAS_EVENT_ROUTER),
    # In 3.11 this is Kibana's proxy too.
    _logging_from_3_10(
        (3, 11), "elasticsearch_proxy", BesideComponents("oauth-proxy", "v1.1.0"), BesideComponents("oauth-proxy")
    ),
]
