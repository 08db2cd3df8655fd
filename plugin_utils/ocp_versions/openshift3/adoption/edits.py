"""The edits for each shape that the role has had from 3.5 to 3.9. They are made on text, so every other byte stays.

`apply` gives None when the text is not as the edit expects.

docs/openshift3-adopting.md has the rules that every edit must keep, and devtools/role_rules.py verifies them.
"""

import os
import re
import textwrap
from typing import Dict, List, Mapping, NamedTuple, Optional, Union

MAIN = "tasks/main.yml"
SET_CONTAINERIZED = "tasks/set_version_containerized.yml"
FIRST = "tasks/first_master.yml"
FIRST_CONTAINERIZED = "tasks/first_master_containerized_version.yml"
FIRST_RPM = "tasks/first_master_rpm_version.yml"
CHECK = "tasks/masters_and_nodes.yml"
# No edit touches these, but the backup of an earlier release may hold them.
_ONCE_EDITED = ("defaults/main.yml", "meta/main.yml", "tasks/check_available_rpms.yml", "tasks/set_version_rpm.yml")
FILES = (MAIN, SET_CONTAINERIZED, FIRST, FIRST_CONTAINERIZED, FIRST_RPM, CHECK, *_ONCE_EDITED)

_PROTECTION = 'openshift_version: "{{ openshift.common.version }}"'
_COMPARISON = "Fail if rpm version and docker image version are different"
DOUBLE_UPGRADE = "l_double_upgrade_cp_reset_version"
ORIGINS_SUFFIX = "[0:2][1:] | join('-')"  # it cuts out what follows the version, and upstream fixed that in 3.9.17
_PINS_SWITCH_IT_OFF = r"!= openshift_version\n(?: *#.*\n)* *- openshift_pkg_version is not defined"

_PACKAGE = "<service> ~ ('-excluder' if <containerized> | bool else openshift_pkg_version | default(''))"
_REPOQUERY_MODULE = 'repoquery: {name: "{{ ' + _PACKAGE + ' }}", show_duplicates: true, ignore_excluders: true}'
# The oldest trees have no such module. The excluders hide OpenShift's packages behind the exclude= line of yum.conf.
_REPOQUERY_COMMAND = (
    "command: repoquery --plugins --show-duplicates --setopt=exclude= --qf '%{version}-%{release}' "
    "{{ (" + _PACKAGE + ") | quote }}\nchanged_when: false"
)


class SetValue(NamedTuple):
    """The one `old` becomes `new`."""

    file: str
    purpose: str
    old: str
    new: str

    def apply(self, text: str) -> Optional[str]:
        return text.replace(self.old, self.new) if text.count(self.old) == 1 else None


class AddTasks(NamedTuple):
    """`new` goes below the one task that holds the text `task`, or with `above`, above it."""

    file: str
    purpose: str
    task: str
    new: str
    above: bool = False

    def apply(self, text: str) -> Optional[str]:
        lines = _lines(text)
        task = _find_task(lines, self.task)
        if task is None:
            return None
        new = textwrap.indent(self.new, " " * _depth(lines[task.start]))
        lines.insert(*((task.start, new) if self.above else (task.stop, "\n" + new)))
        return "".join(lines)


class AddCondition(NamedTuple):
    """`new` goes at the end of the `when:` of the one task or block that holds the text `task`."""

    file: str
    purpose: str
    task: str
    new: str

    def apply(self, text: str) -> Optional[str]:
        lines = _lines(text)
        task = _find_task(lines, self.task)
        if task is None:
            return None
        indent = " " * (_depth(lines[task.start]) + 2)
        # A `when:` that is not the task's last key is not as expected, since the condition would join another key.
        last_key = next((lines[number] for number in reversed(task) if re.match(rf"{indent}\w+:", lines[number])), "")
        if not last_key.startswith(indent + "when:"):
            return None
        is_a_list = last_key.strip() == "when:"
        lines.insert(task.stop, f"{indent}- {self.new}\n" if is_a_list else f"{indent}  and {self.new}\n")
        return "".join(lines)


Edit = Union[SetValue, AddTasks, AddCondition]


def _lines(text: str) -> List[str]:
    return (text if text.endswith("\n") else text + "\n").splitlines(keepends=True)


def _find_task(lines: List[str], fragment: str) -> Optional[range]:
    """The numbers of the lines of the innermost task that holds the fragment. None unless exactly one line has it."""
    found = [number for number, line in enumerate(lines) if fragment in line]
    if len(found) != 1:
        return None

    def starts_its_task(number: int) -> bool:
        # A task starts with a dash and a key. That tells it from an entry of a `when:` list.
        is_outside = number == found[0] or _depth(lines[number]) < _depth(lines[found[0]])
        return is_outside and re.match(r" *- \w+:(\s|$)", lines[number]) is not None

    start = next(filter(starts_its_task, range(found[0], 0, -1)), 0)
    end = start + 1
    for below in range(start + 1, len(lines)):
        if lines[below].strip():
            if _depth(lines[below]) <= _depth(lines[start]):
                break
            end = below + 1
    return range(start, end)


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def is_3_10_or_later(files: Mapping[str, str]) -> bool:
    return FIRST in files and FIRST_CONTAINERIZED not in files and FIRST_RPM not in files


