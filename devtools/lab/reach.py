"""Which of a tree's playbooks reach the openshift_version role, found by following its includes and its roles."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any, Iterator, List, Set

import yaml

ROLE = "openshift_version"

_FILE_KEYS = ("include", "include_tasks", "import_tasks", "import_playbook")
_ROLE_KEYS = ("include_role", "import_role")
_ROLE_LISTS = ("roles", "dependencies")
# Playbooks in these folders are parts of others, and nobody runs them by themselves.
_PARTS = {"common", "private", "init", "tasks", "roles", "templates", "files"}


def playbooks_that_reach_the_role(tree: Path) -> List[str]:
    found = []
    for path in sorted((tree / "playbooks").rglob("*.yml")):
        name = path.relative_to(tree)
        if not _PARTS.intersection(name.parts) and _reaches(path.resolve(), tree, set()):
            found.append(str(name))
    return found


def _reaches(path: Path, tree: Path, visited: Set[Path]) -> bool:
    if path in visited or not path.is_file():
        return False
    visited.add(path)
    if path.parent.parent.name == ROLE:
        return True
    return any(_reaches(other.resolve(), tree, visited) for other in _files_used(_load(path), path.parent, tree))


def _files_used(node: Any, folder: Path, tree: Path) -> Iterator[Path]:
    """Conditions are not evaluated, and a name that is a template stands for every file that it could be."""
    if isinstance(node, list):
        for item in node:
            yield from _files_used(item, folder, tree)
    elif isinstance(node, dict):
        for key, value in node.items():
            if key in _FILE_KEYS and isinstance(value, str):
                yield from folder.glob(re.sub(r"(\{\{.*?\}\})+", "*", value).split()[0])
            elif key in _ROLE_KEYS or (key in _ROLE_LISTS and isinstance(value, list)):
                for role in value if isinstance(value, list) else [value]:
                    yield from _files_of_role(role, tree)
            else:
                yield from _files_used(value, folder, tree)


def _files_of_role(role: Any, tree: Path) -> Iterator[Path]:
    entry = role if isinstance(role, dict) else {"name": role}
    folder = tree / "roles" / Path(str(entry.get("role") or entry.get("name"))).name
    yield from folder.glob("meta/main.y*ml")
    yield from folder.glob(f"tasks/{Path(entry.get('tasks_from', 'main')).stem}.y*ml")


@lru_cache(maxsize=None)
def _load(path: Path) -> Any:
    return yaml.load(path.read_text(), yaml.BaseLoader)
