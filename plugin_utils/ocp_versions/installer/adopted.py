"""How an adopted openshift_version role settles a version before it asks any repository or registry."""

from typing import Dict, NamedTuple, Optional, Tuple

from ..rules.arguments import is_unset
from ..rules.constraints import Constraints, Names, narrow, read_request
from ..rules.decision import Decision, decide
from ..rules.version_input import read_optional
from .variables import GIVEN, HOPS, PACKAGE, RELEASE, TAG

VARIABLES = Names(
    request=RELEASE,
    image_tag=TAG,
    pkg_version=PACKAGE,
    hop_versions=HOPS,
    installed="the installed version",
    target="openshift_upgrade_target",
)


class Asked(NamedTuple):
    """The variables' values, as they were typed."""

    given: object  # openshift_version, from the inventory or from an earlier pass of the role
    release: object
    image_tag: object
    pkg_version: object
    hop_versions: object
    containerized: bool
    installed: object
    protect_installed: bool
    target: object

    @property
    def request(self) -> object:
        return self.release if is_unset(self.given) else self.given

    def rules(self) -> Dict[str, object]:
        """The keywords of ocp_precise_version. A node upgrade protects what the masters run, as a scale-up does."""
        protected = self.protect_installed and not is_unset(self.installed) and is_unset(self.given)
        return {
            "image_tag": self.image_tag,
            "pkg_version": self.pkg_version,
            "hop_versions": self.hop_versions,
            "containerized": self.containerized,
            "installed": self.installed if protected or self.target else None,
            "target": None if protected else self.target,
        }

    def constraints(self, names: Names = VARIABLES) -> Constraints:
        """A precise openshift_version is obeyed as it stands, as upstream obeys it."""
        if not is_unset(self.given):
            names = names._replace(request=GIVEN)
            given = read_optional(names.request, self.given)
            if given and given.precise:
                return Constraints(given, "request", {}, None, None, names)
        return narrow(read_request(self.request, names, **self.rules()))


def settle(asked: Asked, names: Names = VARIABLES) -> Tuple[Optional[Decision], str]:
    """The decision, if the variables alone name a precise version. Otherwise the tag to ask about, if they name one."""
    constraints = asked.constraints(names)
    wanted = constraints.range
    if wanted and wanted.precise:
        return decide(constraints, {}), ""
    # A tag of `latest` limits nothing, but it is what the hosts will pull, except on a middle hop.
    target = read_optional(names.target, asked.target)
    on_middle_hop = target and wanted and wanted.release != target.release
    if not on_middle_hop and not is_unset(asked.image_tag):
        pin = constraints.pins.get("image_tag")
        return None, pin.image_tag if pin else "latest"
    return None, wanted.image_tag if wanted else ""
