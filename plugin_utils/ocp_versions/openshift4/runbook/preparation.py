"""What comes before the maintenance window, and the steps that the hops repeat: the preflight and the backup."""

from typing import List

from ..upgrade_plan.commands import in_a_command, oc
from ..upgrade_plan.findings import Finding, told_once
from ..upgrade_plan.steps import Due
from .markdown import Section, Step, code, text
from .operators import without_a_whole_plan
from .runbook import Runbook
from .schedule import Schedule

_BACKUP_FOLDER = "/home/core/assets/backup"


def preparation(runbook: Runbook, schedule: Schedule) -> Section:
    plan = runbook.plan
    fixes = [
        Step(title="Cancel the update that is pending", blocks=_cancellation(runbook, schedule)),
        Step(title="Restore the cluster's list of recommended updates", blocks=_update_service(runbook)),
        Step(title="Mirror what is missing", blocks=_mirroring(runbook, schedule)),
        Step(title="Resolve what blocks", blocks=told(runbook, schedule.to_fix)),
        Step(title="Finish updating the nodes", blocks=told(runbook, schedule.to_finish)),
    ]
    if plan.hops:
        operators = Step(title="Complete the operators' steps", blocks=without_a_whole_plan(runbook))
        steps = [_right_cluster(runbook), *fixes, operators, backup(runbook, str(plan.current))]
        return Section(title="Before the window", steps=steps)
    if not any(step.blocks for step in fixes):
        return Section(title="What to do", steps=[])
    again = "Then run the playbook as you did before, to write this runbook anew."
    return Section(
        title="What to do", steps=[_right_cluster(runbook), *fixes, Step(title="Plan again", blocks=[again])]
    )


def told(runbook: Runbook, findings: List[Finding]) -> List[str]:
    return [block for finding in findings for block in runbook.told(finding)]


def preflight(runbook: Runbook, title: str, expectation: str) -> Step:
    return Step(title=title, blocks=[expectation, code(runbook.rerun.lines)])


def backup(runbook: Runbook, version: str) -> Step:
    """As in openshift-docs, modules/backup-etcd.adoc. Where etcd is not on the cluster's nodes, there is no step."""
    if not runbook.setup.is_updated_with_oc:
        return Step(title="Back up etcd", blocks=[])
    node = runbook.setup.backup_node
    blocks = [
        f"A backup restores only the version that it was taken from, here {text(version)}. "
        "Take it on one control plane node."
    ]
    if not node:
        blocks += [
            "Put one of these in place of `NAME`.",
            runbook.commands(oc("get", "nodes", "-l", "node-role.kubernetes.io/master")),
        ]
    script = ("chroot", "/host", "/usr/local/bin/cluster-backup.sh", _BACKUP_FOLDER)
    blocks += [
        runbook.commands(oc("debug", "--as-root", f"node/{in_a_command(node)}", "--", *script)),
        f"Copy the new `snapshot_*.db` and `static_kuberesources_*.tar.gz` from `{_BACKUP_FOLDER}` on that node to a "
        "secure place outside the cluster. Behind a cluster-wide proxy, the script needs `HTTP_PROXY`, `HTTPS_PROXY` "
        "and `NO_PROXY`: set them with `env` after `/host`.",
    ]
    return Step(title="Back up etcd", blocks=blocks)


def _right_cluster(runbook: Runbook) -> Step:
    plan = runbook.plan
    if plan.current is None:
        return Step(title="", blocks=[])
    blocks = [
        f"Run the `oc` commands as a cluster administrator, where the playbook runs `oc` for {text(runbook.host)}."
    ]
    if runbook.server_to_log_in_to:
        blocks += [
            "The playbook read the cluster that `K8S_AUTH_HOST` names. Log in to it, with a kubeconfig of its own.",
            runbook.commands(oc("login", runbook.server_to_log_in_to)),
        ]
    elif not any(word.startswith("--context=") for word in runbook.oc_command):
        blocks.append(
            "**They name no context, so they act on the kubeconfig's current one.** "
            "Repeat this step in each new shell and after each login, or set `ocp_context` and write the runbook anew."
        )
    expected = f"the ID {plan.cluster.id}" if plan.cluster.id else "this cluster's ID"
    blocks += [
        f"This must show {text(expected)}.",
        runbook.commands(oc("get", "clusterversion", "version", "-o", "custom-columns=ID:.spec.clusterID")),
    ]
    if plan.hops:
        blocks.append(_about_the_preflight(runbook))
    return Step(title="Check that the commands reach this cluster", blocks=blocks)


def _about_the_preflight(runbook: Runbook) -> str:
    sentences = [
        "Run the `ansible-playbook` commands on the controller, with your usual options for SSH and Ansible Vault."
    ]
    if runbook.rerun.withheld:
        names = ", ".join(f"`{name}`" for name in runbook.rerun.withheld)
        sentences.append(f"They leave out {names}, which may be secret: supply the same again.")
    if runbook.plan.is_from_saved_objects:
        sentences.append(
            "This plan was made from saved objects, but those commands read the live cluster. "
            "If Ansible cannot reach it, save the objects anew each time, and put their path after `ocp_cluster_file=`."
        )
    return " ".join(sentences)


def _cancellation(runbook: Runbook, schedule: Schedule) -> List[str]:
    if not schedule.request:
        return []
    caution = "**Every later step assumes that it is cancelled.** If it has begun, let it finish, and plan again."
    return [caution, *told(runbook, schedule.request)]


def _update_service(runbook: Runbook) -> List[str]:
    setup = runbook.setup
    if not (runbook.plan.hops and setup.is_updated_with_oc and setup.has_update_service and setup.retrieval_failure):
        return []
    return [
        f"The cluster has RetrievedUpdates=False ({text(setup.retrieval_failure)}). Each hop is taken from its own "
        "list, so let it reach its update service again. If it is disconnected (air-gapped) and has none, remove "
        "`spec.upstream`, set `ocp_disconnected=true`, and write the runbook anew.",
        runbook.commands(oc("adm", "upgrade")),
    ]


def _mirroring(runbook: Runbook, schedule: Schedule) -> List[str]:
    """The images come first, since mirroring a release writes the signature that is then applied."""
    findings = [finding for _, finding in told_once(schedule.to_mirror)]
    copies = [each.command for _, each in schedule.to_mirror if each.due is Due.MIRROR and each.command]
    blocks = [
        f"[{text(name)}]({name}) is an ImageSetConfiguration with what this plan needs in that mirror registry. "
        "If anything is missing there, merge it into the registry's own configuration, and run oc-mirror v2."
        for name in runbook.image_sets
    ]
    blocks += told(runbook, [finding._replace(command=None) for finding in findings if finding.due is Due.MIRROR])
    if copies:
        blocks += [
            "Run these on a host that reaches both registries. They are not needed after oc-mirror.",
            runbook.commands(*dict.fromkeys(copies)),
        ]
    return blocks + told(runbook, [finding for finding in findings if finding.due is not Due.MIRROR])
