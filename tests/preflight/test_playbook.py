import json

import pytest

from devtools.playbooks import ROOT, messages

from .machines import PACKAGES, Machines, build_repository

PREFLIGHT = ROOT / "playbooks/preflight.yml"


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    versions = {**dict.fromkeys(("3.7.44", "3.8.37", "3.9.14"), PACKAGES), "3.9.27": PACKAGES[:2]}
    return build_repository(tmp_path_factory.mktemp("rpms"), versions)


@pytest.fixture
def machines(tmp_path):
    return Machines(tmp_path / "machines")


def preflight(ansible, inventory, *arguments, ok=True):
    """The report. The table stays in `ansible.table`."""
    ansible.as_inside_an_installer()
    path = ansible.write("hosts.yml" if isinstance(inventory, dict) else "hosts.ini", inventory)
    ansible.output = ansible.playbook(PREFLIGHT, "-i", path, "-e", "ocp_report=plan.json", *arguments, ok=ok)
    (ansible.table,) = messages(ansible.output)
    report = json.loads((ansible.folder / "plan.json").read_text())
    assert report["ok"] == ok
    return report


def versions(report):
    return {name: [row["version"] for row in rows] for name, rows in report["hosts"].items()}


def test_discovery_for_an_upgrade(each_ansible, machines, repository, real_registry, registry):
    url, running = repository.as_uri(), {"etc/sysconfig/atomic-openshift-node": 'OPTIONS=\nIMAGE_VERSION="v3.7.44"'}
    old = repository / "noarch/atomic-openshift-3.7.44-1.el7.noarch.rpm"
    machines.add("rpm", url, installed=old)
    machines.add("boxed", url, files=running)
    machines.add("atomic", files={**running, "run/ostree-booted": ""})
    machines.add("broken", url, f"http://me:hunter2@{registry.host}/repo?token=hunter2", installed=old)
    machines.add("odd", url, files={"etc/sysconfig/atomic-openshift-master": "IMAGE_VERSION={{ 6 * 7 }}$(reboot)\n"})
    inventory = f"""
[masters]
rpm
boxed containerized=True
[nodes]
rpm
atomic
broken
odd
gone
[all:vars]
ansible_ssh_executable={machines.ssh}
deployment_type=openshift-enterprise
oreg_url={real_registry}/openshift3/ose-${{component}}:${{version}}
oreg_auth_user=me
oreg_auth_password=hunter2
"""
    report = preflight(each_ansible, inventory, "-e", "ocp_upgrade_to=3.9", "--check", "-v", ok=False)
    assert versions(report) == {
        "rpm": ["3.8.37", "3.9.27"],
        "boxed": ["3.8.36", "3.9.27"],
        "atomic": ["3.9.27"],
        **{name: [None] for name in ("broken", "odd", "gone")},
    }
    for name, cause in (("broken", "Failed to download metadata"), ("odd", "6 * 7"), ("gone", "No route to host")):
        assert cause in report["hosts"][name][0]["reason"]
    assert machines.visits() == dict.fromkeys(("rpm", "boxed", "atomic", "broken", "odd"), 1)
    assert "hunter2" not in each_ansible.output + json.dumps(report)


def test_a_scale_up_asks_about_excluders_and_its_settings_unblock_it(ansible, machines, repository, real_registry):
    machines.add("m1", files={"etc/sysconfig/atomic-openshift-master-api": "IMAGE_VERSION=v3.9\n"})
    machines.add("n2", repository.as_uri())
    inventory = f"""
[masters]
m1
m2
[new_nodes]
n2
[all:vars]
ansible_ssh_executable={machines.ssh}
containerized=yes
ocp_image={real_registry}/openshift3/ose
"""
    report = preflight(ansible, inventory, ok=False)
    assert "v3.9 points to 3.9.27, which n2 cannot install" in "\n".join(ansible.table)
    assert report["settings"] == {"openshift_image_tag": "v3.9.14"}
    assert versions(preflight(ansible, inventory + ansible.table[-1], "--limit", "new_nodes")) == {"n2": ["3.9.14"]}
    assert machines.visits() == {"m1": 1, "n2": 2}


def test_yums_repoquery_is_preferred(ansible, machines):
    machines.add("m1")
    both = (
        '*--show-duplicates*--setopt=exclude=\\ *) printf "ocp-probe available origin %s\\n" 3.9.14-1.el7 3.9.27-1.el7'
    )
    machines.program("m1", "repoquery", f'case "$*" in {both};; esac')
    report = preflight(ansible, f"[masters]\nm1 ansible_ssh_executable={machines.ssh} openshift_pkg_version=-3.9.14")
    assert versions(report) == {"m1": ["3.9.14"]}


def test_ini_and_yaml_agree_and_pasted_settings_pin_the_plan(each_ansible, real_registry):
    ini = f"""
[masters]
m1 containerized=on
m2 containerized="False"
[all:vars]
ansible_become=true
host={real_registry}
osm_image="{{{{ host }}}}/openshift3/ose"
openshift_release=3.9
ocp_upgrade_to="3.9"
ocp_installed_version='v3.7.44'
ocp_available_rpms=3.8.37, 3.9.27
"""
    variables = {
        "osm_image": real_registry + "/openshift3/ose",
        "openshift_release": "v3.9",
        "ocp_upgrade_to": 3.9,
        "ocp_installed_version": "3.7.44",
        "ocp_available_rpms": ["3.8.37", "3.9.27"],
    }
    report = preflight(
        each_ansible, {"masters": {"hosts": {"m1": {"containerized": True}, "m2": None}, "vars": variables}}
    )
    assert preflight(each_ansible, ini) == report
    pasted = preflight(each_ansible, ini + "\n".join(each_ansible.table[-3:]))
    assert versions(pasted) == dict.fromkeys(("m1", "m2"), ["3.8.37", "3.9.27"])  # noqa: RUF024


def test_one_hosts_bad_variable_blocks_that_host(each_ansible):
    inventory = (
        '[nodes]\nn1\nn2 openshift_release="3.10"\nn3 openshift_image_tag="{{ misspelt }}"\n[all:vars]\n'
        "ocp_available_rpms=3.10.1"
    )
    report = preflight(each_ansible, inventory, ok=False)
    assert versions(report) == {"n1": ["3.10.1"], "n2": [None], "n3": [None]}
    assert "Quote" in report["hosts"]["n2"][0]["reason"]
    assert "misspelt" in report["hosts"]["n3"][0]["reason"]


@pytest.mark.parametrize("arguments", [(), ("-i", "lb1,"), ("-i", "hosts", "--limit", "lb")])
def test_no_hosts_is_an_error(ansible, arguments):
    ansible.write("hosts", "[masters]\nm1\n[lb]\nlb1")
    assert "no hosts" in messages(ansible.playbook(PREFLIGHT, *arguments, ok=False), "fatal")[0]
