"""The table of what is particular to a product that runs on OpenShift. No check names a product itself."""

from typing import NamedTuple, Tuple

from .fields import text_at


class BudgetOwner(NamedTuple):
    """Its PodDisruptionBudget allows no disruption by design, and its operator moves the pod off a cordoned node."""

    kind: str
    groups: Tuple[str, ...]  # its API groups, if other products have a kind of the same name
    most_pods: int  # a budget with more is an ordinary one
    what_happens: str
    fix: str


BUDGET_OWNERS = (
    BudgetOwner(
        kind="VirtualMachineInstance",
        groups=(),
        most_pods=2,  # during a migration
        what_happens="It belongs to a virtual machine, so a drain waits for that to migrate.",
        fix="Make sure that the virtual machine is LiveMigratable, or stop it for the update.",
    ),
    # cloudnative-pg, pkg/specs/poddisruptionbudget.go. OpenShift Data Foundation has the second group from 4.19.
    BudgetOwner(
        kind="Cluster",
        groups=("postgresql.cnpg.io", "postgresql.cnpg.noobaa.io"),
        most_pods=1,
        what_happens="It belongs to a CloudNativePG primary, so a drain waits for a switchover to a replica.",
        fix="Make sure that the database has a healthy replica, since a single instance stalls the drain.",
    ),
)


# By the package that sets their channels after its own update, the packages in its namespace that follow it.
PARTS = {
    "odf-operator": (  # red-hat-storage/odf-operator, controllers/subscriptions.go
        "cephcsi-operator",
        "mcg-operator",
        "ocs-client-operator",
        "ocs-operator",
        "ocs-tls-profiles",
        "odf-csi-addons-operator",
        "odf-dependencies",
        "odf-external-snapshotter-operator",
        "odf-prometheus-operator",
        "recipe",
        "rook-ceph-operator",
    ),
}

# By package, one that it subscribes to by itself, and its first minor version to do so. Its bundles do not declare it.
UNDECLARED_DEPENDENCIES = {"odf-operator": ("odf-dependencies", (4, 18))}

# By a label of a Subscription, words for what would undo a change to it.
MANAGING_LABELS = {
    # stolostron/multiclusterhub-operator puts this on multicluster-engine.
    "multiclusterhubs.operator.open-cluster-management.io/managed-by": "Advanced Cluster Management",
    "operatorpolicy.policy.open-cluster-management.io/managed": "the OperatorPolicy on the hub cluster",
}


class Precaution(NamedTuple):
    """A setting of a product that must be emptied for a Control Plane Only update, and restored after it."""

    product: str
    packages: Tuple[str, ...]
    resource: str  # the object that has the setting, in the operator's namespace
    field: str
    otherwise: str  # what would happen


PRECAUTIONS = (
    # openshift-docs, modules/virt-preventing-workload-updates-during-control-plane-only-update.adoc
    Precaution(
        product="OpenShift Virtualization",
        packages=("kubevirt-hyperconverged", "community-kubevirt-hyperconverged"),
        resource="hyperconvergeds.v1beta1.hco.kubevirt.io/kubevirt-hyperconverged",
        field="spec.workloadUpdateStrategy.workloadUpdateMethods",
        otherwise="migrates or evicts virtual machines while the pools are paused",
    ),
)


def is_in_git(document: object) -> bool:
    """Whether Argo CD manages it. Its annotation names the object, and so counts for nothing on a copy."""
    tracked = text_at(document, "metadata", "annotations", "argocd.argoproj.io/tracking-id")
    return tracked.endswith("/" + text_at(document, "metadata", "name"))
