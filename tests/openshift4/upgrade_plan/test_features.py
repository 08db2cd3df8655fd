"""The features check."""

import pytest

from devtools import clusters
from devtools.clusters import booting, condition, make, node
from ocp_versions.kubernetes import kinds

from .plans import finding_about, found, gaps

RHEL = {"node.openshift.io/os_id": "rhel"}


def of_features(plan, blocks=True):
    return [(hop, subject) for check, hop, subject in found(plan, blocks) if check == "features"]


@pytest.mark.parametrize(
    ("change", "hop", "subject"),
    [
        (make(kinds.NETWORK_OPERATOR, spec={"defaultNetwork": {"type": "OpenShiftSDN"}}), "4.17.55", "openshift-sdn"),
        (
            make(kinds.NETWORK_OPERATOR, spec={"migration": {"networkType": "OVNKubernetes"}}),
            "4.17.55",
            "openshift-sdn",
        ),
        (make(kinds.NODE_CONFIG, spec={"cgroupMode": "v1"}), "4.19.9", "cgroup-v1"),
        (node("a", 28, labels=RHEL), "4.19.9", "rhel-workers"),
        (make(kinds.IMAGE_POLICY, "openshift"), "4.21.9", "clusterimagepolicy-openshift"),
        (make(kinds.FEATURE_GATE, spec={"featureSet": "TechPreviewNoUpgrade"}), "4.16.20", "feature-set"),
        (make(kinds.FEATURE_GATE, spec={"featureSet": "OKD"}), None, None),
        (booting(ocpVersion="4.12.9"), "5.0.2", "boot-image"),
        (booting(rhcosVersion="412.86.202301061548-0"), "5.0.2", "boot-image"),
        (booting(rhcosVersion="9.6.20250523-0"), None, None),
        (booting(rhcosVersion="413.92.202305021736-0"), None, None),
    ],
)
def test_features(plan, change, hop, subject):
    of_features = [each for each in found(plan("4.15.9", "5.0", change)) if each[0] == "features"]
    assert of_features == ([("features", hop, subject)] if hop else [])


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (make(kinds.NETWORK_OPERATOR, spec={"defaultNetwork": {"type": "Kuryr"}}), ("4.15.9", "kuryr")),
        (make(kinds.INFRASTRUCTURE, status={"platformStatus": {"type": "oVirt"}}), ("4.14.9", "ovirt")),
        (make(kinds.INFRASTRUCTURE, status={"platformStatus": {"type": "AlibabaCloud"}}), ("4.14.9", "alibaba")),
    ],
)
def test_networks_and_platforms_that_end(plan, change, expected):
    assert of_features(plan("4.12.9", "4.17", change)) == [expected]


def test_the_clusters_own_network_settings_serve_in_place_of_the_operators(plan):
    for network, expected in (("Kuryr", ("4.15.9", "kuryr")), ("OpenShiftSDN", ("4.17.55", "openshift-sdn"))):
        changes = (make(kinds.NETWORK_OPERATOR), make(kinds.NETWORK_CONFIG, status={"networkType": network}))
        assert of_features(plan("4.14.9", "4.17", *changes)) == [expected]


@pytest.mark.parametrize(
    ("current", "mode", "is_stopped"),
    [("4.12.9", None, True), ("4.13.9", None, True), ("4.12.9", "v2", False), ("4.14.9", None, False)],
)
def test_4_13_writes_cgroup_v1_where_no_mode_is_set(plan, current, mode, is_stopped):
    result = plan(current, "4.19", make(kinds.NODE_CONFIG, spec={"cgroupMode": mode}))
    assert of_features(result) == ([("4.19.9", "cgroup-v1")] if is_stopped else [])


@pytest.mark.parametrize(
    ("plural", "version", "channel", "blocks"),
    [
        ("gateways", "v1.2.1", "standard", None),
        ("gateways", "v1.2.1", "experimental", True),
        ("gateways", "v1.0.0", "standard", True),
        ("gateways", "v1.3.0", "standard", True),
        ("tcproutes", "", "", True),
        ("gateways", "v1.2.0", "standard", False),
        ("gateways", "", "", False),
    ],
)
def test_gateway_api_crds(plan, plural, version, channel, blocks):
    group = "gateway.networking.k8s.io"
    annotations = {f"{group}/bundle-version": version, f"{group}/channel": channel}
    result = plan("4.17.55", "4.19", make(kinds.CRD, f"{plural}.{group}", {"annotations": annotations}))
    expected = [] if blocks is None else [("4.19.9", blocks)]
    assert [(each["hop"], each["blocks"]) for each in result["findings"]] == expected


