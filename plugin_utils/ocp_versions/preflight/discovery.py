"""Reading what playbooks/files/probe.sh printed on a host."""

from typing import List, Mapping, NamedTuple, Tuple

from ..errors import quote

Packages = Tuple[Tuple[str, str], ...]  # names and versions

_PREFIX = "ocp-probe "


class Facts(NamedTuple):
    problem: str = ""  # why nothing is known
    atomic: bool = False
    installed: Packages = ()
    image_versions: Packages = ()  # by sysconfig file
    available: Packages = ()
    repo_problem: str = ""


def read_probe(result: object) -> Facts:
    """Only marked lines count, since login banners and sudo print too."""
    if not isinstance(result, Mapping):
        return Facts("The host was not contacted. Check the output above, or give its ocp_available_rpms.")
    lines = [line.strip() for line in str(result.get("stdout", "")).splitlines()]
    marked = [line.partition(_PREFIX)[2].partition(" ")[::2] for line in lines if _PREFIX in line]
    if ("end", "") not in marked:
        cause = quote(result.get("msg") if result.get("unreachable") else _last_words(result))
        what = "is unreachable" if result.get("unreachable") else "could not be examined"
        return Facts(f"The host {what} ({cause}). Fix the connection, or give its ocp_available_rpms.")

    def said(kind: str) -> List[str]:
        return [rest for word, rest in marked if word == kind]

    def packages(kind: str) -> Packages:
        return tuple(sorted({line.partition(" ")[::2] for line in said(kind)}))

    repo_problem = ""
    if said("failed"):
        cause = " ".join(said("message")[-3:]) or f"exit status {said('failed')[0]}"
        repo_problem = f"Its repositories cannot be queried ({quote(cause)}). Fix or disable the failing repository."
    return Facts(
        "", bool(said("atomic")), packages("installed"), packages("image"), packages("available"), repo_problem
    )


def _last_words(result: Mapping[str, object]) -> str:
    words = (str(result.get(key) or "").strip() for key in ("stderr", "stdout", "msg"))
    return next((text.splitlines()[-1] for text in words if text), "no output")
