import shutil
from pathlib import Path

from ocp_versions.openshift3.adoption.changes import plan
from ocp_versions.openshift3.adoption.writing import write

ROLES = Path(__file__).with_name("roles")
RELEASES = ("3.5", "3.7", "3.9")
RELEASED_PACKS = ("1.0.0", "1.1.0", "1.2.0", "1.3.0")


def make_tree(folder, release):
    """Returns the role's folder."""
    for name in ("lib_utils", "openshift_repos"):
        shutil.copytree(ROLES / "stand_ins", folder / "roles" / name)
    return shutil.copytree(ROLES / release, folder / "roles" / "openshift_version")


def contents(role):
    return {
        str(path.relative_to(role)): (path.read_bytes(), path.stat().st_mode, path.stat().st_uid, path.stat().st_gid)
        for path in role.rglob("*")
        if path.is_file()
    }


def make_released_tree(folder, release, adopted_by):
    """The same tree as adopt.yml of an earlier release of the pack left it, with its backup."""
    edited = ROLES / f"adopted_by_{adopted_by}" / release
    return shutil.copytree(edited, make_tree(folder, release), dirs_exist_ok=True)


def apply(folder, state="present", only=None):
    """What adopt.yml does, without Ansible; `only` cuts the run short after so many files."""
    planned = plan(str(folder), state)
    if only is None:
        write(planned)
        return
    for change in planned.steps()[:only]:
        if change.after is None:
            Path(change.path).unlink()
        else:
            Path(change.path).write_bytes(change.after.encode())
