"""The image records, held to the defaults that the installer's own roles render. `make lab ARGS=--images` records them.

Giving a variable its own default changes nothing in the installer, so it must change nothing in a record's image.
"""

import pytest

from devtools.lab.image_names import IMAGE_NAMES
from devtools.lab.records import as_build, load_records
from ocp_versions.openshift3.installer.pulls import IMAGES, Tags, pulls_of
from ocp_versions.openshift3.installer.run import INSTALL, Host, Run

RECORDS = load_records(IMAGE_NAMES)


def images_of(record, build, variables):
    enterprise = variables["deployment_type"] != "origin"
    host = Host(variables.get, True, True, True, False, enterprise, (), None, {})
    tag = variables["openshift_image_tag"]
    run = Run(INSTALL, build, build.release, build.release)
    pulls = pulls_of([record._replace(switches=())], run, host, Tags(tag, tag))
    return [str(pull.image._replace(tag=pull.image.tag or "latest")) for pull in pulls]


def comparisons(tree, case):
    build, recorded = as_build(RECORDS[tree]["build"]), RECORDS[tree]["cases"][case]
    inventory, defaults = recorded["inventory"], recorded["defaults"]
    for record in IMAGES:
        ours = images_of(record, build, inventory)
        names = [next((name for name in field if name in defaults), None) for field in record.overrides]
        for name in filter(None, names if ours else []):
            if "${component}" in defaults[name] and name == "openshift_cockpit_deployer_image":
                continue  # the installer itself makes no name of this oreg_url
            yield name, ours, images_of(record, build, {**inventory, name: defaults[name]})


@pytest.mark.parametrize("tree", RECORDS)
@pytest.mark.slow
def test_each_name_is_the_one_that_the_installer_renders(tree):
    compared = [(case, *each) for case in RECORDS[tree]["cases"] for each in comparisons(tree, case)]
    assert len(compared) >= 50
    assert [(case, name, ours, theirs) for case, name, ours, theirs in compared if ours != theirs] == []
