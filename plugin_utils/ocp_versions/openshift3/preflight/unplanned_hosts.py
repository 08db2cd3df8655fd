"""Hosts that get no version in this run, but whose variables the playbook validates. They are not contacted."""

from typing import List, Sequence

from ...caller import Caller
from ...errors import OcpError
from ..installer.run import Run
from ..installer.spellings import check_unplanned_host
from .itinerary import Stranded
from .peers import Peers, grouped, run_on_like_hosts
from .scope import Scope


def check_unplanned_hosts(scope: Scope, run: Run, caller: Caller) -> List[Stranded]:
    """The unplanned hosts whose variables stop the run."""

    def refused(groups: Sequence[Peers]) -> List[Stranded]:
        blocked = []
        for peers in groups:
            try:
                check_unplanned_host(run, peers.unexamined_host(), scope.unplanned[peers.names[0]])
            except OcpError as error:
                blocked.append(Stranded(peers, run.release, str(error)))
        return blocked

    by_group = grouped((group, name) for name, group in scope.unplanned.items())
    return run_on_like_hosts([Peers(names, None, scope, caller) for names in by_group.values()], refused)
