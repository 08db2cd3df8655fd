"""The folder that ocp_runbook names."""

import os
from datetime import datetime
from typing import Dict, List, Mapping, Sequence

from ...caller import Variables
from ...errors import OcpError, quote
from ...inputs.arguments import optional_path, path_text, read_path
from ...output.files import file_name, write_whole
from ..imageset.configuration import file_names
from .document import document
from .runbook import Runbook


def read_folder(variable: Variables) -> str:
    """It is empty unless ocp_runbook is set."""
    return path_text(optional_path("ocp_runbook", variable("ocp_runbook")))


def write_runbooks(runbooks: Sequence[Runbook], image_sets: Mapping[str, str], made_at: datetime) -> List[str]:
    """Beside them go the ImageSetConfigurations that they link to. It returns the folders, as each may have its own."""
    by_folder: Dict[str, List[Runbook]] = {}
    for runbook in runbooks:
        by_folder.setdefault(runbook.folder, []).append(runbook)
    for folder, own in by_folder.items():
        for name in sorted({name for runbook in own for name in file_names(runbook.plan.to_mirror)}):
            _write(folder, name, image_sets[name])
        for runbook in own:
            _write(folder, f"{runbook.host}.md", document(runbook, made_at))
    return list(by_folder)


def _write(folder: str, name: str, text: str) -> None:
    """`name` is any text."""
    path = os.path.join(read_path(folder), file_name(name))
    try:
        os.makedirs(read_path(folder), exist_ok=True)
        write_whole(path, file_name(name), text)
    except OSError as error:
        raise OcpError(f"{quote(path_text(path))} cannot be written ({error.strerror}). Check ocp_runbook.") from None