def edits_for(files: Mapping[str, str]) -> List[Edit]:
    """The edits for the one layout that these files could be, in their spellings. If all apply, they are it."""
    role = "".join(files.values()).replace("\r\n", "\n")
    if FIRST in files:
        edits = _settle_the_version(FIRST, "- include_tasks: ") + _narrow_the_comparison(CHECK, role)
    else:
        edits = _settle_the_version(MAIN, ": set_version_containerized.yml")
        if "!= openshift_version" in role:
            edits += _narrow_the_comparison(MAIN, role)
    if ORIGINS_SUFFIX in role:
        file = FIRST_CONTAINERIZED if FIRST in files else SET_CONTAINERIZED
        edits.append(SetValue(file, "Read the version that Docker reports for Origin", ORIGINS_SUFFIX, "[0][1:]"))
    if DOUBLE_UPGRADE in role:
        edits += _pass_through_3_8(role)
    spellings = _spellings(role, is_rewritten=FIRST in files)
    return [edit._replace(new=_spelled(edit.new, spellings)) for edit in edits]


def _settle_the_version(file: str, last_include: str) -> List[Edit]:
    return [
        SetValue(
            file,
            "Let a precise openshift_image_tag replace the floating tag that a host runs",
            _PROTECTION,
            'openshift_version: "{{ openshift.common.version'
            " | ocp_precise_version(image_tag=openshift_image_tag, default=openshift.common.version)"
            " if <containerized> | bool and openshift_image_tag is defined and openshift_upgrade_target is not defined"
            ' else openshift.common.version }}"',
        ),
        AddTasks(file, "Make a floating version precise", last_include, _tasks("make_precise")),
    ]


def _narrow_the_comparison(file: str, role: str) -> List[Edit]:
    edits: List[Edit] = []
    if file == MAIN:
        needs_an_rpm = "openshift_version | ocp_hop_requires_rpm_check(containerized=true, excluders=<excluders>)"
        edits.append(AddCondition(file, "Pass a host that installs no RPM", _COMPARISON, needs_an_rpm))
    rpms = "<newest rpm>"
    if not re.search(_PINS_SWITCH_IT_OFF, role):
        # Without this, a pin that the edits honor would be stopped for being older than the newest RPM.
        edits.append(AddTasks(file, "List the older RPMs", _COMPARISON, _tasks("list_older_rpms"), above=True))
        rpms = "l_ocp_rpms | ocp_available_versions(openshift_release | default(none))"
    versions_differ = f"not {rpms} | ocp_rpm_image_compatible(<proven tag> | default(openshift_version, true))"
    release_is_not_enough = (
        "not (<newest rpm> | ocp_rpm_image_compatible(openshift_version, level='release') and"
        " (openshift.common.version | default('') in [openshift_version, openshift_version | ocp_release]"
        " or <containerized> | bool and openshift_upgrade_target is defined))"
    )
    return [
        *edits,
        AddCondition(file, "Compare versions, not strings", _COMPARISON, versions_differ),
        AddCondition(file, "Compare only releases where that RPM is not needed", _COMPARISON, release_is_not_enough),
    ]


def _pass_through_3_8(role: str) -> List[Edit]:
    edits: List[Edit] = [
        AddTasks(FIRST, "Read ocp_hop_versions", "- include_tasks: ", _tasks("pin_the_hop"), above=True),
        AddCondition(FIRST_RPM, "Keep that version", f"or {DOUBLE_UPGRADE}", "not openshift_version | ocp_is_precise"),
    ]
    if "not openshift_is_atomic" in role:  # later builds check no containerized host
        needs_an_rpm = (
            f"('3.8' if {DOUBLE_UPGRADE} else '3.9')"
            " | ocp_hop_requires_rpm_check('3.9', containerized=<containerized> | bool, excluders=<excluders>)"
        )
        edits.append(AddCondition(CHECK, "Check no host that installs no RPM", "# block when", needs_an_rpm))
    return edits


def _spellings(role: str, is_rewritten: bool) -> Dict[str, str]:
    """What each placeholder stands for. Upstream renamed its variables from build to build."""

    def renamed(new: str, old: str) -> str:
        return new if new in role else old

    has_new_flags = "openshift_is_containerized" in role
    return {
        "<list the rpms>": _REPOQUERY_MODULE if "repoquery:" in role else _REPOQUERY_COMMAND,
        "<image>": renamed("openshift_cli_image", "openshift.common.cli_image"),
        "<service>": renamed("openshift_service_type", "openshift.common.service_type"),
        "<containerized>": "openshift_is_containerized" if has_new_flags else "is_containerized",
        "<atomic>": "openshift_is_atomic" if has_new_flags else "openshift.common.is_atomic",
        "<excluders>": "openshift_enable_excluders | default(true) | bool",
        "<target>": "'3.9', " if DOUBLE_UPGRADE in role else "",
        "<newest rpm>": "rpm_results" if is_rewritten else "openshift_rpm_version",
        "<proven tag>": "hostvars[groups.oo_first_master.0].l_ocp_tag" if is_rewritten else "l_ocp_tag",
    }


def _spelled(text: str, spellings: Mapping[str, str]) -> str:
    """A spelling may hold later placeholders. One of several lines is indented to where its placeholder stood."""
    for placeholder, spelling in spellings.items():
        before = text.partition(placeholder)[0].rpartition("\n")[2]
        text = text.replace(placeholder, spelling.replace("\n", "\n" + " " * len(before)))
    return text


def _tasks(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), "tasks", name + ".yml"), encoding="utf-8") as file:
        return file.read()
