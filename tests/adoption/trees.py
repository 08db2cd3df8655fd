import shutil
from pathlib import Path

from ocp_versions.adoption.plan import plan

ROLES = Path(__file__).with_name("roles")
RELEASES = ("3.5", "3.7", "3.9")


def make_tree(folder, release):
    """Returns the role's folder."""
    for name in ("lib_utils", "openshift_repos"):
        shutil.copytree(ROLES / "stand_ins", folder / "roles" / name)
    return shutil.copytree(ROLES / release, folder / "roles" / "openshift_version")


def contents(role):
    return {
        str(path.relative_to(role)): (path.read_bytes(), path.stat().st_mode)
        for path in role.rglob("*")
        if path.is_file()
    }


def apply(folder, state="present", only=None):
    """What adopt.yml does, without Ansible; `only` cuts the run short after so many files."""
    _, backup, files = plan(str(folder), state)
    for change in ([backup, *files] if state == "present" else [*files, backup])[:only]:
        if change.after is not None:
            Path(change.path).write_bytes(change.after.encode())
        elif change.before is not None:
            Path(change.path).unlink()
