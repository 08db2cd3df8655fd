"""The kinds of object that the pack reads, and the names that `oc get` knows them by."""

from typing import NamedTuple, Optional, Tuple


class Kind(NamedTuple):
    """`Node` and `Network` each name two kinds, so the API group is part of a kind."""

    name: str
    group: str
    plural: str
    short_names: Tuple[str, ...] = ()
    is_namespaced: bool = False

    @property
    def resource(self) -> str:
        """The one spelling that `oc get` cannot take for another kind."""
        return f"{self.plural}.{self.group}" if self.group else self.plural


_CONFIG, _OPERATOR = "config.openshift.io", "operator.openshift.io"

CLUSTER_VERSION = Kind("ClusterVersion", group=_CONFIG, plural="clusterversions")
CLUSTER_OPERATOR = Kind("ClusterOperator", group=_CONFIG, plural="clusteroperators", short_names=("co",))
DIGEST_MIRROR_SET = Kind("ImageDigestMirrorSet", group=_CONFIG, plural="imagedigestmirrorsets", short_names=("idms",))
TAG_MIRROR_SET = Kind("ImageTagMirrorSet", group=_CONFIG, plural="imagetagmirrorsets", short_names=("itms",))
CONTENT_SOURCE_POLICY = Kind(
    "ImageContentSourcePolicy", group=_OPERATOR, plural="imagecontentsourcepolicies", short_names=("icsp",)
)
NODE = Kind("Node", group="", plural="nodes", short_names=("no",))
NODE_CONFIG = Kind("Node", group=_CONFIG, plural="nodes")
POOL = Kind(
    "MachineConfigPool", group="machineconfiguration.openshift.io", plural="machineconfigpools", short_names=("mcp",)
)
MACHINE_CONFIGURATION = Kind("MachineConfiguration", group=_OPERATOR, plural="machineconfigurations")
NETWORK_CONFIG = Kind("Network", group=_CONFIG, plural="networks")
NETWORK_OPERATOR = Kind("Network", group=_OPERATOR, plural="networks")
FEATURE_GATE = Kind("FeatureGate", group=_CONFIG, plural="featuregates")
INFRASTRUCTURE = Kind("Infrastructure", group=_CONFIG, plural="infrastructures")
CLOUD_CREDENTIAL = Kind("CloudCredential", group=_OPERATOR, plural="cloudcredentials")
IMAGE_POLICY = Kind("ClusterImagePolicy", group=_CONFIG, plural="clusterimagepolicies")
API_REQUEST_COUNT = Kind("APIRequestCount", group="apiserver.openshift.io", plural="apirequestcounts")
CLUSTER_EXTENSION = Kind("ClusterExtension", group="olm.operatorframework.io", plural="clusterextensions")
CRD = Kind(
    "CustomResourceDefinition",
    group="apiextensions.k8s.io",
    plural="customresourcedefinitions",
    short_names=("crd", "crds"),
)
CSV = Kind(
    "ClusterServiceVersion",
    group="operators.coreos.com",
    plural="clusterserviceversions",
    short_names=("csv", "csvs"),
    is_namespaced=True,
)
SUBSCRIPTION = Kind(
    "Subscription",
    group="operators.coreos.com",
    plural="subscriptions",
    short_names=("sub", "subs"),
    is_namespaced=True,
)
CATALOG_SOURCE = Kind(
    "CatalogSource", group="operators.coreos.com", plural="catalogsources", short_names=("catsrc",), is_namespaced=True
)
DISRUPTION_BUDGET = Kind(
    "PodDisruptionBudget", group="policy", plural="poddisruptionbudgets", short_names=("pdb",), is_namespaced=True
)
MACHINE_HEALTH_CHECK = Kind(
    "MachineHealthCheck",
    group="machine.openshift.io",
    plural="machinehealthchecks",
    short_names=("mhc", "mhcs"),
    is_namespaced=True,
)
CONFIG_MAP = Kind("ConfigMap", group="", plural="configmaps", short_names=("cm",), is_namespaced=True)
ROUTE = Kind("Route", group="route.openshift.io", plural="routes", short_names=(), is_namespaced=True)

# Every kind above, in that order. Where two share a name, the one that `oc get` prefers must come first.
KINDS = tuple(value for value in list(globals().values()) if isinstance(value, Kind))
# Other projects define kinds of these names too, in API groups of their own.
_COMMON_NAMES = (
    CLUSTER_VERSION,
    NODE,
    NETWORK_CONFIG,
    FEATURE_GATE,
    INFRASTRUCTURE,
    IMAGE_POLICY,
    SUBSCRIPTION,
    MACHINE_HEALTH_CHECK,
    ROUTE,
)
_BY_LOWER_CASE_NAME = {kind.name.lower(): kind for kind in reversed(KINDS)}


def mistaken_kind(name: object, api_version: object) -> Optional[Kind]:
    """The kind that was meant, of an object for which `kind_of_object` has none."""
    group = str(api_version or "").rpartition("/")[0]
    meant = _BY_LOWER_CASE_NAME.get(str(name).lower())
    is_another_projects = meant in _COMMON_NAMES and group not in (kind.group for kind in KINDS)
    return None if is_another_projects else meant


def kind_of_object(name: object, api_version: object) -> Optional[Kind]:
    """None for a kind that the pack does not read. With no apiVersion, the name alone decides."""
    group = str(api_version).rpartition("/")[0] if api_version else None
    return next((kind for kind in KINDS if kind.name == name and group in (None, kind.group)), None)


def kind_of_resource(resource: str) -> Optional[Kind]:
    """The kind that `oc get RESOURCE` lists. The resource may be followed by a version and a group."""
    name, _, rest = resource.lower().partition(".")
    for kind in KINDS:
        is_in_group = not rest or (bool(kind.group) and ("." + rest).endswith("." + kind.group))
        if name in (kind.name.lower(), kind.plural, *kind.short_names) and is_in_group:
            return kind
    return None
