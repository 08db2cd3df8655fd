"""The images of 3.11's cluster monitoring. The operator has the tags of Origin's images built in."""

from .records import BesideComponents, Component, Default, ImageRecord, Named, Overrides, PulledBy, on_by_default, only

_OPERATOR = "openshift_cluster_monitoring_operator_"
_HAS_MONITORING = (on_by_default(_OPERATOR + "install"),)
_COREOS = "quay.io/coreos/"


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
        overrides=Overrides(whole=(_OPERATOR + "image",)),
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
