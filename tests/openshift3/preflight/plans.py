"""preflight.yml's own lookup, on given facts and without Ansible."""

import json
import tempfile
from pathlib import Path

from ...support import errors_page
from ...support.core import look_up

GROUPS = {"masters": "m", "etcd": "me", "nodes": "mn", "new_nodes": "x"}  # by a host's first letter
ALL_RPMS = ["3.5.5.27", "3.5.5.28", "3.7.44", "3.8.36", "3.8.37", "3.9.14", "3.9.27", "3.9.30", "3.10.1"]
CONTAINERIZED = {"containerized": True}
FROM_3_7 = {"ocp_installed_version": "3.7.44", "ocp_upgrade_to": "3.9"}


class Result:
    def __init__(self, hosts, limit=None, groups=None, **shared):
        self._again = lambda settings: Result(hosts, limit, groups, **{**shared, **settings})
        by_letter = {group: [name for name in hosts if name[0] in letters] for group, letters in GROUPS.items()}
        groups = {**by_letter, **(groups or {})}
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "report")
            usual = {
                "ocp_available_rpms": ALL_RPMS,
                "openshift_disable_check": "package_version",
                "ocp_report": str(path),
            }
            hostvars = {name: {**usual, **shared, **own} for name, own in hosts.items()}
            (shown,) = look_up(
                "preflight.yml", ["plan", groups, limit or list(hosts)], hostvars=hostvars, folder=folder
            )
            self.refusal, self.table = shown.get("refusal"), shown.get("table")
            self.report = json.loads(path.read_text()) if path.exists() else None
        if self.report:
            self.ok, self.settings, self.hosts = (self.report[key] for key in ("ok", "settings", "hosts"))
            self.warnings, self.not_checked = (" ".join(self.report[key]) for key in ("warnings", "not_checked"))
            self.versions = {name: [row["version"] for row in rows] for name, rows in self.hosts.items()}
            self.reasons = " ".join(row["reason"] for rows in self.hosts.values() for row in rows if not row["ok"])
            errors_page.note(self.reasons)

    def pasted(self):
        return self._again(self.settings)

    def images(self, *statuses):
        return {entry["image"] for entry in self.report["images"] if not statuses or entry["status"] in statuses}


def rpms_up_to(release):
    """Up to 3.7 the role takes the newest RPM of any release."""
    return ALL_RPMS[: max(number for number, rpm in enumerate(ALL_RPMS) if rpm.startswith(release + ".")) + 1]


def probed(*lines):
    """A host's variables, as if the probe had printed these."""
    return {
        "ocp_available_rpms": None,
        "ocp_probe_result": {"stdout": "\n".join("ocp-probe " + line for line in (*lines, "end"))},
    }
