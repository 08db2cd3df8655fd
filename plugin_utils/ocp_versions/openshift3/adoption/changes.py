"""What adopting or restoring a tree would change. Every refusal comes before any change."""

import os
from typing import Dict, List, NamedTuple, Optional

from ...arguments import is_unset, read_path
from ...errors import OcpError, quote
from . import backup
from .edits import FILES, edits_for, is_3_10_or_later

ROLE = os.path.join("roles", "openshift_version")

Files = Dict[str, str]

_MARK = "l_ocp"  # in the names of the variables that the edits add


class Change(NamedTuple):
    path: str
    before: Optional[str]  # None: the file is absent
    after: Optional[str]


class Changes(NamedTuple):
    role: str
    backup: Change
    files: List[Change]
    backup_meanwhile: Optional[str]  # it covers the edits that the role has and those that it will have

    def steps(self) -> List[Change]:
        """The changes, in an order that may be cut short anywhere: no file is edited unless the backup has it."""
        path, before, after = self.backup
        meanwhile = self.backup_meanwhile if self.files else before
        steps = [Change(path, before, meanwhile), *self.files, Change(path, meanwhile, after)]
        return [step for step in steps if step.before != step.after]


def find_role(directory: object) -> str:
    if is_unset(directory):
        raise OcpError("Name the tree to edit: -e openshift_ansible_dir=/usr/share/ansible/openshift-ansible")
    role = os.path.join(read_path(directory), ROLE)
    if not os.path.isdir(role):
        raise OcpError(
            f"{directory} has no {ROLE}. Name the top folder of openshift-ansible 3.5 to 3.9; "
            "3.10 and later have no such version checks."
        )
    return role


def plan(directory: object, state: object) -> Changes:
    if state not in ("present", "absent"):
        raise OcpError(f"state is {quote(state)}. Use present or absent.")
    role = find_role(directory)
    current = {name: _read(role, name) for name in FILES if os.path.exists(os.path.join(role, name))}
    backup_path = os.path.join(role, backup.NAME)
    old_backup = _read(role, backup.NAME) if os.path.exists(backup_path) else None
    saved = {} if old_backup is None else backup.load(old_backup, backup_path)
    wanted = originals = _originals(role, current, saved)
    new_backup, meanwhile = None, old_backup
    if state == "present":
        edited = _edit(role, originals)
        wanted = {**originals, **edited}
        entries = {name: _save(originals[name], text, saved.get(name)) for name, text in edited.items()}
        still_edited = {name: saved[name] for name in saved if current.get(name) != originals.get(name)}
        new_backup, meanwhile = backup.dump(entries), backup.dump({**still_edited, **entries})
    changes = [
        Change(os.path.join(role, name), current[name], wanted[name])
        for name in current
        if wanted[name] != current[name]
    ]
    return Changes(role, Change(backup_path, old_backup, new_backup), changes, meanwhile)


def _originals(role: str, current: Files, saved: backup.Backup) -> Files:
    """The role as it was before adoption. A run that was cut short leaves some files edited and some not."""
    ours = [name for name in saved if name in current and backup.checksum(current[name]) in saved[name].adopted]
    if not ours and not any(_MARK in text for text in current.values()):
        return current  # never adopted, or an update of the installer has replaced every edited file
    if not saved:
        raise OcpError(
            f"{role} already uses the pack, but has no {backup.NAME}: it was edited by hand, or the backup "
            "was deleted. "
            "Leave it as it is, or restore it from git or from its RPM."
        )
    changed = [name for name in saved if name not in ours and current.get(name) != saved[name].original]
    if changed:
        raise OcpError(
            f"Someone has changed {', '.join(changed)} in {role} since it was adopted, and that work would be lost. "
            f"Undo those changes, or restore the role from git or from its RPM; {backup.NAME} there holds "
            "the originals."
        )
    return {**current, **{name: saved[name].original for name in ours}}


def _edit(role: str, files: Files) -> Files:
    if is_3_10_or_later(files):
        raise OcpError(f"{role} is from 3.10 or later, which have no such version checks. There is nothing to adopt.")
    edited: Files = {}
    for edit in edits_for(files):
        text = edited.get(edit.file, files.get(edit.file))
        result = None if text is None else edit.apply(text.replace("\r\n", "\n"))
        if result is None:
            raise OcpError(
                f"{role} is not recognized as the role of openshift-ansible 3.5 to 3.9: {edit.file} "
                + ("is missing" if text is None else f"is not as expected at '{edit.purpose}'")
                + ". Make the edits by hand, as docs/openshift3-edits.md lists them."
            )
        edited[edit.file] = result
    return {name: text.replace("\n", "\r\n") if "\r\n" in files[name] else text for name, text in edited.items()}


def _save(original: str, adopted: str, earlier: Optional[backup.Saved]) -> backup.Saved:
    known = earlier.adopted if earlier and earlier.original == original else []
    return backup.Saved(original, sorted({*known, backup.checksum(adopted)}))


def _read(role: str, name: str) -> str:
    path = os.path.join(role, name)
    try:
        with open(path, encoding="utf-8", newline="") as file:
            return file.read()
    except (OSError, UnicodeError) as error:
        raise OcpError(f"Cannot read {path} ({error}). It must be a readable UTF-8 file.") from None
