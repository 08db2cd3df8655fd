"""Small JSON files in a run's private folder, through which its workers share what they know."""

import hashlib
import json
import os


def fingerprint(folder: str, text: str) -> str:
    """The text may hold a login, so only this reaches the disk: a hash, salted with the folder's random name."""
    return hashlib.sha256((folder + text).encode()).hexdigest()


def write_record(path: str, record: object) -> None:
    """A reader sees all of it or none."""
    part = f"{path}.{os.getpid()}"
    with open(part, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        json.dump(record, file)
    os.replace(part, path)
