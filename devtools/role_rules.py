"""`make rules`: verifies the edited YAML of every build of openshift-ansible against the rules for the edits.

docs/openshift3-adopting.md states the rules. Nothing here runs a role, so it needs only a clone of the installer.
"""

import difflib
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Dict, Iterator, List, NamedTuple

import yaml

from ocp_versions.openshift3.adoption.changes import ROLE, Change, plan

from .lab.machines import check_out

MOST_ADDED_LINES = 29

_BUILDS = r"(?:.*/)?(openshift-ansible-3\.[5-9]\..*|release-(?:1\.5|3\.[6-9]))"
# What an added task may do. None of these stops a host, changes one, or brings in other tasks.
_HARMLESS_KEYS = {"name", "set_fact", "repoquery", "command", "changed_when", "register", "ignore_errors"}
_COMMAND_LINE = r"ansible_(?:run|skip)_tags|ansible_play|playbook_dir|ansible_limit|lookup\('(?!ocp_registry')"


class Task(NamedTuple):
    keys: Dict[str, Any]  # all but `when`
    conditions: List[str]  # those of the blocks around it, and then its own
    ignores_errors: bool


def added_lines(changes: List[Change]) -> List[str]:
    differences = (difflib.ndiff((old or "").splitlines(), (new or "").splitlines()) for _, old, new in changes)
    return [line[2:] for lines in differences for line in lines if line.startswith("+ ")]


def broken_rules(changes: List[Change]) -> List[str]:
    """Each way in which these changes to a role break a rule."""
    added = added_lines(changes)
    broken = [f"It depends on how Ansible was started: {line}" for line in added if re.search(_COMMAND_LINE, line)]
    if len(added) > MOST_ADDED_LINES:
        broken.append(f"It adds {len(added)} lines.")
    for change in changes:
        stock, adopted = (list(_tasks(yaml.safe_load(text or ""), [], False)) for text in (change.before, change.after))
        broken += _broken_in_one_file(stock, adopted)
    return broken


def _broken_in_one_file(stock: List[Task], adopted: List[Task]) -> Iterator[str]:
    """The stock tasks must all be there, in their order. Any task between them is an added one."""
    unmet = list(stock)
    for task in adopted:
        if unmet and _is_the_same_task(unmet[0], task):
            own = unmet.pop(0)
            if not all(_is_kept(condition, task) for condition in own.conditions):
                yield f"It loses a condition: {own.keys}"
            if task.ignores_errors != own.ignores_errors:
                yield f"It changes whether errors are ignored: {own.keys}"
        elif not set(task.keys) <= _HARMLESS_KEYS or not task.keys.get("command", "repoquery").startswith("repoquery"):
            yield f"It adds a task that may stop or change a host: {task.keys}"
        elif not task.ignores_errors:
            yield f"It adds a task that can fail: {task.keys}"
    yield from (f"It removes or rewrites a task: {task.keys}" for task in unmet[:1])


def _is_the_same_task(stock: Task, adopted: Task) -> bool:
    """A `set_fact` may compute its value otherwise, as long as any filter of the pack in it has a default."""
    if "set_fact" not in stock.keys or stock.keys == adopted.keys:
        return stock.keys == adopted.keys
    facts = adopted.keys.get("set_fact", {})
    can_fail = "| ocp_" in str(facts) and "default=" not in str(facts)
    is_alike = {**adopted.keys, "set_fact": list(facts)} == {**stock.keys, "set_fact": list(stock.keys["set_fact"])}
    return is_alike and not can_fail


def _is_kept(condition: str, task: Task) -> bool:
    """After `a or b`, an added `and c` leaves `a` as it is and narrows `b`. So the whole is never wider."""
    return any(own == condition or _only_narrows(own, condition) for own in task.conditions)


def _only_narrows(whole: str, start: str) -> bool:
    added = whole[len(start) :]
    while re.search(r"\([^()]*\)", added):
        added = re.sub(r"\([^()]*\)", "", added)
    return whole.startswith(start + " and ") and not re.search(r" (or|if) ", added)


def _tasks(entries: List[Dict[str, Any]], conditions: List[str], ignores_errors: bool) -> Iterator[Task]:
    for entry in entries:
        when = entry.pop("when", [])
        own = [*conditions, *(when if isinstance(when, list) else [when])]
        ignores = ignores_errors or entry.get("ignore_errors") is True
        if "block" in entry:
            yield from _tasks(entry["block"], own, ignores)
        else:
            yield Task(entry, own, ignores)


def _builds_by_role(upstream: str) -> Dict[str, List[str]]:
    """The tags and branches from 3.5 to 3.9, by the hash of their role."""
    git = ("git", "-C", upstream)
    names = subprocess.check_output([*git, "for-each-ref", "--format=%(refname:short)"], text=True).split()
    builds = [name for name in names if re.fullmatch(_BUILDS, name)]
    roles = subprocess.check_output([*git, "rev-parse", *(f"{name}:{ROLE}" for name in builds)], text=True).split()
    by_role: Dict[str, List[str]] = {}
    for role, name in zip(roles, builds):
        by_role.setdefault(role, []).append(name)
    return by_role


def main(upstream: str) -> bool:
    by_role, is_right = _builds_by_role(upstream), True
    for role, builds in by_role.items():
        with tempfile.TemporaryDirectory() as tree:
            Path(tree, ROLE).parent.mkdir()
            check_out(upstream, role, Path(tree, ROLE))
            changes = plan(tree, "present").files
        broken = broken_rules(changes)
        is_right = is_right and not broken
        summary = f"{builds[0]} and {len(builds) - 1} more: {len(added_lines(changes))} added lines"
        print(f"{'WRONG' if broken else 'ok   '} {summary}", *broken, sep="\n      ")
    print(f"{sum(map(len, by_role.values()))} builds, with {len(by_role)} different roles")
    return is_right and bool(by_role)


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1]))
