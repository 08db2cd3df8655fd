"""The ocp_upgrade_plan lookup."""

from typing import Dict, List, Mapping

from ..arguments import flattened
from ..caller import Caller
from ..errors import OcpError
from ..openshift4.upgrade_plan.plan import make_plan
from ..openshift4.upgrade_plan.request import read_request


def look_up(terms: object, keywords: Mapping[str, object], caller: Caller) -> List[Dict[str, object]]:
    targets = flattened(terms) or [None]
    if len(targets) > 1:
        raise OcpError(f"There are {len(targets)} targets. Give one release or version.")
    return [make_plan(read_request(targets[0], keywords, caller), caller).as_result()]
