"""The filters, called as Ansible calls them."""

import runpy
from functools import partial
from typing import List

from ansible.plugins.test.core import TestModule

from devtools.playbooks import ROOT

from .timing import Figures, best, peak_mib


def measure() -> Figures:
    ours = runpy.run_path(str(ROOT / "filter_plugins/ocp_filters.py"))["FilterModule"]().filters()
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


def _tags(count: int) -> List[str]:
    return [f"v3.9.{number * 7919 % count}" for number in range(count)]


def _rpms(count: int) -> List[str]:
    return [f"3.9.{number * 7919 % count}-1.el7" for number in range(count)]
