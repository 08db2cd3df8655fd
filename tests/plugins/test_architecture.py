"""The folders of the core build on each other in one direction."""

import ast

from graphlib import TopologicalSorter

from devtools.playbooks import ROOT

CORE = ROOT / "plugin_utils/ocp_versions"


def part_of(path):
    """A folder with no folders in it is one part. Any other file is a part of its own."""
    folder = path if path.is_dir() else path.parent
    return path.with_suffix("") if any(folder.glob("*/__init__.py")) else folder


def test_no_two_parts_import_each_other():
    imports = {}
    for path in CORE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.level:
                module = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
                imported = [module / each.name for each in node.names] if module.is_dir() else [module]
                imports.setdefault(part_of(path), set()).update(set(map(part_of, imported)) - {part_of(path)})
    order = list(TopologicalSorter(imports).static_order())
    assert order.index(CORE / "kubernetes") < order.index(CORE / "inputs") < order.index(CORE / "lookups")
