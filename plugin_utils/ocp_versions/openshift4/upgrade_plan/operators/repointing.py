"""What an administrator does once the cluster has reached a release, so that OLM uses that release's catalog."""

from enum import Enum
from typing import Iterator, Optional

from ....kubernetes import kinds
from ....kubernetes.fields import excerpt
from ....kubernetes.olm import Subscription
from ....versions.releases import dotted
from ...commands import set_field
from ...findings import Action, Due, Effect, Finding, change
from .catalog_sources import CatalogInUse, repository_name

_IF_UNREACHABLE = "While a CatalogSource is unreachable, OLM updates no operator in the namespaces that see it."


class Assurance(Enum):
    """What is known of the catalog that is repointed to."""

    SERVES = "the cluster can pull it, and it has every package that is subscribed from it"
    LACKING = "it is not mirrored, or lacks a package"
    UNREADABLE = "it could not be read"
    NOT_REQUESTED = "catalogs were not requested"


def repointing(
    subscription: Subscription,
    catalog: CatalogInUse,
    after_hop: Optional[str],
    before_hop: Optional[str],
    assurance: Assurance,
) -> Iterator[Finding]:
    """A warning with its step, unless nothing has to be repointed."""
    source, image = catalog.repointed, str(catalog.image)
    if source is None:
        return
    if catalog.moves_subscription:
        subject = excerpt(f"{subscription.namespace}/{subscription.package}")
        what, whither, field, value = subject, f"the CatalogSource {excerpt(source.name)}", "source", source.name
        message = f"the Subscription of {subject} must be repointed to {whither}."
        command = set_field(kinds.SUBSCRIPTION, subscription.namespace, subscription.name, field, value)
        is_in_git, has_a_manager = subscription.is_in_git, subscription.manager != ""
    else:
        subject = excerpt(str(source))
        what, whither, field, value = f"the CatalogSource {subject}", image, "image", image
        message = f"{what} must be repointed to {whither}."
        command = set_field(kinds.CATALOG_SOURCE, source.namespace, source.name, field, value)
        is_in_git, has_a_manager = source.is_in_git, source.has_an_owner
    in_git = excerpt(f"spec.{field}: {value}") if is_in_git else ""
    step = change(before_hop, Due.CATALOG, f"Repoint {what} to {whither}", command, in_git)
    if assurance is not Assurance.SERVES:
        summary = f"{step.summary}, once that catalog is known to be there, with every subscribed package"
        may_be_run = assurance is Assurance.NOT_REQUESTED and not has_a_manager
        step = step._replace(action=Action.MANUAL, summary=summary, command=step.command if may_be_run else None)
    elif has_a_manager:
        step = step._replace(action=Action.MANUAL, summary=f"{step.summary}, unless what manages it does that")
    yield Finding(
        subject=subject,
        message=f"On {dotted(catalog.release)}, {message}",
        fix=_fix(catalog, field, after_hop, assurance),
        hop=after_hop,
        effect=Effect.WARNS,
        command=step.command,
        remedy=(step,),
    )


def _fix(catalog: CatalogInUse, field: str, after_hop: Optional[str], assurance: Assurance) -> str:
    if assurance is Assurance.UNREADABLE:
        return f"That catalog could not be read, so first make sure that its image exists. {_IF_UNREACHABLE}"
    fix = f"Set its spec.{field}, but only once the hop is done." if after_hop else f"Set its spec.{field}."
    if catalog.source.name.startswith("cs-") and not catalog.moves_subscription:
        name = f"cs-{repository_name(catalog.image)}-{(catalog.image.tag or '')[:12]}".replace(".", "-")
        fix += f" Or apply oc-mirror's CatalogSource {name}, and name it in each Subscription's spec.source."
    if assurance is Assurance.NOT_REQUESTED:
        fix += f" First make sure that the mirror registry has that catalog. {_IF_UNREACHABLE}"
    return fix
