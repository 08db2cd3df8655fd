"""What the lab saw, kept as JSON with one world to a line, so that the tests can use it with no installer at hand."""

import json
from pathlib import Path
from typing import Any, Dict

Json = Dict[str, Any]


def load_records(path: Path) -> Dict[str, Json]:
    return dict(json.loads(path.read_text())) if path.exists() else {}


def save_records(path: Path, records: Dict[str, Json]) -> None:
    lines = (f"{json.dumps(name)}: {json.dumps(records[name], sort_keys=True)}" for name in sorted(records))
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")
