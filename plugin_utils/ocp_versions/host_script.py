"""A shell script of the pack, as a command for the `raw` module, and the error of a host that could not run it."""

import re
from typing import Mapping

_NOISE = re.compile(
    r"(Shared c|C)onnection to .* closed|non-zero return code|Warning: Permanently added|OpenSSH_|debug\d:"
)


def read_script(path: str) -> str:
    """The script as one line, which any login shell hands to sh unchanged. csh would run further lines itself."""
    with open(path, encoding="utf-8") as file:
        return " ".join(line.strip() for line in file if line.strip() and not line.lstrip().startswith("#"))


def host_error(result: Mapping[str, object]) -> str:
    """Through a terminal, ssh puts the host's errors into stdout, and only its own farewell into stderr."""
    texts = (str(result.get(key) or "") for key in ("msg", "stderr", "stdout"))
    telling = (
        [line.strip() for line in text.splitlines() if line.strip() and not _NOISE.search(line)] for text in texts
    )
    return "; ".join(lines[-1] for lines in telling if lines) or f"no output, exit status {result.get('rc')}"
