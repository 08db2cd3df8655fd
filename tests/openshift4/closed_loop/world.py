"""Made-up clusters on 4.16, with operators of every kind of habit, and the catalogs and graph that lead to 4.18."""

import json
from typing import NamedTuple

from devtools import catalogs, clusters
from ocp_versions.kubernetes import kinds

from ..upgrade_plan.operators.made_up import INDEX, fill_mirror, mirror_releases, save, storage

VERSIONS = ("4.16.20", "4.16.30", "4.17.55", "4.18.50")
ACK = "ack-4.17-read-this"
MANAGERS = {"mcg-operator": "odf-operator"}
# Each needs the other's version, so OLM updates neither until both have the new channel.
PAIR = ("left", "right")
INSTALLED = {
    "storage/mcg-operator": ("4.16.9", "stable-4.16"),
    "storage/odf-operator": ("4.16.9", "stable-4.16", "4.17"),
    "pair/left": ("4.16.9", "stable-4.16", "4.17"),
    "pair/right": ("4.16.9", "stable-4.16", "4.17"),
    "network/link": ("16.0.0", "v16"),
    "apps/logs": ("1.0.0", "stable"),
}


class Habits(NamedTuple):
    is_disconnected: bool = False
    control_plane_only: bool = False
    has_one_node: bool = False
    has_own_catalog: bool = False  # which does not switch by itself
    manual_namespaces: tuple = ()
    has_anybodys_pauses: bool = False  # of the pool infra, and of a MachineHealthCheck
    needs_a_z_stream_hop: bool = False
    needs_an_ack: bool = False
    operators: tuple = tuple(INSTALLED)


def random_habits(random):
    def sometimes():
        return random.random() < 0.4

    has_one_node, namespaces = random.random() < 0.15, ("storage", "pair", "network", "apps")
    present = [each for each in namespaces if random.random() < 0.7]
    return Habits(
        is_disconnected=random.random() < 0.2,
        control_plane_only=not has_one_node and random.random() < 0.6,
        has_one_node=has_one_node,
        has_own_catalog=sometimes(),
        manual_namespaces=tuple(each for each in namespaces if sometimes()),
        has_anybodys_pauses=not has_one_node and sometimes(),
        needs_a_z_stream_hop=sometimes(),
        needs_an_ack=sometimes(),
        operators=tuple(name for name in INSTALLED if name.partition("/")[0] in present),
    )


def catalog_of(minor):
    """link has no limit, but each release lacks the channel before. logs has one channel, and no edge that skips."""
    link = {
        f"v{each}": [{"name": f"link.v{each}.0.0", "skipRange": f">={each - 1}.0.0 <{each}.0.0"}]
        for each in ((16, 17) if minor == 16 else (minor + 1,))
    }
    logs = catalogs.chain("logs", *(f"{each}.0.0" for each in range(1, 2 * minor - 29)))
    return [
        *(each for name in ("odf-operator", *PAIR) for each in storage(minor, name=name)),
        *(
            {**each, "properties": each["properties"][:1]} if "properties" in each else each
            for each in storage(minor, name="mcg-operator")
        ),
        *catalogs.package("link", link),
        *catalogs.package("logs", {"stable": logs[-4:]}),
    ]


def build(habits, folder, registry):
    """The cluster's objects, its graph, and the lookup's keywords."""
    versions = [each for each in VERSIONS if habits.needs_a_z_stream_hop or each != "4.16.30"]
    graph, mirrored = mirror_releases(registry.push, registry.host, versions)
    (folder / "graph.json").write_text(json.dumps(graph))
    keywords = {"graph": str(folder / "graph.json"), "control_plane_only": habits.control_plane_only}
    if habits.is_disconnected:
        for minor in (16, 17, 18):
            fill_mirror(registry.push, minor, catalog_of(minor))
        objects, keywords["catalogs"] = mirrored, True
    else:
        index = "registry.invalid/redhat-operator-index" if habits.has_own_catalog else INDEX
        objects, keywords["catalogs"] = (
            [clusters.catalog_source(f"{index}:v4.16")],
            save(folder / "catalogs", catalog_of),
        )
    for name in habits.operators:
        approval = "Manual" if name.partition("/")[0] in habits.manual_namespaces else "Automatic"
        subscription, csv = clusters.subscribed(name, *INSTALLED[name], installPlanApproval=approval)
        subscription["status"]["currentCSV"] = subscription["status"]["installedCSV"]
        objects += [subscription, {**csv, "status": {"phase": "Succeeded"}}]
    if habits.has_one_node:
        status = {"platformStatus": {"type": "None"}, "controlPlaneTopology": "SingleReplica"}
        objects.append(clusters.make(kinds.INFRASTRUCTURE, status=status))
    else:
        objects += [clusters.node("infra-0", 29, "infra"), clusters.health_check("workers")]
        objects += [clusters.pool("infra", paused=habits.has_anybodys_pauses), clusters.pool("empty")]
    if habits.has_anybodys_pauses:
        objects.append(clusters.health_check("own", annotations={"cluster.x-k8s.io/paused": ""}))
    release = {"version": versions[0], "image": graph["nodes"][0]["payload"]}
    status = {"desired": release, "history": [{"state": "Completed", **release}], "availableUpdates": None}
    version = clusters.make(kinds.CLUSTER_VERSION, "version", spec={"channel": "stable-4.16"}, status=status)
    status["conditions"] = [clusters.condition("RetrievedUpdates", not habits.is_disconnected, "RemoteFailed")]
    return clusters.healthy(versions[0], version, *objects, workers=0 if habits.has_one_node else 2), graph, keywords
