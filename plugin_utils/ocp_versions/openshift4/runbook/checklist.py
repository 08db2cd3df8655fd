"""The plan's steps as numbered paragraphs. A runbook cannot plan again, so preflights stand between them.

It has the reminders too, for what a cluster cannot show to be done.

The names of the files that oc-mirror writes are those of its internal/pkg/clusterresources.
"""

from typing import Iterator, List, Sequence

from ..commands import Command, local_command, oc, safe_name
from ..findings import Action, Due, Step, told_once
from .imageset import ImageSet
from .markdown import code, text
from .runbook import Item, Runbook

_BACKUP_FOLDER = "/home/core/assets/backup"
_WITH_A_HOP_LEFT = ("blocked_later", "ready")


def checklist(runbook: Runbook) -> List[str]:
    """The preflight commands stand in for the steps about saved objects and gaps."""
    plan = runbook.plan
    steps = [step for step in plan.steps if step.due not in (Due.LIVE, Due.GAP)]
    if not steps:
        return []
    if runbook.image_sets:  # the section on mirroring resolves these
        steps = [step for step in steps if step.due is not Due.MIRROR]
    versions = [str(plan.current), *(hop.version for hop in plan.hops)]
    first, steps = [step for step in steps if step.due is Due.FIRST], [step for step in steps if step.due > Due.FIRST]
    sections = [("Before you start", list(_preparation(runbook, first)))]
    sections.append(("Mirror the images, well before the window", list(mirroring(runbook))))
    for number, (start, end) in enumerate(zip(versions, versions[1:]), 1):
        own = [step for step in steps if step.hop == end]
        sections.append((f"Hop {number}: {text(f'{start} to {end}')}", list(_hop(runbook, own, start, end))))
    rest = [step for step in steps if step.hop not in versions[1:]]
    sections.append(("After the last hop" if plan.hops else "What is left to do", list(_end(runbook, rest))))
    blocks = []
    for number, (title, items) in enumerate((section for section in sections if section[1]), 1):
        blocks.append(f"## {number}. {title}")
        for position, item in enumerate(items, 1):
            paragraph = f"**{number}.{position}** {item.paragraph}"
            blocks.append(f"{paragraph}\n{code(item.lines)}" if item.lines else paragraph)
    return [*blocks, *_troubleshooting(runbook)]


def _preparation(runbook: Runbook, first: Sequence[Step]) -> Iterator[Item]:
    """`first` are the steps about a requested update, which even a new signature could start."""
    plan = runbook.plan
    if plan.current is None:
        return
    if runbook.server_to_log_in_to:
        paragraph = "Log in to the cluster that `K8S_AUTH_HOST` names, with a kubeconfig of its own."
        yield runbook.item(paragraph, oc("login", runbook.server_to_log_in_to))
    sentences = [
        f"Run the `oc` commands as a cluster administrator, where the playbook runs `oc` for {text(runbook.host)}.",
        "The waits need `oc` 4.16 or later. **Do not go on after a command that fails.**",
    ]
    if not (runbook.server_to_log_in_to or any(word.startswith("--context=") for word in runbook.oc_command)):
        sentences.append(
            "**They name no context, so they act on the kubeconfig's current one.** "
            "Repeat this step in each new shell and after each login, or set `ocp_context` and write the runbook anew."
        )
    sentences.append(text(f"This must show the ID {plan.cluster.id}." if plan.cluster.id else "This must show its ID."))
    identity = oc("get", "clusterversion", "version", "-o", "custom-columns=ID:.spec.clusterID")
    yield runbook.item(" ".join(sentences), identity)
    if runbook.rerun:
        yield Item(_explain_the_preflight(runbook, runbook.rerun.withheld))
    yield from _items(runbook, first)
    if plan.hops:
        yield from _emptying(runbook)
    unplanned = ", ".join(operator.subject for operator in plan.operators if not operator.is_whole)
    if unplanned and plan.hops:
        yield Item(
            f"**This runbook may lack steps for {text(unplanned)}**, since a catalog on the way could not be read "
            "or lacks the package. Once that is resolved, write the runbook anew and use the new one. If it cannot be "
            "resolved, take the steps from each vendor's documentation."
        )


