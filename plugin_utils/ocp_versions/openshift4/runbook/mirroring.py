"""A runbook's route across an air gap with oc-mirror v2: to disk, to the mirror registry, and into the cluster.

The names of the files that oc-mirror writes are those of its internal/pkg/clusterresources.
"""

from typing import Iterator, List

from ..imageset.configuration import ImageSet
from ..upgrade_plan.commands import Command, local_command, oc
from ..upgrade_plan.findings import told_once
from ..upgrade_plan.steps import Due
from .markdown import text
from .runbook import Item, Runbook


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
