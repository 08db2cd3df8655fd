"""Where this copy of the pack keeps its parts."""

from __future__ import absolute_import

import os

_UTILS = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))

CORE_PROGRAM = os.path.join(_UTILS, "ocp_versions", "__main__.py")


def plugin_folder(kind):
    # type: (str) -> str
    """`filter_plugins` in a clone or a collection tarball, and `filter` where a wheel has put it."""
    parent = os.path.dirname(_UTILS)
    in_clone = os.path.join(parent, kind + "_plugins")
    return in_clone if os.path.isdir(in_clone) else os.path.join(parent, kind)
