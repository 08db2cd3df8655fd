"""preflight.yml on a mixed fleet whose facts are given."""

import statistics
import tempfile
from functools import partial
from pathlib import Path

from devtools.images import reports
from devtools.lab.world import World
from devtools.playbooks import ROOT
from devtools.registry import Registry

from .timing import DELAY, Figures, play, ratio, requests_of, rounds, run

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
_DEFAULT_3_11 = """
[masters]
m[1:3]
[etcd]
m[1:3]
[nodes]
n[1:10]
[all:vars]
openshift_deployment_type=openshift-enterprise
openshift_release=v3.11
oreg_url={host}/openshift3/ose-${{component}}:${{version}}
ocp_available_rpms=3.11.43,3.11.88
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
    yield from _images()


def _images() -> Figures:
    with Registry(delay=DELAY) as registry, tempfile.TemporaryDirectory() as name:
        World({"groups": {}, "images": ["v3.11.88=v3.11", "v3.11.43"]}).serve(registry)
        inventory = _DEFAULT_3_11.format(host=registry.host)
        runs = []
        for number, more in enumerate(("", "ocp_skip_images=*\nopenshift_image_tag=v3.11.88")):
            (Path(name) / str(number)).write_text(inventory + more)
            runs.append(partial(run, ROOT / "playbooks" / "preflight.yml", Path(name) / str(number)))
        requests = requests_of(registry, runs[0])
        added = statistics.median(checked - skipped for checked, skipped in zip(*rounds(*runs)))
    yield "preflight of a default 3.11: time that all its registry work adds", f"{added:.2f} s ({requests} requests)"
