"""preflight.yml on a mixed fleet whose facts are given."""

import tempfile
from functools import partial
from pathlib import Path

from devtools.images import reports
from devtools.playbooks import ROOT
from devtools.registry import Registry

from .timing import DELAY, Figures, play, ratio, rounds, run

_INVENTORY = """
[masters]
h[1:3] containerized=true
[nodes]
h[1:{half}] containerized=true
h[{half}:{count}]
[all:vars]
ocp_image={image}
ocp_upgrade_to=3.9
ocp_installed_version=3.7.44
ocp_available_rpms=3.7.44,3.8.37,3.9.14,3.9.27
ocp_report={folder}/report.json
"""


def measure() -> Figures:
    with Registry(delay=DELAY) as registry, tempfile.TemporaryDirectory() as name:
        folder, image = Path(name), registry.push("ose", reports())
        runs, requests = [], []
        for count in (1000, 100):
            (folder / str(count)).write_text(
                _INVENTORY.format(count=count, half=count // 2, image=image, folder=folder)
            )
            runs.append(partial(run, ROOT / "playbooks" / "preflight.yml", folder / str(count)))
            registry.requests.clear()
            runs[-1]()
            requests.append(len(registry.requests))
        large, small, base = rounds(*runs, partial(run, play(folder / "debug.yml", {"debug": None}), folder / "1000"))
    yield "preflight, 1,000 hosts: time against a play with one debug task", ratio(large, base)
    yield "  time against 100 hosts", ratio(large, small)
    yield "  requests", f"{requests[0]} (100 hosts: {requests[1]})"
