"""Where this copy of the pack keeps its plugins."""

import os

_PARENT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))


def plugin_folder(kind: str) -> str:
    """`filter_plugins` in a clone or a collection tarball, and `filter` where a wheel has put it."""
    in_clone = os.path.join(_PARENT, kind + "_plugins")
    return in_clone if os.path.isdir(in_clone) else os.path.join(_PARENT, kind)