def monitoring(text):
    return make(kinds.CONFIG_MAP, "openshift-monitoring/cluster-monitoring-config", data={"config.yaml": text})


def user_workload(text):
    name = "openshift-user-workload-monitoring/user-workload-monitoring-config"
    return make(kinds.CONFIG_MAP, name, data={"config.yaml": text})


ENABLED = monitoring("enableUserWorkload: true")
V1 = "{additionalAlertmanagerConfigs: [{apiVersion: v1}]}"


@pytest.mark.parametrize(
    ("changes", "hop", "subject"),
    [
        ([monitoring("")], None, None),
        ([monitoring("prometheusK8s: {retention: 7d, externalLabels: {region: east}}")], None, None),
        ([monitoring("grafana: {enabled: false}")], "4.18.50", "unknown-fields"),
        ([monitoring("prometheusK8s: {retension: 7d}")], "4.18.50", "unknown-fields"),
        ([monitoring("prometheusk8s: {retention: 7d}")], "4.19.9", "field-case"),
        ([monitoring("prometheusK8s: {Retention: 7d}")], "4.19.9", "field-case"),
        ([monitoring(f"prometheusK8s: {V1}")], "4.19.9", "alertmanager-v1"),
        ([monitoring(f"prometheusK8s: {V1.replace('v1', 'v2')}")], None, None),
        ([monitoring("prometheusK8s: {externalLabels: {prometheus_replica: a}}")], "4.20.9", "external-labels"),
        ([monitoring("k8sPrometheusAdapter: {}")], "5.0.2", "prometheus-adapter"),
        ([ENABLED, user_workload(f"thanosRuler: {V1}")], "4.19.9", "alertmanager-v1"),
        ([ENABLED, user_workload("prometheus: {externalLabels: {cluster: a}}")], "4.20.9", "external-labels"),
        ([user_workload("prometheus: {externalLabels: {cluster: a}}")], None, None),  # it is not enabled
    ],
)
def test_the_monitoring_configuration(plan, changes, hop, subject):
    assert of_features(plan("4.16.20", "5.0", *changes)) == ([(hop, f"monitoring-{subject}")] if hop else [])


def test_a_field_that_4_18_adds_is_not_unknown_there(plan):
    assert plan("4.18.50", "4.19", monitoring("userWorkload: {rulesWithoutLabelEnforcementAllowed: true}"))["ok"]


def test_a_monitoring_finding_names_the_setting_but_not_its_value(plan):
    result = plan("4.17.55", "4.18", monitoring("telemeterClient: {tokn: hunter2}"))
    message = finding_about(result, "monitoring-unknown-fields")["message"]
    assert "telemeterClient.tokn in the ConfigMap openshift-monitoring/cluster-monitoring-config" in message
    assert "hunter2" not in str(result)


def test_a_monitoring_configuration_that_is_no_yaml_is_not_checked(plan):
    result = plan("4.17.55", "4.18", monitoring("a: [hunter2"))
    assert (gaps(result), "hunter2" in str(result)) == ({"features"}, False)


def test_the_monitoring_operators_own_complaint_is_not_repeated(plan):
    status = {"conditions": [condition("Available", True), condition("Upgradeable", False, "InvalidConfiguration")]}
    result = plan(
        "4.17.55", "4.18", monitoring("grafana: {}"), make(kinds.CLUSTER_OPERATOR, "monitoring", status=status)
    )
    assert found(result) == [("features", "4.18.50", "monitoring-unknown-fields")]


def test_a_default_catalog_that_is_dropped_warns(plan):
    installed = clusters.subscribed("apps/op", "1.0.0", "stable", source="redhat-marketplace")
    assert of_features(plan("4.21.9", "4.22", *installed), blocks=False) == [("4.22.9", "redhat-marketplace")]
