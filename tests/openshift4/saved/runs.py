"""preflight4.yml's plans, without Ansible."""

import json

from devtools import openshift_4
from devtools.fleets import plan_fleet
from ocp_versions.caller import Caller
from ocp_versions.openshift4.preflight.planning import Planning

from ...support import errors_page

GRAPH = openshift_4.graph("4.16.20 4.17.55", "4.17.55 4.18.50", "4.18.50 4.19.9", "4.19.9 4.20.9")


def noted(result):
    """It adds the first host's failure as `refusal`."""
    errors_page.note(json.dumps(result))
    return {**result, "refusal": next(filter(None, (each["failure"] for each in result["hosts"].values())), "")}


def variables_for(source, folder, **variables):
    (folder / "graph").write_text(json.dumps(GRAPH))
    return {
        "ocp_cluster_file": list(map(str, source)) if isinstance(source, list) else str(source),
        "ocp_upgrade_to": "4.18",
        "ocp_updates_graph": str(folder / "graph"),
        **{"ocp_" + name: str(value) for name, value in variables.items()},
    }


def plans_of(variables_by_host):
    return {host: each["plan"] for host, each in noted(plan_fleet(variables_by_host))["hosts"].items()}


def plan_from(source, folder, host="east", **variables):
    return plans_of({host: variables_for(source, folder, **variables)})[host]


def whole_plan(variables):
    """As the core has it, and not as a result."""
    caller = Caller({"host": "east"}, lambda _, names: [{"value": variables.get(name)} for name in names], print)
    return Planning(caller, {}, {}).plan().finish().plan


def refusal(plan):
    assert plan["verdict"] == "error"
    return plan["findings"][0]["message"]


def without_warnings(plan):
    return {**plan, "warnings": []}
