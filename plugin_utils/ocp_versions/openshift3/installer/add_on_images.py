"""The images of the service catalog and its brokers, cluster monitoring, logging and metrics.

The brokers are on by default from 3.7, and upgraded from 3.9. The monitoring operator has the tags of Origin's images
built in. From 3.10 the images of logging follow oreg_url, and in 3.11 their enterprise names gain an ose-. Builder
images, GlusterFS and other add-ons that are off by default are left out."""

from typing import Dict, List, Tuple

from ...versions.releases import Numbers
from .image_records import (
    RED_HAT,
    BesideComponents,
    Component,
    Default,
    ImageRecord,
    Named,
    Overrides,
    PulledBy,
    Releases,
    Switch,
    Tag,
    TagOf,
    image_of_both,
    off_by_default,
    on_by_default,
    only,
    replaced_by,
)

_ORIGIN, _ENTERPRISE = "docker.io/openshift/origin-", RED_HAT + "openshift3/ose-"
_CATALOG = "openshift_enable_service_catalog"
_HAS_ANSIBLE_BROKER = on_by_default("ansible_service_broker_install")
_HAS_TEMPLATE_BROKER = on_by_default("template_service_broker_install")

_OPERATOR = "openshift_cluster_monitoring_operator_"
_HAS_MONITORING = (on_by_default(_OPERATOR + "install"),)
_COREOS = "quay.io/coreos/"

_HAS_LOGGING = off_by_default("openshift_logging_install_logging", "openshift_hosted_logging_deploy")
_HAS_EVENT_ROUTER = off_by_default("openshift_logging_install_eventrouter")

_ORIGIN_LOGGING_TAGS = {(3, 5): "latest", (3, 6): "latest", (3, 7): "latest", (3, 9): "v3.9"}
ENTERPRISE_TAGS: Dict[Numbers, Tag] = {(3, 5): "3.5.0", (3, 6): "v3.6", (3, 7): "v3.7", (3, 9): TagOf.INVENTORY}

_HAS_METRICS = off_by_default("openshift_metrics_install_metrics", "openshift_hosted_metrics_deploy")
_HAS_AGENT = off_by_default("openshift_metrics_install_hawkular_agent")

_ORIGIN_TAGS: Dict[Numbers, Tag] = {(3, 5): "latest", (3, 6): "latest", (3, 7): "latest", (3, 9): TagOf.INVENTORY}
_METRICS_PARTS = Overrides(
    prefix=("openshift_metrics_image_prefix", "openshift_hosted_metrics_deployer_prefix"),
    tag=("openshift_metrics_image_version", "openshift_hosted_metrics_deployer_version"),
)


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
    image_of_both(
        Releases(first=(3, 10)),
        PulledBy.INSTALL_AND_UPGRADE,
        Component("service-catalog"),
        replaced_by("openshift_service_catalog_image"),
        on_by_default(_CATALOG),
    ),
    image_of_both(
        Releases(first=(3, 10)),
        PulledBy.INSTALL_AND_UPGRADE,
        Component("template-service-broker"),
        replaced_by("template_service_broker_image"),
        on_by_default(_CATALOG),
        _HAS_TEMPLATE_BROKER,
    ),
    ImageRecord(
        Releases(first=(3, 10)),
        PulledBy.INSTALL_AND_UPGRADE,
        origin=Named("docker.io/ansibleplaybookbundle/origin-", "ansible-service-broker"),
        origin_with_oreg_url=Component("ansible-service-broker"),
        enterprise=Component("ansible-service-broker"),
        overrides=replaced_by("ansible_service_broker_image"),
        switches=(on_by_default(_CATALOG), _HAS_ANSIBLE_BROKER),
    ),
]


def _operand(end_of_variable: str, origin: Named, enterprise: Default) -> ImageRecord:
    return ImageRecord(
        only((3, 11)),
        PulledBy.INSTALL_AND_UPGRADE,
        origin,
        enterprise,
        Overrides(repository=(_OPERATOR + end_of_variable,)),
        _HAS_MONITORING,
        ignores_tag_in_format=True,
    )


MONITORING_IMAGES = [
    ImageRecord(
        only((3, 11)),
        PulledBy.INSTALL_AND_UPGRADE,
        origin=Named("quay.io/openshift/origin-", "cluster-monitoring-operator", "v3.11"),
        enterprise=Component("cluster-monitoring-operator"),
        overrides=replaced_by(_OPERATOR + "image"),
        switches=_HAS_MONITORING,
    ),
    _operand(
        "prometheus_operator_repo", Named(_COREOS, "prometheus-operator", "v0.23.2"), Component("prometheus-operator")
    ),
    _operand(
        "prometheus_reloader_repo",
        Named(_COREOS, "prometheus-config-reloader", "v0.23.2"),
        Component("prometheus-config-reloader"),
    ),
    _operand("configmap_reloader_repo", Named(_COREOS, "configmap-reload", "v0.0.1"), Component("configmap-reloader")),
    _operand(
        "kube_state_metrics_image", Named(_COREOS, "kube-state-metrics", "v1.3.1"), Component("kube-state-metrics")
    ),
    _operand("kube_rbac_proxy_image", Named(_COREOS, "kube-rbac-proxy", "v0.3.1"), Component("kube-rbac-proxy")),
    _operand("prometheus_repo", Named("openshift/", "prometheus", "v2.3.2"), BesideComponents("prometheus")),
    _operand(
        "alertmanager_repo",
        Named("openshift/", "prometheus-alertmanager", "v0.15.2"),
        BesideComponents("prometheus-alertmanager"),
    ),
    _operand(
        "node_exporter_repo",
        Named("openshift/", "prometheus-node-exporter", "v0.16.0"),
        BesideComponents("prometheus-node-exporter"),
    ),
    _operand("grafana_image", Named("grafana/", "grafana", "5.2.1"), BesideComponents("grafana")),
    _operand("proxy_image", Named("openshift/", "oauth-proxy", "v1.1.0"), BesideComponents("oauth-proxy")),
]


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
    overrides = replaced_by(f"openshift_logging_{part}_image")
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


def _metrics_image(name: str, variable: str, first: Numbers, *own_switches: Switch) -> List[ImageRecord]:
    """One image in each release from `first` on. From 3.10 `variable` replaces it."""
    switches, pulled_by, whole = (
        (_HAS_METRICS, *own_switches),
        PulledBy.INSTALL_AND_UPGRADE,
        replaced_by(variable),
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
    in_3_11 = image_of_both(only((3, 11)), pulled_by, Component(name), whole, *switches)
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
    image_of_both(
        only((3, 11)),
        PulledBy.INSTALL_AND_UPGRADE,
        Component("metrics-server"),
        replaced_by("openshift_metrics_server_image"),
        off_by_default("openshift_metrics_server_install", "openshift_metrics_install_metrics"),
    ),
]
