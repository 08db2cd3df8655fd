"""Making a plan's changes: all or none, one run at a time, with every file's owner and mode kept."""

import contextlib
import fcntl
import glob
import os
import shutil
import tempfile
from typing import Iterator, List, Optional

from ...errors import OcpError
from . import backup
from .changes import Change, Changes
from .edits import FILES

_PART_PREFIX = ".ocp-versions-"  # mkstemp adds eight characters


@contextlib.contextmanager
def locked(role: str) -> Iterator[None]:
    """Other runs wait. The lock is on the folder itself, so it leaves no file and ends with its process."""
    try:
        folder = os.open(role, os.O_RDONLY)
    except OSError as error:
        raise OcpError(
            f"Cannot read {role} ({error.strerror}). Run as a user with permission, or with --become."
        ) from None
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


def write(plan: Changes) -> None:
    model = plan.files[0].path if plan.files else plan.role
    _remove_leftovers(plan.role)
    begun: List[Change] = []
    try:
        for change in plan.steps():
            begun.append(change)
            _put(change.path, change.after, model)
    except OSError as error:
        failure = f"{begun[-1].path} could not be written ({error.strerror})"
        if not _undo(begun, model):
            remedy = "Check permissions and free space, and run adopt.yml again."
            raise OcpError(f"{failure}, nor could every file be put back. {remedy}") from None
        raise OcpError(f"{failure}, so {plan.role} is left as it was. Check its permissions and free space.") from None


def _remove_leftovers(role: str) -> None:
    """A run that was killed may have left a file half written. No other run is writing, since this one has the lock."""
    for folder in {os.path.dirname(os.path.realpath(os.path.join(role, name))) for name in (backup.NAME, *FILES)}:
        for path in glob.glob(os.path.join(glob.escape(folder), _PART_PREFIX + "[a-z0-9_]" * 8)):
            with contextlib.suppress(OSError):  # it does no harm, and a run by its owner will remove it
                os.remove(path)


def _undo(changes: List[Change], model: str) -> bool:
    """It stops at the first file that it cannot put back, so the backup outlasts every edit."""
    try:
        for change in reversed(changes):
            _put(change.path, change.before, model)
    except OSError:
        return False
    return True


def _put(path: str, text: Optional[str], model: str) -> None:
    """None removes the file. A new file takes its mode and group from `model`, so that the same people can use it."""
    path = os.path.realpath(path)
    exists = os.path.exists(path)
    if text is None:
        if exists:
            os.remove(path)
        return
    content = text.encode()
    if exists:
        with open(path, "rb") as file:
            if file.read() == content:
                return
    try:
        _replace(path, content, path if exists else model)
    except PermissionError:
        if not exists:
            raise
        # Only root can give a new file to another owner. A member of the file's group can still write into it.
        with open(path, "r+b") as file:
            file.write(content)
            file.truncate()
            os.fsync(file)


def _replace(path: str, content: bytes, model: str) -> None:
    """In one step, so that a crash leaves the old file or the new one."""
    descriptor, part = tempfile.mkstemp(dir=os.path.dirname(path), prefix=_PART_PREFIX)
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file)
        owner = os.stat(model)
        if model == path:
            os.chown(part, owner.st_uid, owner.st_gid)
        else:
            with contextlib.suppress(PermissionError):
                os.chown(part, owner.st_uid if os.geteuid() == 0 else -1, owner.st_gid)
        shutil.copystat(model, part)  # the mode, and ACLs and the SELinux label
        os.utime(part)
        os.replace(part, path)
    except OSError:
        os.remove(part)
        raise
