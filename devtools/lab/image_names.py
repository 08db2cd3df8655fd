"""The installer's own defaults for its images, rendered and recorded, for holding the image records to them."""

import itertools
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Dict, List

from ocp_versions.openshift3.installer.pulls import IMAGES
from ocp_versions.openshift3.installer.tree import read_tree

from ..playbooks import ROOT
from .generate import RELEASES
from .machines import check_out
from .records import Json, save_records

IMAGE_NAMES = Path(__file__).with_name("image_names.json")

_NAMESPACES = {"origin": "openshift/origin", "openshift-enterprise": "openshift3/ose"}
_OREG_URLS = {
    "default": None,
    "mirror": "mirror.example.com/{}-${{component}}:${{version}}",
    "port-and-no-dot": "mirror:5000/{}-${{component}}:${{version}}",
    "deep-path": "mirror.example.com/team/{}-${{component}}:${{version}}",
    "satellite": "satellite.example.com/org-{flat}-${{component}}:${{version}}",
}


def record_image_names(upstream: str) -> None:
    names = sorted({name for record in IMAGES for field in record.overrides for name in field})
    records: Dict[str, Json] = {}
    for release in RELEASES:
        for tree, _ in release.trees:
            inventories = _inventories(release.name, release.new)
            with tempfile.TemporaryDirectory() as folder:
                check_out(upstream, tree, Path(folder))
                build = read_tree(folder)._asdict()
                rendered = _render(folder, names, list(inventories.values()))
            cases = zip(inventories.items(), rendered)
            records[tree] = {
                "build": build,
                "cases": {case: {"inventory": inventory, "defaults": own} for (case, inventory), own in cases},
            }
    save_records(IMAGE_NAMES, records)


def _inventories(release: str, version: str) -> Dict[str, Json]:
    inventories = {}
    for (kind, namespace), (shape, oreg_url) in itertools.product(_NAMESPACES.items(), _OREG_URLS.items()):
        inventory = {"openshift_deployment_type": kind, "deployment_type": kind}
        inventory.update(openshift_release=release, openshift_image_tag="v" + version)
        if oreg_url:
            inventory["oreg_url"] = oreg_url.format(namespace, flat=namespace.replace("/", "_"))
        inventories[f"{kind} {shape}"] = inventory
    return inventories


def _render(tree: str, names: List[str], inventories: List[Json]) -> List[Json]:
    command = [ROOT / ".venvs/ansible-2.6-py2/bin/python", ROOT / "devtools/lab/ansible/render_defaults.py"]
    order = json.dumps({"tree": tree, "names": names, "inventories": inventories})
    return list(json.loads(subprocess.check_output(command, input=order.encode(), env={"PYTHONWARNINGS": "ignore"})))
