"""The filters, called as Ansible calls them."""

import runpy
import timeit
from functools import partial
from typing import Callable, List, Sequence

from ansible.plugins.test.core import TestModule

from devtools.playbooks import ROOT

from .timing import Figures, peak_mib


def measure() -> Figures:
    ours = runpy.run_path(str(ROOT / "filter_plugins/ocp_filters.py"))["FilterModule"]().filters()
    calls = (
        partial(ours["ocp_rpm_image_compatible"], "3.8.37", "v3.8.36"),
        partial(TestModule().tests()["version"], "3.8.37", "3.8.36", "=="),
    )
    pack, ansible = _best(calls, (5000, 5000))
    yield (
        "ocp_rpm_image_compatible against Ansible's version test",
        f"{pack / ansible:.2f}x ({pack * 1e6:.1f} us against {ansible * 1e6:.1f} us)",
    )

    sizes = [
        partial(ours["ocp_precise_version"], "3.9", rpms=_rpms(count), images=_tags(count)) for count in (50000, 5000)
    ]
    large, small = _best(sizes, (1, 10))
    yield (
        "ocp_precise_version, 50,000 candidates against 5,000: time",
        f"{large / small:.1f}x ({large:.2f} s against {small:.3f} s)",
    )
    large, small = map(peak_mib, sizes)
    yield "  memory", f"{large / small:.1f}x ({large:.1f} MiB against {small:.1f} MiB)"


def _best(calls: Sequence[Callable[[], object]], counts: Sequence[int]) -> List[float]:
    """Seconds for one call: the best of 9 turns, with the garbage collector on.

    The counts make the turns about equally long, or a short one would dodge the noise that a long one cannot.
    """
    turns = [
        [timeit.timeit(call, "import gc; gc.enable()", number=count) / count for call, count in zip(calls, counts)]
        for _ in range(9)
    ]
    return [min(times) for times in zip(*turns)]


def _tags(count: int) -> List[str]:
    return [f"v3.9.{number * 7919 % count}" for number in range(count)]


def _rpms(count: int) -> List[str]:
    return [f"3.9.{number * 7919 % count}-1.el7" for number in range(count)]
