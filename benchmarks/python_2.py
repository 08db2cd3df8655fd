"""The filters through their python3 child, on an installer's own stack."""

import tempfile
from functools import partial
from pathlib import Path

from devtools.playbooks import ROOT

from .timing import Figures, play, ratio, rounds, run

_PROGRAM = ROOT / ".venvs/ansible-2.4-py2/bin/ansible-playbook"
_PYTHON_3_6 = ROOT / ".venvs/ansible-2.7/bin/python"
_OURS = (
    "'v3.9.27' | ocp_version",
    "'v3.9.27' | ocp_pkg_version",
    "'3.9' | ocp_precise_version(rpms=['3.9.14', '3.9.27'])",
    "'3.7.0' | ocp_rpm_image_compatible('v3.7')",
    "'3.8' | ocp_hop_requires_rpm_check('3.9', containerized=true)",
)


def measure() -> Figures:
    if not _PROGRAM.exists():
        raise SystemExit("Ansible 2.4 is not installed; `make matrix` installs it.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "hosts").write_text("h[1:50]")
        plays = (
            play(folder / f"{number}.yml", *({"debug": {"msg": "{{ " + each + " }}"}} for each in expressions))
            for number, expressions in enumerate((_OURS, ["'v3.9.27' | regex_replace('v', '')"] * len(_OURS)))
        )
        env = {"OCP_PYTHON": str(_PYTHON_3_6)}
        times = rounds(*(partial(run, each, folder / "hosts", str(_PROGRAM), env) for each in plays))
    yield "Ansible 2.4, Python 2.7, 50 hosts, five filter tasks: against a built-in filter", ratio(*times)
