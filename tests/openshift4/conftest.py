import json

import pytest

from devtools import clusters, openshift_4
from devtools.fleets import plan_fleet

from .saved.runs import noted


@pytest.fixture
def fleet(tmp_path, registry):
    """preflight4.yml's steps for these clusters, from saved objects and without Ansible."""
    graph = openshift_4.stock(registry)

    def judge(objects_by_host, by_host=None, failed=(), **shared):
        hostvars = {}
        for host, objects in objects_by_host.items():
            path = tmp_path / f"objects-{len(hostvars)}"
            path.write_text(json.dumps(clusters.as_listed(objects)))
            hostvars[host] = {
                "ocp_cluster_file": str(path),
                "ocp_upgrade_to": "4.18",
                "ocp_updates_graph": graph,
                **shared,
                **(by_host or {}).get(host, {}),
            }
        return noted(plan_fleet(hostvars, failed))

    return judge