def _emptying(runbook: Runbook) -> Iterator[Item]:
    for precaution, namespace in runbook.setup.precautions:
        target = (precaution.resource, "-n", safe_name(namespace))
        patch = "[]"
        for key in reversed(precaution.field.split(".")):
            patch = f"{{{key}: {patch}}}"
        yield runbook.item(
            f"**Note the value that the first command prints**, unless you did so in an earlier hop. The second "
            f"empties it, or else {precaution.product} {precaution.otherwise}. For Argo CD, change it in Git.",
            oc("get", *target, "-o", f"jsonpath={{.{precaution.field}}}"),
            oc("patch", *target, "--type=merge", "-p", f"!!map {patch}"),
        )


def _restoring(runbook: Runbook) -> Iterator[Item]:
    for precaution, namespace in runbook.setup.precautions:
        paragraph = (
            f"Once {precaution.product} has been updated to the cluster's minor version, "
            f"set `{precaution.field}` back to the value that you noted."
        )
        yield runbook.item(paragraph, oc("edit", precaution.resource, "-n", safe_name(namespace)))


def _explain_the_preflight(runbook: Runbook, withheld: Sequence[str]) -> str:
    sentences = [
        "Run the `ansible-playbook` commands in the folder in which this runbook was made, with your usual options for "
        "SSH and Ansible Vault. **Stop if one reports a requested update**, which any step could start."
    ]
    if withheld:
        names = ", ".join(f"`{name}`" for name in withheld)
        sentences.append(f"They leave out {names}, which may be secret: supply the same again.")
    if runbook.plan.is_from_saved_objects:
        sentences.append(
            "This plan was made from saved objects, but those commands read the live cluster. "
            "If Ansible cannot reach it, save the objects anew each time, and add `-e ocp_cluster_file=PATH`."
        )
    return " ".join(sentences)


def _hop(runbook: Runbook, steps: Sequence[Step], start: str, end: str) -> Iterator[Item]:
    path = text(f"It must show a plan from {start}, with {end} as the next hop.")
    preparing = [step for step in steps if step.due < Due.POOLS]
    starting = [step for step in steps if step.due >= Due.POOLS]
    if preparing and starting:
        yield _preflight(runbook, f"Run the preflight. {path} It may fail only on what the next steps resolve.")
    yield from _items(runbook, preparing)
    if not any(step.due is Due.UPDATE for step in starting):  # it has been started already
        yield from _items(runbook, starting)
        return
    gate = "**Go on only if it passes**, which may take some minutes after a fix."
    if runbook.setup.is_managed:
        gate = "**Go on only if nothing blocks but the acknowledgments and credentials that the service will ask for.**"
    yield _preflight(runbook, f"Run the preflight again. {gate}" if preparing else f"Run the preflight. {path} {gate}")
    if runbook.setup.is_updated_with_oc:
        backup = _backup(runbook, start)
        reminders = f"Update `oc` to {text(end)} or later. Read what `oc adm upgrade recommend` reports."
        yield backup._replace(paragraph=f"{backup.paragraph} {reminders}")
    yield from _items(runbook, starting)


def _end(runbook: Runbook, steps: Sequence[Step]) -> Iterator[Item]:
    plan = runbook.plan
    rebooting = [step for step in steps if step.due >= Due.POOLS]
    if not runbook.rerun:
        yield from _items(runbook, steps)
        yield Item("Then run the playbook as you did before, to write this runbook anew.")
        return
    yield from _items(runbook, [step for step in steps if step.due < Due.POOLS])
    yield from _restoring(runbook)
    if rebooting:
        paragraph = "Run the preflight before any more nodes reboot. **Go on only if it passes.**"
        yield _preflight(runbook, paragraph, *_WITH_A_HOP_LEFT)
    yield from _items(runbook, rebooting)
    paragraph = f"Confirm the result. This fails until the control plane and every node run {text(str(plan.target))}."
    yield _preflight(runbook, paragraph, *_WITH_A_HOP_LEFT, "nodes_pending")
    if plan.hops and runbook.setup.is_updated_with_oc:
        yield _backup(runbook, str(plan.target))


