"""`make docs`: docs/edits.md, from the edits that adopt.yml makes."""

from typing import Iterable, Iterator

from ocp_versions.adoption import layouts
from ocp_versions.adoption.editing import Edit, Insert

_INTRODUCTION = """\
# The edits, task by task

These are the edits that [adopt.yml](adopting.md) makes under `roles/openshift_version`, for making them by hand.
Make those for every tree, then those for your release. `make docs` writes this page from the edits themselves.

`…` stands for any text within a line. Added lines take the indentation of the place where they go. For a name in
angle brackets, use the spelling that your tree uses:

| name | up to 3.7 | 3.9 |
|---|---|---|"""


def page() -> str:
    lines = [_INTRODUCTION]
    lines += [
        f"| `{name}` | `{old}` | `{new}` |".replace(" | default", " \\| default")
        for name, (old, new) in layouts.SPELLINGS.items()
    ]
    lines += [
        "\n## Every tree\n",
        f"From 3.8, read `{layouts.FIRST}` for `{layouts.MAIN}`,",
        f"and `{layouts.FIRST_CONTAINERIZED}` for `{layouts.SET_CONTAINERIZED}`.",
        *_described(layouts.shared_edits(layouts.MAIN, layouts.SET_CONTAINERIZED)),
    ]
    only_3_8 = [edit for edit in layouts.EDITS_3_8 if edit not in layouts.EDITS_3_9]
    for title, edits in (("3.5", layouts.EDITS_3_5), ("3.6 and 3.7", layouts.EDITS_3_6), ("3.9", layouts.EDITS_3_9)):
        lines += [f"\n## {title}", *_described(edits)]
    lines += [
        "\n## Trees with `openshift_version_reinit`\n",
        "3.8 and early 3.9 trees take these in place of the last edit for 3.9.",
    ]
    return "\n".join([*lines, *_described(only_3_8)]) + "\n"


def _described(edits: Iterable[Edit]) -> Iterator[str]:
    for edit in edits:
        if isinstance(edit, Insert):
            where = f"Add above the task with `{edit.before}`" if edit.before else "Add at the end"
            yield f"\n**{edit.task}** (`{edit.file}`). {where}:\n\n```yaml\n{edit.new.strip()}\n```"
        else:
            notes = (f" After `{edit.after}`:" if edit.after else "") + (
                " If your tree has it:" if edit.optional else ""
            )
            change = [sign + line for sign, text in (("-", edit.old), ("+", edit.new)) for line in text.splitlines()]
            yield "\n".join([f"\n**{edit.task}** (`{edit.file}`).{notes}\n", "```diff", *change, "```"])


if __name__ == "__main__":
    print(page(), end="")
