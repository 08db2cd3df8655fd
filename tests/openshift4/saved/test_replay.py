"""Several runs and hosts save into one folder, and each replay reads only what its own run read."""

import json
import shutil

import pytest

from devtools import clusters, openshift_4
from devtools.fleets import plan_fleet
from ocp_versions.openshift4.saved import reading

from ..upgrade_plan.operators.made_up import DEFAULT_SOURCE, installed_storage, save, storage
from .runs import noted, plan_from, plans_of, refusal, variables_for, without_warnings
from .test_snapshots import FORMAT_1

USUAL = ["amd64-eus-4.16.json", "amd64-eus-4.18.json"]


class Folder:
    def __init__(self, path):
        self._path, self.saved = path, path / "saved"
        objects = clusters.healthy("4.16.20", DEFAULT_SOURCE, *installed_storage())
        (path / "objects").write_text(json.dumps(clusters.as_listed(objects)))

    def save(self, ends, **variables):
        """`ends` gives each host the last version of its graph, or None for a graph that cannot be read."""
        hosts = {}
        for host, end in ends.items():
            graph = self._path / f"to-{end}"
            if end:
                graph.write_text(json.dumps(openshift_4.graph("4.16.20 4.17.55", f"4.17.55 {end}")))
            hosts[host] = variables_for(self._path / "objects", self._path, save=self.saved, updates_graph=graph)
            hosts[host].update({f"ocp_{name}": str(value) for name, value in variables.items()})
        return noted(plan_fleet(hosts))

    def replay(self, host, **variables):
        return plan_from(self.saved, self._path, host, updates_graph=self.saved / "graphs", **variables)

    def graphs(self):
        return sorted(path.name for path in (self.saved / "graphs").iterdir())


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


def test_a_catalog_that_the_second_run_could_not_read_is_not_taken_from_the_first(folder, tmp_path):
    catalogs = save(tmp_path / "catalogs", storage)
    for verdict in ("ready", "incomplete"):
        plan = folder.save({"east": "4.18.50"}, catalogs=catalogs, waive="catalogs, operators")["hosts"]["east"]["plan"]
        again = folder.replay("east", catalogs=folder.saved / "catalogs", waive="catalogs, operators")
        assert (plan["verdict"], again["verdict"]) == (verdict, verdict)
        (tmp_path / "catalogs/redhat-operator-index-v4.18.json").unlink(missing_ok=True)
    assert "the run that saved the snapshot did not read it" in again["not_checked"][0]["why"]


def test_nor_is_a_graph_and_a_third_run_replaces_it(folder):
    folder.save({"east": "4.18.50"})
    folder.save({"east": None})
    assert "the run that saved the snapshot did not read it" in refusal(folder.replay("east"))
    assert set(USUAL) < set(folder.graphs())
    assert "ocp_save" not in str(folder.save({"east": "4.18.51"})["table"])
    assert (folder.replay("east")["target"], folder.graphs()) == ("4.18.51", USUAL)


def test_each_host_keeps_its_own_graph_until_it_is_saved_again(folder):
    def targets():
        return [folder.replay(host)["target"] for host in ("east", "west")]

    folder.save({"east": "4.18.50", "west": "4.18.51"})
    assert targets() == ["4.18.50", "4.18.51"]
    folder.save({"east": "4.18.52", "west": "4.18.52"})
    assert folder.graphs() == USUAL
    folder.save({"west": "4.18.53"})
    assert targets() == ["4.18.52", "4.18.53"]
    assert "4.18.53" in (folder.saved / "graphs" / USUAL[1]).read_text()
    folder.save({"east": "4.18.53"})
    assert (targets(), folder.graphs()) == (["4.18.53"] * 2, USUAL)


def test_a_replay_can_be_saved_into_its_own_folder(folder):
    folder.save({"east": "4.18.50"})
    assert without_warnings(folder.replay("east", save=folder.saved)) == without_warnings(folder.replay("east"))
    assert folder.graphs() == USUAL


def test_a_graph_that_was_edited_is_refused_unless_it_is_named_from_elsewhere(folder, tmp_path):
    folder.save({"east": "4.18.50"})
    for path in (folder.saved / "graphs").iterdir():
        path.write_text(path.read_text().replace("4.18.50", "4.18.51"))
    assert "has been changed or removed since the snapshot was saved" in refusal(folder.replay("east"))
    newer = shutil.copytree(folder.saved / "graphs", tmp_path / "newer")
    assert plan_from(folder.saved, tmp_path, updates_graph=newer)["target"] == "4.18.51"


def test_a_graph_of_the_users_own_is_never_replaced(folder):
    own = folder.saved / "graphs" / USUAL[1]
    own.parent.mkdir(parents=True)
    own.write_text("mine")
    for end in ("4.18.50", "4.18.51"):
        assert "was not written by ocp_save" in " ".join(" ".join(folder.save({"east": end})["table"]).split())
        assert (own.read_text(), folder.replay("east")["target"], len(folder.graphs())) == ("mine", end, 3)


def test_an_old_snapshot_keeps_its_graphs_when_another_host_is_saved(folder):
    shutil.copytree(FORMAT_1, folder.saved)
    folder.save({"west": "4.18.51"})
    assert (folder.saved / "graphs" / USUAL[1]).read_text() == (FORMAT_1 / "graphs" / USUAL[1]).read_text()
    assert folder.replay("west")["target"] == "4.18.51"


def test_a_cluster_that_cannot_be_read_is_told_that_its_snapshot_is_older(folder):
    folder.save({"east": "4.18.50"})
    plan = folder.save({"east": "4.18.50"}, cluster_file="/nowhere")["hosts"]["east"]["plan"]
    assert plan["warnings"] == ["Nothing was saved. The snapshot in ocp_save is that of an earlier run."]


def test_a_fleets_folder_is_listed_once(folder, tmp_path, monkeypatch):
    folder.save({"a": "4.18.50", "b": "4.18.51", "c": "4.18.52"})
    listings, original = [], reading.files_in_folder
    monkeypatch.setattr(reading, "files_in_folder", lambda path: listings.append(path) or original(path))
    variables = variables_for(folder.saved, tmp_path, updates_graph=folder.saved / "graphs")
    assert [plan["target"] for plan in plans_of(dict.fromkeys("abc", variables)).values()] == [
        *("4.18.50", "4.18.51", "4.18.52")
    ]
    assert len(listings) == 2  # the first host's two passes
    assert "is another host's snapshot" in refusal(plans_of(dict.fromkeys("ad", variables))["d"])
