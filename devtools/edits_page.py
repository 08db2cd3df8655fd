"""`make docs`: docs/openshift3-edits.md, from the edits that adopt.yml makes."""

from typing import Iterator

from ocp_versions.openshift3.adoption.edits import (
    DOUBLE_UPGRADE,
    FIRST,
    MAIN,
    ORIGINS_SUFFIX,
    AddCondition,
    AddTasks,
    Edit,
    edits_for,
)

_INTRODUCTION = """\
# OpenShift 3: the edits, task by task

To do by hand what [adopt.yml](openshift3-adopting.md) does, make these edits under `roles/openshift_version`.
`adopt.yml --check --diff` shows them for a tree that it recognizes, in that build's own names for variables.

Added lines take the indentation of the place where they go. Add a condition as the last entry of a `when:` list, or to
a one-line `when:` on a line of its own that starts with `and`. Leave out an edit whose text your tree lacks."""

# For a typical build of each release, its main file and the words by which `edits_for` knows it.
_3_7 = ("repoquery:", "!= openshift_version\n- openshift_pkg_version is not defined")
_3_9 = ("repoquery:", DOUBLE_UPGRADE, "not openshift_is_atomic")
_3_9_NAMES = ("openshift_cli_image", "openshift_service_type", "openshift_is_containerized")
_BUILDS = (("3.5", MAIN, ()), ("3.6 and 3.7", MAIN, _3_7), ("3.9", FIRST, _3_9 + _3_9_NAMES))


def page() -> str:
    lines = [_INTRODUCTION]
    for title, file, words in _BUILDS:
        edits = edits_for({file: " ".join((ORIGINS_SUFFIX, *words))})
        lines += [f"\n## {title}", *(line for edit in edits for line in _described(edit))]
    return "\n".join(lines) + "\n"


def _described(edit: Edit) -> Iterator[str]:
    if isinstance(edit, AddTasks):
        where = f"Add {'above' if edit.above else 'below'} the task with `{edit.task.strip(': ')}`"
    elif isinstance(edit, AddCondition):
        where = f"Add this condition to the task or block with `{edit.task}`"
    else:
        where = f"In place of `{edit.old}`"
    yield f"\n**{edit.purpose}** (`{edit.file}`). {where}:"
    yield f"\n```{'yaml' if isinstance(edit, AddTasks) else 'text'}\n{edit.new.strip()}\n```"


if __name__ == "__main__":
    print(page(), end="")