def _items(runbook: Runbook, steps: Sequence[Step]) -> Iterator[Item]:
    groups: List[List[Step]] = []
    for step in steps:
        if groups and _can_be_pasted_after(groups[-1][-1], step):
            groups[-1].append(step)
        else:
            groups.append([step])
    for group in groups:
        sentences = [sentence for step in group for sentence in (step.sentence, step.note) if sentence]
        commands = [command for step in group for command in step.by_hand or [step.command] if command]
        yield runbook.item(text(" ".join(dict.fromkeys(sentences))), *commands)


def _can_be_pasted_after(before: Step, step: Step) -> bool:
    """A shell goes on after a failure, so a change never follows a wait in one block, and a reboot begins its own."""
    if Action.MANUAL in (before.action, step.action):
        return False
    return step.action is Action.WAIT or (before.action is Action.RUN and step.due is not Due.UPDATE)


def _preflight(runbook: Runbook, paragraph: str, *also_fails_on: str) -> Item:
    return Item(paragraph, [runbook.rerun.command(also_fails_on)] if runbook.rerun else [])


def _backup(runbook: Runbook, version: str) -> Item:
    """The etcd backup of openshift-docs, modules/backup-etcd.adoc."""
    node = runbook.setup.backup_node
    paragraph = f"Back up etcd. This backup restores only {text(version)}."
    if version == runbook.plan.current:
        paragraph += (
            f" Copy each backup from `{_BACKUP_FOLDER}` on the node to a secure place outside the cluster. Behind a "
            "cluster-wide proxy, set `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` with `env` after `/host`."
        )
    if not node:
        paragraph += " Put an available control plane node in place of `NAME`."
    script = ("chroot", "/host", "/usr/local/bin/cluster-backup.sh", _BACKUP_FOLDER)
    return runbook.item(paragraph, oc("debug", "--as-root", f"node/{safe_name(node)}", "--", *script))


def _troubleshooting(runbook: Runbook) -> List[str]:
    if not any(step.action is Action.WAIT for step in runbook.plan.steps):
        return []
    paragraph = (
        "A wait that reaches its limit changes nothing, and the update goes on. Run the preflight, which names what "
        "stalls it. The ClusterVersion's conditions name the cluster operator that it waits for, or why it refuses a "
        "request. A refused request stays, and starts by itself once its cause is gone."
    )
    kinds = ["clusteroperators", "nodes"]
    if not runbook.setup.is_hosted:
        kinds.append("machineconfigpools")
        paragraph += (
            " For a node that stays `SchedulingDisabled`, the log of `machine-config-controller` in "
            "`openshift-machine-config-operator` names the pod that cannot be evicted. **Do not force the update.**"
        )
    commands = [oc("describe", "clusterversion", "version"), oc("get", ",".join(kinds))]
    return ["## If a hop stalls", paragraph, code(runbook.item("", *commands).lines)]


def mirroring(runbook: Runbook) -> Iterator[Item]:
    files = runbook.image_sets
    if not files:
        return
    yield Item(_what_is_missing(runbook))
    links = ", ".join(f"[{text(each.name)}]({each.name})" for each in files)
    sentences = [f"Mirror to disk. Take {links} to a host that reaches the internet, and run oc-mirror v2 there."]
    sentences += [
        f"**First add to {text(each.name)} the operators that other clusters need**, as its comments say."
        for each in files
        if each.has_operators
    ]
    if any(each.is_okd for each in files):
        sentences.append("For OKD, first set `OCP_SIGNATURE_URL` and `OCP_SIGNATURE_VERIFICATION_PK`.")
    yield runbook.item(" ".join(sentences), *(_oc_mirror(each, f"file://{_folder(each)}") for each in files))
    folders = ", ".join(f"`{_folder(each)}`" for each in files)
    yield Item(f"Carry those files across, with the archives `mirror_*.tar` in {folders}. Keep the folders' names.")
    yield runbook.item(
        "Mirror from disk, on a host that reaches the mirror registry.",
        *(
            _oc_mirror(each, "--from", f"file://{_folder(each)}", f"docker://{destination}")
            for each in files
            for destination in each.destinations
        ),
    )
    yield from _cluster_resources(runbook)


