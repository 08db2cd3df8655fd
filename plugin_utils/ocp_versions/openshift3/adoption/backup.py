"""The one file that adoption leaves in the role: what each edited file held before.

Format 1 is `{"format": 1, "files": {PATH: {"original": TEXT, "sha256": HASH, "adopted": [HASH, ...]}}}`.
`sha256` is the original's hash, and `adopted` holds the hash of each edited form that the pack has written.
Every later release must go on reading it.
"""

import hashlib
import json
from typing import Dict, List, NamedTuple

from ...errors import OcpError
from .edits import FILES

NAME = ".ocp-versions-backup.json"
FORMAT = 1


class Saved(NamedTuple):
    original: str
    adopted: List[str]


Backup = Dict[str, Saved]


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def dump(backup: Backup) -> str:
    files = {name: {**saved._asdict(), "sha256": checksum(saved.original)} for name, saved in backup.items()}
    return json.dumps({"format": FORMAT, "files": files}, indent=1, sort_keys=True) + "\n"


def load(text: str, path: str) -> Backup:
    try:
        document = json.loads(text)
        if document["format"] > FORMAT:
            raise OcpError(f"{path} was written by a later release of ansible-ocp-versions. Use that release.")
        files = document["files"]
        if all(name in FILES and checksum(entry["original"]) == entry["sha256"] for name, entry in files.items()):
            return {name: Saved(entry["original"], list(entry["adopted"])) for name, entry in files.items()}
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise OcpError(f"The backup {path} is damaged. Restore the role from git or from its RPM, and delete that file.")
