import pytest

from devtools.clusters import admin_acks, healthy
from ocp_versions.openshift4.releases.table import RELEASES

from .plans import EDGES, plan_of

ALL_ACKS = admin_acks(*(ack.key for row in RELEASES.values() for ack in row.acks))


@pytest.fixture
def plan(tmp_path):
    """The plan of a healthy cluster with these changes. `without` names kinds that nobody requested."""

    def ask(current, target, *changes, without=(), **keywords):
        objects = [each for each in healthy(current, ALL_ACKS, *changes) if each["kind"] not in without]
        return plan_of(tmp_path, objects, target, *EDGES, listed=not without, **keywords)

    return ask
