"""The filters, called as Ansible calls them."""

import runpy
from contextlib import suppress
from functools import partial
from typing import Callable, List

from ansible.errors import AnsibleFilterError
from ansible.plugins.test.core import TestModule

from devtools.playbooks import ROOT

from .timing import Figures, best, peak_mib

# Repeated, each of these nearly matches one of the patterns, on one endless line or on many of the longest.
_PIECES = ("3.", "1-", "a/", "openshift-", "origin-a ", "v3.9.1-0.", " ", "{", "oc ", "version True ", "kind: a", " a:")
_AWKWARD = [*_PIECES, *((piece * 1000)[:1000] + " \n" for piece in _PIECES)]


def measure() -> Figures:
    ours = runpy.run_path(str(ROOT / "filter_plugins/ocp_precise_version.py"))["FilterModule"]().filters()
    calls = (
        partial(ours["ocp_rpm_image_compatible"], "3.8.37", "v3.8.36"),
        partial(TestModule().tests()["version"], "3.8.37", "3.8.36", "=="),
    )
    pack, ansible = best(calls, (5000, 5000))
    yield (
        "ocp_rpm_image_compatible against Ansible's version test",
        f"{pack / ansible:.2f}x ({pack * 1e6:.1f} us against {ansible * 1e6:.1f} us)",
    )

    sizes = [
        partial(ours["ocp_precise_version"], "3.9", rpms=_rpms(count), images=_tags(count)) for count in (50000, 5000)
    ]
    large, small = best(sizes, (1, 10))
    yield (
        "ocp_precise_version, 50,000 candidates against 5,000: time",
        f"{large / small:.1f}x ({large:.2f} s against {small:.3f} s)",
    )
    large, small = map(peak_mib, sizes)
    yield "  memory", f"{large / small:.1f}x ({large:.1f} MiB against {small:.1f} MiB)"

    growth = {}
    for name in ("ocp_version", "ocp_available_versions"):
        for piece in _AWKWARD:
            texts = (piece * (length // len(piece)) for length in (200000, 20000))
            large, small = best([partial(_read_or_refuse, ours[name], text) for text in texts], (1, 10))
            growth[large / small] = f"{name} on {piece[:20]!r}, {large:.3f} s"
    yield (
        "awkward text, 200,000 characters against 20,000: time, at worst",
        f"{max(growth):.1f}x ({growth[max(growth)]})",
    )


def _read_or_refuse(read: Callable[[str], object], text: str) -> None:
    with suppress(AnsibleFilterError):
        read(text)


def _tags(count: int) -> List[str]:
    return [f"v3.9.{number * 7919 % count}" for number in range(count)]


def _rpms(count: int) -> List[str]:
    return [f"3.9.{number * 7919 % count}-1.el7" for number in range(count)]
