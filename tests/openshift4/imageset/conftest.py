import json

import pytest

from devtools import clusters

from ..saved.runs import whole_plan


@pytest.fixture
def needs(tmp_path):
    """What preflight4.yml finds that a cluster needs in its mirror."""

    def ask(objects, target, graph, **variables):
        (tmp_path / "cluster.json").write_text(json.dumps(clusters.as_listed(objects)))
        (tmp_path / "graph.json").write_text(json.dumps(graph))
        given = {
            "ocp_cluster_file": str(tmp_path / "cluster.json"),
            "ocp_updates_graph": str(tmp_path / "graph.json"),
            "ocp_upgrade_to": target,
            **{f"ocp_{name}": value for name, value in variables.items()},
        }
        return whole_plan(given).to_mirror

    return ask


def header(text):
    return " ".join(line[2:] for line in text.splitlines() if line.startswith("# "))
