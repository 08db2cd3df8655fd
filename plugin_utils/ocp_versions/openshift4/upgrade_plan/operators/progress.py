"""How far OLM has got with a Subscription, by its status and that of its ClusterServiceVersion."""

import re
from typing import Iterable, List, NamedTuple, Optional, Set

from ....kubernetes.csvs import is_a_copy
from ....kubernetes.fields import Condition, Object, conditions_in, excerpt, list_at, name_of, text_at

REPLACED = {"Replacing", "Deleting"}  # the phases of a ClusterServiceVersion whose successor is there

_INSTALLING = ("Pending", "InstallReady", "Installing")
_FAILURES = ("ResolutionFailed", "InstallPlanFailed", "BundleUnpackFailed")
_MISSING_CHANNEL = r"no operators found in channel (\S+) of package (\S+)"


class Progress(NamedTuple):
    failure: str  # a sentence, if the Subscription has failed
    csv_failure: str  # likewise
    is_installing: bool  # its ClusterServiceVersion has neither succeeded nor failed yet
    is_replacing: bool  # an operator in its namespace has both its old and its new ClusterServiceVersion
    next_csv: Optional[str]  # what OLM has an InstallPlan for, or empty; None if the status does not say
    install_plan: str  # the name of that
    is_approved: bool


def read_progress(subscription: Object, neighbors: List[Object], csv: Object, phases: Set[str]) -> Progress:
    """`neighbors` are the Subscriptions of its namespace, and `phases` are those of the CSVs there."""
    status = subscription.get("status")
    current, installed = text_at(status, "currentCSV"), text_at(status, "installedCSV")
    next_csv = "" if current == installed else current or None
    pending = conditions_in(list_at(status, "conditions")).get("InstallPlanPending", Condition())
    failure = failure_of_subscription(subscription)
    channels = {(text_at(each, "spec", "channel"), text_at(each, "spec", "name")) for each in neighbors}
    missing = set(re.findall(_MISSING_CHANNEL, failure))
    has_left_those_channels = missing and missing.isdisjoint(channels)  # and OLM has not looked again yet
    return Progress(
        failure="" if has_left_those_channels else failure,
        csv_failure=failure_of_csv(csv),
        is_installing=text_at(csv, "status", "phase") in _INSTALLING,
        is_replacing=bool(phases & REPLACED),
        next_csv=next_csv,
        install_plan=text_at(status, "installPlanRef", "name") if next_csv else "",
        is_approved=bool(next_csv) and pending.reason == "Installing",
    )


def phases_in(namespace: str, csvs: Iterable[Object]) -> Set[str]:
    own = [csv for csv in csvs if text_at(csv, "metadata", "namespace") == namespace and not is_a_copy(csv)]
    return {text_at(csv, "status", "phase") for csv in own}


def failure_of_subscription(subscription: Object) -> str:
    """It is empty if there is none."""
    conditions = conditions_in(list_at(subscription, "status", "conditions"))
    for name in _FAILURES:
        if conditions.get(name, Condition()).status == "True":
            return excerpt(f"The Subscription {name_of(subscription)} has {name}=True. {conditions[name].message}")
    if text_at(subscription, "status", "state") == "UpgradeFailed":
        return excerpt(f"The Subscription {name_of(subscription)} is in the state UpgradeFailed.")
    return ""


def failure_of_csv(csv: Object) -> str:
    """It is empty if there is none."""
    if text_at(csv, "status", "phase") != "Failed" or is_a_copy(csv):
        return ""
    return excerpt(f"The ClusterServiceVersion {name_of(csv)} has failed. {text_at(csv, 'status', 'message')}")
