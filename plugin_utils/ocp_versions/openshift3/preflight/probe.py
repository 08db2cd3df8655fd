"""The command that examines a host, and reading what it printed."""

import os
import shlex
from typing import List, Mapping, NamedTuple, Tuple

from ...errors import quote
from ...host_script import host_error, read_script
from ..installer import system_rpms
from ..installer.packages import NAMES
from ..installer.variables import AdditionalRepositories

Packages = Tuple[Tuple[str, str], ...]  # names and versions

RESULT = "ocp_probe_result"  # where the playbook registers it
SERVICES = ("atomic-openshift", "origin")
SECONDS = 600
RPM_SECONDS = 60

_PREFIX = "ocp-probe "
# SIGKILL, because rpm blocks the other signals while it waits for its database.
_BOUNDED = (
    'scratch=$(mktemp -d) || exit; timeout -s KILL {} sh -c "$0" sh "$scratch" "$@" </dev/null; '
    '[ $? = 137 ] && echo "ocp-probe hung probe"; rm -rf "$scratch"'
)
_BY_HAND = "or give its ocp_available_rpms"


class ProbedHost(NamedTuple):
    problem: str = ""  # why nothing is known
    atomic: bool = False
    installed: Packages = ()
    image_versions: Packages = ()  # by sysconfig file
    available: Packages = ()
    repo_problem: str = ""


def command(additional: AdditionalRepositories) -> str:
    """One line, which any login shell hands to sh unchanged. The inventory's text goes in only as arguments."""
    script = read_script(os.path.join(os.path.dirname(__file__), "probe.sh"))
    packages = " ".join([*(name.format(service) for service in SERVICES for name in NAMES), *system_rpms.NAMES])
    words = ("sh", "-c", _BOUNDED.format(SECONDS), script, str(RPM_SECONDS), packages, *additional.lines)
    return " ".join(map(shlex.quote, words))


def read_probe(result: object) -> ProbedHost:
    """Only marked lines count, since login banners and sudo print too."""
    if not isinstance(result, Mapping) or result.get("skipped"):
        return ProbedHost(f"The host was not contacted. Check the output above, {_BY_HAND}.")
    lines = [line.strip() for line in str(result.get("stdout", "")).splitlines()]
    marked = [line.partition(_PREFIX)[2].partition(" ")[::2] for line in lines if line.startswith(_PREFIX)]

    def said(kind: str) -> List[str]:
        return [rest for word, rest in marked if word == kind]

    def packages(kind: str) -> Packages:
        return tuple(sorted({line.partition(" ")[::2] for line in said(kind)}))

    if said("hung") == ["rpm"]:
        return ProbedHost(
            f"Its rpm did not answer within {RPM_SECONDS} s. Free or rebuild its RPM database, {_BY_HAND}."
        )
    if said("hung"):
        return ProbedHost(f"Its repositories did not answer within {SECONDS} s. Fix them, {_BY_HAND}.")
    if not said("end"):
        what = "is unreachable" if result.get("unreachable") else "could not be examined"
        return ProbedHost(f"The host {what} ({quote(host_error(result))}). Fix the connection or sudo, {_BY_HAND}.")

    repo_problem = ""
    if said("lacks"):
        repo_problem = f"It has no repoquery to list its RPMs with. Run `yum install yum-utils` there, {_BY_HAND}."
    if said("failed"):
        cause = " ".join(said("message")[-3:]) or f"exit status {said('failed')[0]}"
        repo_problem = f"Its repositories cannot be queried ({quote(cause)}). Fix or disable the failing repository."
    return ProbedHost(
        "", bool(said("atomic")), packages("installed"), packages("image"), packages("available"), repo_problem
    )
