"""Writing files on the controller, each whole or not at all."""

import os
import re
import stat
import tempfile
from contextlib import suppress
from typing import Callable, Optional, Sequence

from ..arguments import optional_path, path_text
from ..caller import Variables
from ..errors import OcpError


def write_reports(variable: Variables, make_json: Callable[[], str], make_lines: Callable[[], Sequence[str]]) -> None:
    """Write the reports to where ocp_report and ocp_report_text say. One is made only if its variable is set."""
    failures = []  # one that cannot be written must not leave the other as an earlier run wrote it
    for name, usual_name, make_text in (
        ("ocp_report", "report.json", make_json),
        ("ocp_report_text", "report.txt", lambda: "\n".join(make_lines()) + "\n"),
    ):
        try:
            path = optional_path(name, variable(name))
            if path:
                write_whole(path, usual_name, make_text())
        except OcpError as error:
            failures.append(str(error))
        except OSError as error:
            failures.append(f"The report cannot be written to {path_text(path)} ({error.strerror}). Check {name}.")
    if failures:
        raise OcpError(" ".join(failures))


def write_whole(path: str, usual_name: str, text: str) -> None:
    """A folder gets a file of the usual name. A symbolic link is followed, and a file keeps its mode and group."""
    if os.path.isdir(path):
        path = os.path.join(path, usual_name)
    if not os.path.exists(path):
        _replace(os.path.realpath(path), text, mode=0o644)
    elif os.path.isfile(path):
        _replace(os.path.realpath(path), text, mode=0o600, like=os.stat(path))
    else:  # such as /dev/null or a pipe, which must stay what it is
        with open(path, "w", encoding="utf-8", errors="replace") as file:
            file.write(text)


def write_private(path: str, text: str) -> None:
    """Only its owner can read it, whatever had that name before."""
    _replace(path, text, mode=0o600)


def file_name(name: str) -> str:
    """It cannot lead out of its folder, and no two names give the same one."""
    escaped = re.sub(r"[/%\x00-\x1f]|^\.", lambda match: f"%{ord(match.group()):02X}", name)
    return os.fsdecode(escaped.encode(errors="surrogateescape"))


def _replace(path: str, text: str, mode: int, like: Optional[os.stat_result] = None) -> None:
    with tempfile.TemporaryDirectory(dir=os.path.dirname(path)) as folder:
        part = os.path.join(folder, "part")
        with open(os.open(part, os.O_WRONLY | os.O_CREAT, mode), "w", encoding="utf-8", errors="replace") as file:
            file.write(text)
        if like:
            with suppress(PermissionError):  # only root can give a file away, and only a member can give it to a group
                os.chown(part, -1, like.st_gid)
                os.chown(part, like.st_uid, -1)
            os.chmod(part, stat.S_IMODE(like.st_mode))
        os.replace(part, path)
