"""What a runbook is made from, and its commands as code blocks."""

from typing import List, NamedTuple, Sequence

from ..upgrade_plan.commands import Command, oc
from ..upgrade_plan.findings import Finding
from ..upgrade_plan.plan import UpgradePlan
from .markdown import code, text
from .rerun import Rerun
from .setup import Setup


class Runbook(NamedTuple):
    folder: str
    host: str
    plan: UpgradePlan
    oc_command: Sequence[str] = ()
    server_to_log_in_to: str = ""  # empty if the host's own kubeconfig serves
    setup: Setup = Setup()
    rerun: Rerun = Rerun()
    image_sets: Sequence[str] = ()  # the names of those beside it that have what its plan needs

    def commands(self, *commands: Command) -> str:
        return code([command.rendered(self.oc_command) for command in commands])

    def told(self, finding: Finding) -> List[str]:
        """Its message and its fix as a paragraph, and then its command."""
        paragraph = f"{text(finding.message)} **Fix:** {text(finding.fix)}"
        command = finding.command
        if command and command.words[1:3] == ("adm", "upgrade") and not self.setup.is_updated_with_oc:
            command = oc("describe", "clusterversion", "version")
        return [paragraph, self.commands(command)] if command else [paragraph]
