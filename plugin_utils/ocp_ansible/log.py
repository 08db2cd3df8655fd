"""What -vvv shows."""

import sys

from ansible.utils.display import Display


def log(message: str) -> None:
    # On 2.7 only the main script's Display knows the verbosity.
    display = getattr(sys.modules["__main__"], "display", None) or Display()
    display.vvv("ocp_registry: " + message)
