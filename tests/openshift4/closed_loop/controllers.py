"""A cluster's version operator, machine config pools and OLM, which react a little at a time.

They know nothing of the pack. Each asserts that it is not made to do harm.
"""

import re
from collections import Counter

from devtools import clusters
from devtools.clusters import condition
from ocp_versions.kubernetes import kinds

from .world import ACK, INDEX, MANAGERS, PAIR, catalog_of

INSTALL_PLAN = kinds.SUBSCRIPTION._replace(name="InstallPlan", plural="installplans", short_names=())
STATE, CONFIGURATION = (f"machineconfiguration.openshift.io/{name}" for name in ("state", "currentConfig"))
CATALOGS = {minor: catalog_of(minor) for minor in (16, 17, 18)}


def minor_of(text):
    return int(re.search(r"4\.(\d+)(\.\d+)?$", text).group(1))


def name(document):
    return document["metadata"]["name"]


def annotations(document):
    return document["metadata"].setdefault("annotations", {})


def numbers(version):
    return tuple(map(int, version.split(".")))


def channel_in(minor, package, channel):
    found = [each for each in CATALOGS[minor] if (each.get("package"), each["name"]) == (package, channel)]
    return found[0]["entries"] if found else None


def successor(entries, installed):
    for entry in reversed(entries):
        bounds = [numbers(each) for each in re.findall(r"[\d.]+", entry.get("skipRange", ""))]
        if entry.get("replaces") == installed or (
            bounds and bounds[0] <= numbers(installed.partition(".v")[2]) < bounds[1]
        ):
            return entry["name"]
    return None


