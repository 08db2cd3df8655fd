"""Writing a report on the controller."""

import os
import tempfile


def write_whole(path: str, usual_name: str, text: str) -> None:
    """Whole or not at all. As with the `copy` module, a folder gets a file of the usual name."""
    path = os.path.join(path, usual_name) if os.path.isdir(path) else path
    with tempfile.TemporaryDirectory(dir=os.path.dirname(path)) as folder:
        part = os.path.join(folder, "part")
        with open(part, "w", encoding="utf-8") as file:
            file.write(text)
        os.chmod(part, 0o644)
        os.replace(part, path)
