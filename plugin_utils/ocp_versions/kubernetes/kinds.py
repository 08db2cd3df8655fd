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

CLUSTER_VERSION = Kind("ClusterVersion", _CONFIG, "clusterversions")
CLUSTER_OPERATOR = Kind("ClusterOperator", _CONFIG, "clusteroperators", ("co",))
DIGEST_MIRROR_SET = Kind("ImageDigestMirrorSet", _CONFIG, "imagedigestmirrorsets", ("idms",))
TAG_MIRROR_SET = Kind("ImageTagMirrorSet", _CONFIG, "imagetagmirrorsets", ("itms",))
CONTENT_SOURCE_POLICY = Kind("ImageContentSourcePolicy", _OPERATOR, "imagecontentsourcepolicies", ("icsp",))
NODE = Kind("Node", "", "nodes", ("no",))
NODE_CONFIG = Kind("Node", _CONFIG, "nodes")
POOL = Kind("MachineConfigPool", "machineconfiguration.openshift.io", "machineconfigpools", ("mcp",))
MACHINE_CONFIGURATION = Kind("MachineConfiguration", _OPERATOR, "machineconfigurations")
NETWORK_CONFIG = Kind("Network", _CONFIG, "networks")
NETWORK_OPERATOR = Kind("Network", _OPERATOR, "networks")
FEATURE_GATE = Kind("FeatureGate", _CONFIG, "featuregates")
INFRASTRUCTURE = Kind("Infrastructure", _CONFIG, "infrastructures")
CLOUD_CREDENTIAL = Kind("CloudCredential", _OPERATOR, "cloudcredentials")
IMAGE_POLICY = Kind("ClusterImagePolicy", _CONFIG, "clusterimagepolicies")
API_REQUEST_COUNT = Kind("APIRequestCount", "apiserver.openshift.io", "apirequestcounts")
CLUSTER_EXTENSION = Kind("ClusterExtension", "olm.operatorframework.io", "clusterextensions")
CRD = Kind("CustomResourceDefinition", "apiextensions.k8s.io", "customresourcedefinitions", ("crd", "crds"))
CSV = Kind("ClusterServiceVersion", "operators.coreos.com", "clusterserviceversions", ("csv", "csvs"), True)
CONFIG_MAP = Kind("ConfigMap", "", "configmaps", ("cm",), True)
ROUTE = Kind("Route", "route.openshift.io", "routes", (), True)

# Where two kinds share a name, the one that `oc get` prefers comes first.
KINDS = (
    CLUSTER_VERSION,
    CLUSTER_OPERATOR,
    DIGEST_MIRROR_SET,
    TAG_MIRROR_SET,
    CONTENT_SOURCE_POLICY,
    NODE,
    NODE_CONFIG,
    POOL,
    MACHINE_CONFIGURATION,
    NETWORK_CONFIG,
    NETWORK_OPERATOR,
    FEATURE_GATE,
    INFRASTRUCTURE,
    CLOUD_CREDENTIAL,
    IMAGE_POLICY,
    API_REQUEST_COUNT,
    CLUSTER_EXTENSION,
    CRD,
    CSV,
    CONFIG_MAP,
    ROUTE,
)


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
