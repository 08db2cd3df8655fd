"""The program that makes adoption's changes: `python3 __main__.py TREE STATE`. It prints `changed` or `unchanged`.

adopt.yml runs it as a task, because `become` reaches a task and not a lookup.
"""

import os
import sys

# The core is found by this file's own place, and this folder's modules must not pass for top-level ones.
sys.path[0] = os.path.abspath(os.path.join(os.path.dirname(__file__), "..", "..", ".."))

from ocp_versions.arguments import path_text
from ocp_versions.errors import OcpError
from ocp_versions.openshift3.adoption.changes import find_role, plan
from ocp_versions.openshift3.adoption.writing import locked, write


def make_changes(tree: str, state: str) -> bool:
    """Whether anything changed. It plans afresh, since another run may have changed the role after the preview."""
    with locked(find_role(tree)):
        planned = plan(tree, state)
        write(planned)
    return bool(planned.steps())


if __name__ == "__main__":
    try:
        print("changed" if make_changes(path_text(sys.argv[1]), sys.argv[2]) else "unchanged")
    except OcpError as error:
        sys.exit(str(error))
