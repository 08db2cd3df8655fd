"""Pausing machine config pools and MachineHealthChecks. Each pause is marked, so that no step ends anybody else's."""

from typing import Iterator, List, Optional, Sequence

from ...kubernetes import inputs, kinds
from ...kubernetes.cluster import Cluster
from ...kubernetes.fields import Object, excerpt, list_at, mapping_at, text_at
from ...kubernetes.nodes import PAUSED_UNTIL, MachineConfigPool, Node
from ...kubernetes.vendors import is_in_git
from ...versions.releases import Numbers, dotted
from ..commands import Command, oc, safe_name
from ..findings import Action, Due, Step, change, wait
from ..releases.table import RELEASES

HEALTH_CHECK_PAUSE = "cluster.x-k8s.io/paused"  # with any value (machine-api-operator, pkg/util/annotations)
UPDATE_RHEL_NODES = "Update the RHEL nodes with openshift-ansible's upgrade.yml, each at once if it goes NotReady"

_OWN_VALUE = "ansible-ocp-versions/"


def pause(pool: MachineConfigPool, until: Numbers) -> Command:
    return _patch(pool, paused="true", mark=_mark(until))


def unpause(pool: MachineConfigPool) -> Command:
    return _patch(pool, paused="false", mark="null")


def pausing(pool: MachineConfigPool, hop: str, until: Numbers) -> Step:
    summary = f"Pause the machine config pool {excerpt(pool.name)} until the cluster runs {dotted(until)}"
    return change(hop, Due.POOLS, summary, pause(pool, until), in_git="spec.paused: true" if pool.is_in_git else "")


def was_paused_by_a_step(pool: MachineConfigPool, nodes: Sequence[Node], running: Numbers) -> bool:
    """Whether a step paused it for an update that has ended. After an unpause by hand, the nodes have moved on."""
    until = [release for release in {*RELEASES, running} if release <= running and _mark(release) == pool.paused_until]
    if not until or until[0] not in RELEASES:
        return bool(until)
    members = [node for node in nodes if node.pool is pool and not node.runs_rhel]
    return all((node.kubernetes or 0) < RELEASES[until[0]].kubernetes for node in members)


def unpausing(pool: MachineConfigPool, is_own: bool, until_updated: Command, has_rhel: bool) -> List[Step]:
    """These follow the last hop. The pool does not finish while a RHEL node is NotReady for its old kubelet."""
    name = excerpt(pool.name)
    summary = f"Unpause the machine config pool {name}"
    step = change(None, Due.UPDATE, summary, unpause(pool), in_git="spec.paused: false" if pool.is_in_git else "")
    if not is_own:
        step = step._replace(
            due=Due.LAST,
            action=Action.MANUAL,
            summary=f"{step.summary}, once whoever paused it agrees",
            note="Its nodes are then drained and rebooted, so first pause any MachineHealthCheck that watches them.",
        )
    playbook = [Step(None, step.due, Action.MANUAL, UPDATE_RHEL_NODES)] if has_rhel else []
    return [step, *playbook, wait(None, step.due, f"the machine config pool {name}", until_updated)]


def pause_health_checks(cluster: Cluster, steps: Sequence[Step], next_hop: Optional[str]) -> Iterator[Step]:
    """A MachineHealthCheck deletes a machine that is slow to reboot. Hops may be days apart, so each has its own pause.

    `steps` are all others, in order. The procedure is that of openshift-docs, machine-health-checks-pausing.adoc.
    """
    reboots = list(dict.fromkeys(step.hop for step in steps if step.due is Due.UPDATE))
    are_next = next((step.due for step in steps if step.due is not Due.CHANNEL), None) is Due.UPDATE
    for check in filter(_is_set_off_by_a_reboot, cluster.objects.matching(inputs.MACHINE_HEALTH_CHECKS)):
        is_paused = HEALTH_CHECK_PAUSE in mapping_at(check, "metadata", "annotations")
        value = text_at(check, "metadata", "annotations", HEALTH_CHECK_PAUSE)
        if is_paused and not value.startswith(_OWN_VALUE):
            continue
        stays_paused = are_next and value == _value_for(reboots[0])
        if is_paused and not stays_paused:
            yield _annotating(check, next_hop, Due.RESUME, "Resume", "-")
        for hop in reboots:
            if not (stays_paused and hop == reboots[0]):
                yield _annotating(check, hop, Due.PAUSE, "Pause", f"={_value_for(hop)}")
            yield _annotating(check, hop, Due.AFTER, "Resume", "-")


def _is_set_off_by_a_reboot(check: Object) -> bool:
    """OpenShift's own only watches for a spot instance's end, and so must keep running."""
    watched = {text_at(each, "type") for each in list_at(check, "spec", "unhealthyConditions")}
    return text_at(check, "metadata", "namespace") == inputs.MACHINE_API and bool(watched - {"Terminating"})


def _value_for(hop: Optional[str]) -> str:
    return _OWN_VALUE + (hop or "pools")


def _annotating(check: Object, hop: Optional[str], due: Due, verb: str, ending: str) -> Step:
    name, annotation = text_at(check, "metadata", "name"), HEALTH_CHECK_PAUSE + ending
    resource = kinds.MACHINE_HEALTH_CHECK.resource
    command = oc("annotate", "--overwrite", resource, safe_name(name), "-n", inputs.MACHINE_API, annotation)
    setting = f"the annotation {annotation}" if due is Due.PAUSE else f"no annotation {HEALTH_CHECK_PAUSE}"
    summary = f"{verb} the MachineHealthCheck {excerpt(name)}"
    return change(hop, due, summary, command, in_git=setting if is_in_git(check) else "")


def _mark(release: Numbers) -> str:
    return f"v{dotted(release)}"


def _patch(pool: MachineConfigPool, paused: str, mark: str) -> Command:
    """One request sets both. Without its tag, oc would take the YAML for JSON."""
    patch = f"!!map {{spec: {{paused: {paused}}}, metadata: {{annotations: {{{PAUSED_UNTIL}: {mark}}}}}}}"
    return oc("patch", "machineconfigpool", safe_name(pool.name), "--type=merge", "-p", patch)
