"""What adopt.yml calls to preview its changes. It writes nothing to the tree; __main__.py does that."""

import os
import sys
import tempfile
from typing import Dict, List, Mapping

from ...arguments import path_text
from ...caller import Caller
from ...errors import OcpError
from .changes import find_role, plan
from .writing import locked

_WRITER = os.path.join(os.path.dirname(os.path.abspath(__file__)), "__main__.py")


def look_up(terms: List[object], _keywords: Mapping[str, object], caller: Caller) -> List[object]:
    directory, state = terms
    try:
        return [_preview(directory, state, caller)]
    except OcpError as error:
        return [{"refusal": str(error)}]


def _preview(directory: object, state: object, caller: Caller) -> Dict[str, object]:
    with locked(find_role(directory)):
        planned = plan(directory, state)
    return {
        "tree": path_text(os.path.dirname(os.path.dirname(planned.role))),
        "state": state,
        "writer": path_text(_WRITER),
        "python_3": path_text(sys.executable),
        "files": [
            {"path": path_text(change.path), "after": _staged(caller.folder, change.after or "")}
            for change in planned.files
        ],
    }


def _staged(folder: str, text: str) -> str:
    """The path of a new file for the `copy` module. As a file, the text is neither templated nor converted."""
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
        file.write(text.encode())
    return file.name