def _what_is_missing(runbook: Runbook) -> str:
    causes = [step.cause for step in runbook.plan.steps if step.due is Due.MIRROR and step.cause]
    if not causes:
        return (
            "The preflight reported nothing as missing. Skip this section, unless a warning or the last section says "
            "that images or catalogs are missing or could not be checked."
        )
    messages = dict.fromkeys(finding.message for _, finding in told_once(list(dict.fromkeys(causes))))
    return f"This section resolves the following. {text(' '.join(messages))}"


def _cluster_resources(runbook: Runbook) -> Iterator[Item]:
    files = runbook.image_sets
    if runbook.setup.is_hosted:
        yield Item(
            "Add each source in `working-dir/cluster-resources/idms-oc-mirror.yaml` of those folders to the "
            "HostedCluster's `spec.imageContentSources`, unless it is there. That replaces the nodes."
        )
    else:
        yield Item(
            "Apply the mirror sets. Every run of oc-mirror gives its objects the same names, so these commands add a "
            "suffix, and replace none that is still needed. **If one of the cluster's mirror sets has "
            "`mirrorSourcePolicy: NeverContactSource`, first give the same source that policy in these files**, or "
            "the Machine Config Operator rejects them. Nodes may be drained for a new rule, so wait until the "
            "machine config pools are updated.",
            _applying(runbook, "*ms-oc-mirror.yaml", list(files)),
        )
    with_releases = [each for each in files if each.versions]
    if with_releases and not runbook.setup.is_hosted:
        yield Item("Apply the releases' signatures.", _applying(runbook, "signature-configmap.yaml", with_releases))
    if any(each.has_operators for each in files):
        yield runbook.item(
            "**Do not apply oc-mirror's CatalogSources (`cs-*.yaml`) now**, or OLM would install from a later "
            "release's catalog. The steps below repoint each CatalogSource once the cluster runs that release. If a "
            "catalog that is in use was mirrored again, restart its pod, with the CatalogSource in place of `NAME`.",
            oc("delete", "pod", "-n", "openshift-marketplace", "-l", "olm.catalogSource=NAME"),
        )
    for each in (each for each in files if each.has_graph_image):
        yield Item(
            "On the cluster that runs the OpenShift Update Service, compare its UpdateService with "
            f"`{_resources(each)}/updateService.yaml`. It must have that `graphDataImage`, and that repository as "
            "`releases`, which now has the running release too. Then delete its pods, so that they pull the new "
            "graph image. `oc adm upgrade` lists the first hop some minutes after its channel is set."
        )


def _applying(runbook: Runbook, pattern: str, files: List[ImageSet]) -> List[str]:
    """Only an object's own name is indented by two spaces in these files."""
    apply = oc("apply", "-f", "-").rendered(runbook.oc_command)
    return [f"sed 's/^  name: .*/&-{each.digest}/' {_resources(each)}/{pattern} | {apply}" for each in files]


def _oc_mirror(image_set: ImageSet, *places: str) -> Command:
    signatures = ["--remove-signatures=false"] if image_set.needs_sigstore else []
    return local_command("oc-mirror", "--v2", "-c", image_set.name, *signatures, *places)


def _folder(image_set: ImageSet) -> str:
    """Each file has its own, since oc-mirror leaves out of an archive what it has put into an earlier one there."""
    return f"mirror-{image_set.digest}"


def _resources(image_set: ImageSet) -> str:
    return f"{_folder(image_set)}/working-dir/cluster-resources"
