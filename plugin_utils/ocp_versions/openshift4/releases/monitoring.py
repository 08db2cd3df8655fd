"""Settings in the two monitoring ConfigMaps that a later release rejects.

The source is cluster-monitoring-operator, pkg/manifests/config.go and types.go. Each finder names settings and never
their values, since the configuration may hold a token.
"""

from typing import Dict, Iterator, List, Tuple

from ...errors import OcpError
from ...kubernetes import inputs
from ...kubernetes.cluster import Cluster, NotSeen
from ...kubernetes.fields import Object, list_at, mapping_at, text_at, value_at
from ...kubernetes.inputs import Input
from ...kubernetes.text import documents_in

_PLATFORM, _USER_WORKLOAD = inputs.CLUSTER_MONITORING, inputs.USER_WORKLOAD_MONITORING

_RESERVED_LABELS = ("cluster", "prometheus", "prometheus_replica")
_PROMETHEUS = {_PLATFORM: "prometheusK8s", _USER_WORKLOAD: "prometheus"}

_POD = "nodeSelector resources tolerations topologySpreadConstraints"
_SERVER = f"{_POD} logLevel volumeClaimTemplate"
_STORE = f"{_SERVER} additionalAlertmanagerConfigs externalLabels queryLogFile remoteWrite retention retentionSize"
# The components that 4.17 knows, each with its fields. What is nested deeper is left to the cluster's own condition.
_FIELDS_OF_4_17 = {
    _PLATFORM: {
        "alertmanagerMain": f"{_SERVER} enabled enableUserAlertmanagerConfig secrets",
        "enableUserWorkload": "",
        "http": "httpProxy httpsProxy noProxy",
        "k8sPrometheusAdapter": f"{_POD} audit dedicatedServiceMonitors",
        "kubeStateMetrics": _POD,
        "metricsServer": f"{_POD} audit",
        "monitoringPlugin": _POD,
        "nodeExporter": "collectors ignoredNetworkDevices maxProcs resources",
        "openshiftStateMetrics": _POD,
        "prometheusK8s": f"{_STORE} collectionProfile enforcedBodySizeLimit",
        "prometheusOperator": f"{_POD} logLevel",
        "prometheusOperatorAdmissionWebhook": "resources topologySpreadConstraints",
        "telemeterClient": f"{_POD} clusterID enabled telemeterServerURL token",
        "thanosQuerier": f"{_POD} enableCORS enableRequestLogging logLevel",
    },
    _USER_WORKLOAD: {
        "alertmanager": f"{_SERVER} enabled enableAlertmanagerConfig secrets",
        "prometheus": f"{_STORE} enforcedLabelLimit enforcedLabelNameLengthLimit enforcedLabelValueLengthLimit "
        "enforcedSampleLimit enforcedTargetLimit",
        "prometheusOperator": f"{_POD} logLevel",
        "thanosRuler": f"{_SERVER} additionalAlertmanagerConfigs retention",
    },
}


def unknown_fields(cluster: Cluster) -> Iterator[str]:
    """4.17 ignores the case of a field's name."""
    for source, config in _configs(cluster):
        known = _known_fields(source)
        for field in _fields_in(config, known):
            if field.lower() not in known:
                yield f"{field} in {source}"


def fields_in_the_wrong_case(cluster: Cluster) -> Iterator[str]:
    for source, config in _configs(cluster):
        known = _known_fields(source)
        for field in _fields_in(config, known):
            if known.get(field.lower(), field) != field:
                yield f"{field} in {source}"


def alertmanagers_with_api_v1(cluster: Cluster) -> Iterator[str]:
    for source, config in _configs(cluster):
        for component in (_PROMETHEUS[source], "thanosRuler"):
            alertmanagers = list_at(config, component, "additionalAlertmanagerConfigs")
            if any(text_at(alertmanager, "apiVersion") == "v1" for alertmanager in alertmanagers):
                yield f"{component}.additionalAlertmanagerConfigs in {source}"


def reserved_external_labels(cluster: Cluster) -> Iterator[str]:
    for source, config in _configs(cluster):
        for label in mapping_at(config, _PROMETHEUS[source], "externalLabels"):
            if label in _RESERVED_LABELS:
                yield f"{_PROMETHEUS[source]}.externalLabels.{label} in {source}"


def prometheus_adapter(cluster: Cluster) -> Iterator[str]:
    if _config(cluster, _PLATFORM).get("k8sPrometheusAdapter") is not None:
        yield f"k8sPrometheusAdapter in {_PLATFORM}"


def configuration_in(config_map: Object) -> str:
    """It is not masked as other text is, since that could break its YAML."""
    return str(value_at(config_map, "data", "config.yaml") or "")


def _configs(cluster: Cluster) -> Iterator[Tuple[Input, Object]]:
    """The operator reads the second ConfigMap only if the first enables it."""
    platform = _config(cluster, _PLATFORM)
    yield _PLATFORM, platform
    if platform.get("enableUserWorkload") is True:
        yield _USER_WORKLOAD, _config(cluster, _USER_WORKLOAD)


def _config(cluster: Cluster, source: Input) -> Object:
    """It is empty if the cluster has no such ConfigMap."""
    found = cluster.read(source)
    text = configuration_in(found[-1]) if found else ""
    try:
        documents = documents_in(text)
    except OcpError as error:
        raise NotSeen(f"config.yaml in {source} cannot be read. {error}") from None
    return mapping_at(documents[0]) if documents else {}


def _known_fields(source: Input) -> Dict[str, str]:
    """Each component and each `component.field`, by its name in lower case."""
    components = _FIELDS_OF_4_17[source]
    fields = [f"{component}.{field}" for component, names in components.items() for field in names.split()]
    return {field.lower(): field for field in (*components, *fields)}


def _fields_in(config: Object, known: Dict[str, str]) -> List[str]:
    """The fields of a component that is itself unknown or misspelled are left out."""
    components = [component for component in config if component in known.values()]
    fields = [f"{component}.{field}" for component in components for field in mapping_at(config, component)]
    return [*map(str, config), *fields]
