"""The plan as JSON. Format 1 is stored by users, so a change of meaning needs a new number."""

import json
import os
import tempfile
from typing import Dict, List

from ..rules.releases import dotted
from .plan import Plan
from .stage import THIS_HOST

FORMAT = 1


def write_report(path: str, plan: Plan) -> None:
    """Whole or not at all. As with the `copy` module, a folder gets a file of the usual name."""
    path = os.path.join(path, "report.json") if os.path.isdir(path) else path
    with tempfile.TemporaryDirectory(dir=os.path.dirname(path)) as folder:
        part = os.path.join(folder, "part")
        with open(part, "w", encoding="ascii") as file:
            file.write(report(plan))
        os.chmod(part, 0o644)
        os.replace(part, path)


def report(plan: Plan) -> str:
    hosts: Dict[str, List[Dict[str, object]]] = {}
    for names, row, remedy in plan.entries:
        line: Dict[str, object] = {
            "hop": dotted(row.hop) if row.hop else None,
            "version": row.decision.version.bare if row.decision else None,
            "rpm_check": row.rpm_check,
            "ok": row.decision is not None,
        }
        reason = f"{row.reason} Or {remedy}." if remedy else row.reason
        for name in names:
            hosts.setdefault(name, []).append({**line, "reason": reason.replace(THIS_HOST, name)})
    return json.dumps({"format": FORMAT, "ok": plan.ok, "settings": plan.settings, "hosts": hosts}, indent=2) + "\n"
