"""The adopted role beside the stock one, as `make lab` saw both in the real installer."""

import pytest

from devtools.lab import pairs
from devtools.lab.paired_worlds import generate_pairs
from devtools.lab.records import load_records
from devtools.playbooks import ROOT

RECORDS = load_records(pairs.PAIRS)
OUTCOMES = {name: pairs.compare(each["world"], each["stock"], each["adopted"]) for name, each in RECORDS.items()}


def test_every_world_is_recorded_and_many_get_as_far_as_the_packages():
    assert {name: each["world"] for name, each in RECORDS.items()} == generate_pairs(), "run `make lab ARGS=--keep`"
    got_through = [each["adopted"] for each in RECORDS.values() if not pairs.has_failed(each["adopted"])]
    assert sum(any(seen["installs"].values()) for seen in got_through) > len(RECORDS) / 3


@pytest.mark.parametrize("name", RECORDS)
def test_adopting_adds_no_failure_and_no_undocumented_difference(name):
    assert OUTCOMES[name] not in (pairs.WORSE, pairs.LAB_FAULT)


def test_the_manual_lists_each_difference():
    page = (ROOT / "docs/openshift3-adopting.md").read_text()
    assert [words for words in pairs.DOCUMENTED if f"\n- {words}." not in page] == []


@pytest.mark.parametrize(
    "change",
    [
        {"failures": {"m1": "no RPM"}},
        {"facts": {"m1": {"openshift_version": "3.7.1"}}},
        {"installs": {"m1": ["atomic-openshift-3.7.1"]}},
    ],
)
def test_a_failure_or_another_version_or_package_counts_as_worse(change):
    record = next(RECORDS[name] for name in RECORDS if OUTCOMES[name] == pairs.SAME and "upgrade" in str(RECORDS[name]))
    assert pairs.compare(record["world"], record["stock"], {**record["adopted"], **change}) == pairs.WORSE


def test_two_runs_that_crashed_do_not_count_as_agreeing():
    record = next(iter(RECORDS.values()))
    crashed = {**record["stock"], "reached": False, "failures": {}}
    assert pairs.compare(record["world"], crashed, crashed) == pairs.LAB_FAULT
