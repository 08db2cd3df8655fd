"""Nodes and pools, read as the machine config operator reads them."""

import pytest

from devtools.clusters import make, node, pool
from ocp_versions.kubernetes import kinds
from ocp_versions.kubernetes.nodes import read_node, read_pools, runs_rhel


@pytest.mark.parametrize(
    ("os_id", "kubernetes", "os_image", "is_rhel"),
    [
        ("rhel", 31, "Red Hat Enterprise Linux 8.10 (Ootpa)", True),
        ("rhel", 32, "Red Hat Enterprise Linux CoreOS 9.6.20250916-0 (Plow)", False),
        ("rhcos", 31, "Red Hat Enterprise Linux CoreOS 418.94.202501221327-0", False),
        ("centos", 32, "CentOS Stream CoreOS 9.0.20250510-0", False),
        ("rhel", 31, "", True),
        ("rhel", 32, "", False),
    ],
)
def test_coreos_is_not_rhel_whatever_its_label(os_id, kubernetes, os_image, is_rhel):
    assert runs_rhel(node("a", kubernetes, labels={"node.openshift.io/os_id": os_id}, osImage=os_image)) is is_rhel


def test_a_windows_node_joins_no_pool():
    pools = read_pools([pool("worker")])
    assert read_node(node("a", 30, labels={"kubernetes.io/os": "linux"}), pools).pool == pools[0]
    assert read_node(node("a", 30, labels={"kubernetes.io/os": "windows"}), pools).pool is None


@pytest.mark.parametrize(
    ("stated", "limit"),
    [(None, 1), (0, 1), (3, 3), (3.0, 3), ("10%", 1), ("39%", 1), ("40%", 2), ("100%", 5), ("many", 1)],
)
def test_max_unavailable_rounds_down_to_at_least_one(stated, limit):
    (read,) = read_pools([make(kinds.POOL, "worker", spec={"maxUnavailable": stated})])
    assert read.unavailable_limit(node_count=5) == limit


@pytest.mark.parametrize(
    ("states", "is_cordoned", "problems"),
    [
        ({}, False, ()),
        ({"Ready": "True", "DiskPressure": "False", "MemoryPressure": "True"}, False, ()),
        ({"Ready": "False"}, True, ("NotReady", "SchedulingDisabled")),
        ({"Ready": "Unknown", "DiskPressure": "Unknown"}, False, ("NotReady",)),
        ({"Ready": "True", "DiskPressure": "True"}, False, ("DiskPressure",)),
        ({"Ready": "True", "NetworkUnavailable": "Unknown"}, False, ("NetworkUnavailable",)),
    ],
)
def test_why_a_node_is_unavailable(states, is_cordoned, problems):
    conditions = [{"type": name, "status": status} for name, status in states.items()]
    document = make(kinds.NODE, "a", spec={"unschedulable": is_cordoned}, status={"conditions": conditions})
    assert read_node(document, []).problems == problems
