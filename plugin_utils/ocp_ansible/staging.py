"""Handing text to the `copy` module as a file, so that Ansible neither templates nor converts it."""

import os
import tempfile

from ansible import constants


def staged(name: str, text: str) -> str:
    """The path of a new file in the run's temporary folder."""
    path = os.path.join(tempfile.mkdtemp(dir=constants.DEFAULT_LOCAL_TMP), os.path.basename(name))
    with open(path, "w", encoding="utf-8", newline="") as file:
        file.write(text)
    return path
