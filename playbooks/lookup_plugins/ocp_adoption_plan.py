"""Private to adopt.yml: the files to write for `lookup('ocp_adoption_plan', DIRECTORY, STATE)`, or a refusal."""

import os
import sys
from typing import Dict, List, Optional

from ansible.plugins.lookup import LookupBase

_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))
# In a clone, or where a wheel has put it.
sys.path[:0] = filter(
    os.path.isdir, (os.path.join(_ROOT, "plugin_utils"), os.path.join(_ROOT, "plugins", "plugin_utils"))
)

from ocp_ansible.places import plugin_folder
from ocp_ansible.staging import staged
from ocp_ansible.values import plain
from ocp_versions.adoption.plan import Change, plan
from ocp_versions.errors import OcpError


class LookupModule(LookupBase):  # type: ignore[misc]
    def run(self, terms: List[object], variables: object = None) -> List[Dict[str, object]]:
        try:
            role, backup, files = plan(*map(plain, terms))
        except OcpError as error:
            return [{"refusal": str(error)}]
        folders = {kind + "_plugins": plugin_folder(kind) for kind in ("filter", "lookup")}
        return [{"role": role, "backup": _staged(backup), "files": list(map(_staged, files)), **folders}]


def _staged(change: Change) -> Dict[str, Optional[str]]:
    texts = {"before": change.before, "after": change.after}
    return {
        "path": change.path,
        **{key: "" if text is None else staged(change.path, text) for key, text in texts.items()},
    }
