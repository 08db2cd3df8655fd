"""What adopt.yml calls. As a lookup it only plans. Its `command` makes the changes, in a task that `become` reaches."""

import json
import os
import shlex
import sys
import tempfile
from typing import Dict, List, Mapping

from ..caller import Caller
from ..errors import OcpError
from ..rules.arguments import path_text
from .changes import find_role, plan
from .writing import locked, write

_PROGRAM = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "__main__.py")


def look_up(terms: List[object], keywords: Mapping[str, object], caller: Caller) -> List[object]:
    caller.fleeting = True
    directory, state = terms
    if keywords.get("write"):
        return ["changed" if _write(directory, state) else "unchanged"]
    try:
        return [_preview(directory, state, caller)]
    except OcpError as error:
        return [{"refusal": str(error)}]


def _preview(directory: object, state: object, caller: Caller) -> Dict[str, object]:
    with locked(find_role(directory)):
        planned = plan(directory, state)
    tree = path_text(os.path.dirname(os.path.dirname(planned.role)))
    request = {"lookup": "ocp_adoption_plan", "arguments": [tree, state], "keywords": {"write": True}}
    return {
        "command": " ".join(map(shlex.quote, (sys.executable, "-E", "-B", path_text(_PROGRAM), json.dumps(request)))),
        "files": [
            {"path": path_text(path), "after": _staged(caller.folder, new or "")} for path, _, new in planned.files
        ],
    }


def _write(directory: object, state: object) -> bool:
    """It plans afresh, since another run may have changed the role after the preview."""
    with locked(find_role(directory)):
        planned = plan(directory, state)
        write(planned)
    return bool(planned.steps())


def _staged(folder: str, text: str) -> str:
    """The path of a new file for the `copy` module. As a file, the text is neither templated nor converted."""
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
        file.write(text.encode())
    return file.name
