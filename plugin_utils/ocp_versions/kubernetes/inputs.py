"""The table of what the checks read. It drives the gathering, and the manual's RBAC role and list of objects."""

from typing import NamedTuple, Tuple

from . import kinds
from .fields import Object, mapping_at, text_at
from .kinds import Kind

MACHINE_API = "openshift-machine-api"  # the only namespace whose MachineHealthChecks the Machine API acts on


class Input(NamedTuple):
    """All objects of a kind, or a part of them."""

    kind: Kind
    namespace: str = ""  # empty for every namespace
    name: str = ""
    selector: str = ""  # a label that the objects have, or one that they lack if an exclamation mark is before it
    groups: Tuple[str, ...] = ()  # of CRDs: only those that define a kind in one of these API groups

    def __str__(self) -> str:
        if self.name:
            return f"the {self.kind.name} {self.namespace}/{self.name}"
        if self.groups:
            return f"the CRDs of {self.groups[0]}"
        if self.namespace:
            return f"{self.kind.resource} in {self.namespace} with the label {self.selector}"
        return self.kind.resource

    def includes(self, document: Object) -> bool:
        """What a selector with an exclamation mark leaves out of a request is kept if it was given all the same."""
        name, namespace = text_at(document, "metadata", "name"), text_at(document, "metadata", "namespace")
        needs_a_label = self.selector and not self.selector.startswith("!")
        return (
            self.namespace in ("", namespace)
            and self.name in ("", name)
            and (not needs_a_label or self.selector in mapping_at(document, "metadata", "labels"))
            and (not self.groups or name.partition(".")[2] in self.groups)
        )


CLUSTER_VERSION = Input(kinds.CLUSTER_VERSION)
CLUSTER_OPERATORS = Input(kinds.CLUSTER_OPERATOR)
NODES = Input(kinds.NODE)
POOLS = Input(kinds.POOL)
DIGEST_MIRROR_SETS = Input(kinds.DIGEST_MIRROR_SET)
TAG_MIRROR_SETS = Input(kinds.TAG_MIRROR_SET)
CONTENT_SOURCE_POLICIES = Input(kinds.CONTENT_SOURCE_POLICY)
NETWORK_OPERATOR = Input(kinds.NETWORK_OPERATOR)
NODE_CONFIG = Input(kinds.NODE_CONFIG)
FEATURE_GATE = Input(kinds.FEATURE_GATE)
INFRASTRUCTURE = Input(kinds.INFRASTRUCTURE)
CLOUD_CREDENTIAL = Input(kinds.CLOUD_CREDENTIAL)
MACHINE_CONFIGURATION = Input(kinds.MACHINE_CONFIGURATION)
IMAGE_POLICIES = Input(kinds.IMAGE_POLICY)
API_REQUEST_COUNTS = Input(kinds.API_REQUEST_COUNT)
CLUSTER_EXTENSIONS = Input(kinds.CLUSTER_EXTENSION)
# An operator's CSV has a copy in every namespace, and those are never fetched.
CSVS = Input(kinds.CSV, selector="!olm.copiedFrom")
SUBSCRIPTIONS = Input(kinds.SUBSCRIPTION)
CATALOG_SOURCES = Input(kinds.CATALOG_SOURCE)
DISRUPTION_BUDGETS = Input(kinds.DISRUPTION_BUDGET)
MACHINE_HEALTH_CHECKS = Input(kinds.MACHINE_HEALTH_CHECK)  # read for the steps, and by no check
ADMIN_GATES = Input(kinds.CONFIG_MAP, namespace="openshift-config-managed", name="admin-gates")
ADMIN_ACKS = Input(kinds.CONFIG_MAP, namespace="openshift-config", name="admin-acks")
SIGNATURES = Input(
    kinds.CONFIG_MAP, namespace="openshift-config-managed", selector="release.openshift.io/verification-signatures"
)
CLUSTER_MONITORING = Input(kinds.CONFIG_MAP, namespace="openshift-monitoring", name="cluster-monitoring-config")
USER_WORKLOAD_MONITORING = Input(
    kinds.CONFIG_MAP, namespace="openshift-user-workload-monitoring", name="user-workload-monitoring-config"
)
# CRDs are large, so only these are fetched.
GATEWAY_CRDS = Input(kinds.CRD, groups=("gateway.networking.k8s.io", "gateway.networking.x-k8s.io"))

# Every input above, in that order.
GATHERED = tuple(value for value in list(globals().values()) if isinstance(value, Input))
# A Route may hold a private key, so preflight4.yml never fetches one.
ROUTES = Input(kinds.ROUTE)