class Controllers:
    def __init__(self, objects, graph, habits, random, notices_late=False):
        """With `notices_late`, compute pools get a release's configuration only after the control plane has it."""
        self.objects, self.reboots = objects, Counter()
        self._releases = [{"version": node["version"], "image": node["payload"]} for node in graph["nodes"]]
        self._habits, self._random, self._notices_late = habits, random, notices_late
        self._served = 16  # the release of the catalog that OLM sees, and None while its pod is replaced
        for pool in self.of(kinds.POOL):
            pool["spec"]["configuration"] = {"name": self._releases[0]["version"]}
            pool["status"]["configuration"] = dict(pool["spec"]["configuration"])
            for node in self.nodes_of(pool):
                annotations(node).update({STATE: "Done", CONFIGURATION: self._releases[0]["version"]})
            self._report(pool)

    def of(self, kind):
        return [
            each
            for each in self.objects
            if (each["apiVersion"], each["kind"]) == (clusters.api_version(kind), kind.name)
        ]

    def nodes_of(self, pool):
        return [
            each
            for each in self.of(kinds.NODE)
            if f"node-role.kubernetes.io/{name(pool)}" in each["metadata"]["labels"]
        ]

    @property
    def version(self):
        return self.of(kinds.CLUSTER_VERSION)[0]

    def react(self):
        reactions = [(self._list_updates,), (self._update,), (self._serve_the_catalog,)]
        reactions += [
            (each, pool) for pool in self.of(kinds.POOL) for each in (self._render, self._report, self._roll_out)
        ]
        reactions += [(self._resolve, each) for each in self.of(kinds.SUBSCRIPTION)]
        for reaction, *arguments in reactions:
            if self._random.random() < 0.5:
                reaction(*arguments)

    def _list_updates(self):
        status = self.version["status"]
        following = self._releases[self._releases.index(status["desired"]) + 1 :][:1]
        if not self._habits.is_disconnected:
            is_in_the_channel = following and minor_of(self.version["spec"]["channel"]) >= minor_of(
                following[0]["version"]
            )
            status["availableUpdates"] = following if is_in_the_channel else None

    def _update(self):
        status, requested = self.version["status"], self.version["spec"].get("desiredUpdate")
        (master,) = [pool for pool in self.of(kinds.POOL) if name(pool) == "master"]
        if status["history"][0]["state"] == "Partial":
            if master["status"]["configuration"]["name"] == status["desired"]["version"]:
                status["history"][0]["state"] = "Completed"
                status["conditions"][1:] = []
        elif requested and requested["image"] != status["desired"]["image"]:
            (release,) = [each for each in self._releases if each["image"] == requested["image"]]
            assert not requested.get("force")
            assert self._releases.index(release) == self._releases.index(status["desired"]) + 1
            self._assert_that_it_may_begin(minor_of(status["desired"]["version"]), minor_of(release["version"]))
            status["desired"] = release
            status["history"].insert(0, {"state": "Partial", **release})
            status["conditions"][1:] = [condition("Progressing", True)]
            for source in (each for each in self.of(kinds.CATALOG_SOURCE) if each["spec"]["image"].startswith(INDEX)):
                source["spec"]["image"] = f"{INDEX}:v4.{minor_of(release['version'])}"
            if self._habits.needs_an_ack and minor_of(release["version"]) == 17:
                self._config_map("admin-gates")["data"] = {ACK: "Read this first."}

    def _config_map(self, wanted):
        return next(each for each in self.of(kinds.CONFIG_MAP) if name(each) == wanted)

    def _assert_that_it_may_begin(self, leaves, enters):
        running = self.version["status"]["desired"]["version"]
        for pool in self.of(kinds.POOL):
            configurations = {annotations(node)[CONFIGURATION] for node in self.nodes_of(pool)}
            assert pool["spec"]["paused"] or configurations <= {running}, f"{name(pool)} is still updating"
            assert pool["spec"]["paused"] or name(pool) == "master" or not self._habits.control_plane_only
        if leaves == enters:
            return
        assert enters != 18 or not self._habits.needs_an_ack or ACK in self._config_map("admin-acks").get("data", {})
        for csv in self.of(kinds.CSV):
            limit = re.findall(r'"4\.(\d+)"', annotations(csv).get("operatorframework.io/properties", ""))
            assert not limit or int(limit[0]) >= enters, f"{name(csv)} does not allow 4.{enters}"
        for subscription in self.of(kinds.SUBSCRIPTION):
            package, installed = name(subscription), subscription["status"]["installedCSV"]
            channels = [
                each["entries"] for each in CATALOGS[enters] if each.get("package") == package and "entries" in each
            ]
            assert any(each[-1]["name"] == installed or successor(each, installed) for each in channels), (
                f"{installed} is stranded"
            )

    def _render(self, pool):
        newest = self.version["status"]["history"][0]
        if name(pool) == "master" or newest["state"] == "Completed":
            for each in [pool] if self._notices_late else self.of(kinds.POOL):
                each["spec"]["configuration"] = {"name": newest["version"]}

    def _report(self, pool):
        nodes, wanted = self.nodes_of(pool), pool["spec"]["configuration"]["name"]
        updated = sum(annotations(node)[CONFIGURATION] == wanted for node in nodes)
        is_done = updated == len(nodes)
        pool["status"].update(
            machineCount=len(nodes),
            updatedMachineCount=updated,
            unavailableMachineCount=sum(annotations(node)[STATE] == "Working" for node in nodes),
            conditions=[condition("Updated", is_done), condition("Updating", not (is_done or pool["spec"]["paused"]))],
        )
        if is_done:
            pool["status"]["configuration"] = {"name": wanted}

    def _roll_out(self, pool):
        wanted = pool["spec"]["configuration"]["name"]
        if name(pool) == "master" and not self._notices_late:
            for each in self.of(kinds.POOL):  # a reboot takes much longer than a report
                self._report(each)
        node = next((each for each in self.nodes_of(pool) if annotations(each)[CONFIGURATION] != wanted), None)
        if node is None or pool["spec"]["paused"]:
            return
        is_unpaused_by_hand = name(pool) == "infra" and self._habits.has_anybodys_pauses
        for check in self.of(kinds.MACHINE_HEALTH_CHECK):
            assert is_unpaused_by_hand or "cluster.x-k8s.io/paused" in annotations(check), (
                f"{name(node)} may be deleted"
            )
        if annotations(node)[STATE] == "Done":
            annotations(node)[STATE], node["spec"] = "Working", {"unschedulable": True}
        else:
            annotations(node).update({STATE: "Done", CONFIGURATION: wanted})
            node["spec"] = {}
            node["status"]["nodeInfo"]["kubeletVersion"] = f"v1.{minor_of(wanted) + 13}.{wanted.rpartition('.')[2]}+a"
            self.reboots[name(node)] += 1

    def _serve_the_catalog(self):
        (source,) = self.of(kinds.CATALOG_SOURCE)
        minor = minor_of(source["spec"]["image"])
        assert minor <= minor_of(self.version["status"]["desired"]["version"]), "the catalog is ahead of the cluster"
        self._served = minor if self._served in (minor, None) else None
        source["status"] = {"connectionState": {"lastObservedState": "READY" if self._served else "CONNECTING"}}

    def _resolve(self, subscription):
        namespace, status = subscription["metadata"]["namespace"], subscription["status"]
        neighbors = {
            name(each): each for each in self.of(kinds.SUBSCRIPTION) if each["metadata"]["namespace"] == namespace
        }
        csvs = {name(each): each for each in self.of(kinds.CSV) if name(each).startswith(name(subscription))}
        installed = csvs[status["installedCSV"]]
        if installed["status"]["phase"] == "Installing":
            installed["status"]["phase"] = "Succeeded"
        elif len(csvs) > 1:
            self.remove_replaced_csvs()
        elif status["currentCSV"] != status["installedCSV"]:
            self._install(subscription, installed)
        elif self._served:
            for managed in (each for package, each in neighbors.items() if MANAGERS.get(package) == name(subscription)):
                managed["spec"]["channel"] = f"stable-4.{minor_of(name(installed))}"
            self._plan_an_install(subscription, neighbors)

    def _plan_an_install(self, subscription, neighbors):
        package, status, channel = name(subscription), subscription["status"], subscription["spec"]["channel"]
        entries = channel_in(self._served, package, channel)
        message = (
            f"constraints not satisfiable: no operators found in channel {channel} of package {package} in the catalog"
        )
        status["conditions"] = [] if entries else [condition("ResolutionFailed", True, message=message)]
        following = successor(entries or [], status["installedCSV"])
        if not following or (
            package in PAIR and any(each["spec"]["channel"] != channel for each in neighbors.values())
        ):
            return
        is_manual = any(each["spec"]["installPlanApproval"] == "Manual" for each in neighbors.values())
        plan = clusters.make(
            INSTALL_PLAN,
            f"{subscription['metadata']['namespace']}/install-{following}",
            spec={"approved": not is_manual},
        )
        self.objects.append(plan)
        pending = condition("InstallPlanPending", True, "RequiresApproval" if is_manual else "Installing")
        status.update(currentCSV=following, installPlanRef={"name": name(plan)}, conditions=[pending])

    def _install(self, subscription, old):
        status = subscription["status"]
        (plan,) = [each for each in self.of(INSTALL_PLAN) if name(each) == status["installPlanRef"]["name"]]
        if not plan["spec"]["approved"]:
            return
        if status["conditions"][0]["reason"] != "Installing":
            status["conditions"][0]["reason"] = "Installing"
            return
        version = status["currentCSV"].partition(".v")[2]
        limit = f"4.{minor_of(version) + 1}" if annotations(old) else ""
        _, new = clusters.subscribed(f"{old['metadata']['namespace']}/{name(subscription)}", version, "", limit)
        self.objects.append({**new, "status": {"phase": "Installing"}})
        old["status"]["phase"] = "Replacing"
        status.update(installedCSV=name(new), conditions=[])

    def remove_replaced_csvs(self):
        """Those whose successor has succeeded."""
        succeeded = {
            name(each).partition(".v")[0] for each in self.of(kinds.CSV) if each["status"]["phase"] == "Succeeded"
        }
        for csv in self.of(kinds.CSV):
            if csv["status"]["phase"] == "Replacing" and name(csv).partition(".v")[0] in succeeded:
                self.objects.remove(csv)

    def assert_that_it_has_arrived(self):
        habits = self._habits
        assert self.version["status"]["history"][0] == {"state": "Completed", **self._releases[-1]}
        assert {annotations(node)[CONFIGURATION] for node in self.of(kinds.NODE)} == {"4.18.50"}
        assert not [pool for pool in self.of(kinds.POOL) if pool["spec"]["paused"] or annotations(pool)]
        paused = [name(each) for each in self.of(kinds.MACHINE_HEALTH_CHECK) if annotations(each)]
        assert paused == (["own"] if habits.has_anybodys_pauses else [])
        if habits.control_plane_only:
            assert {count for node, count in self.reboots.items() if node != "master-0"} == {1}
        assert minor_of(self.of(kinds.CATALOG_SOURCE)[0]["spec"]["image"]) == 18 or not habits.operators
        for subscription in self.of(kinds.SUBSCRIPTION):
            head = channel_in(18, name(subscription), subscription["spec"]["channel"])[-1]["name"]
            assert subscription["status"]["installedCSV"] == head
        assert {csv["status"]["phase"] for csv in self.of(kinds.CSV)} <= {"Succeeded", "Replacing"}
