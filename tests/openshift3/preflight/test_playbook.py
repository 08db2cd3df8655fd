import json
import re

import pytest

from devtools.playbooks import ROOT, messages

PREFLIGHT = ROOT / "playbooks/preflight.yml"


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
osm_image={real_registry}/openshift3/ose
ocp_skip_images=*
openshift_enable_docker_excluder=false
oreg_auth_user=me
oreg_auth_password=hunter2
"""
    report = preflight(each_ansible, inventory, "-e", "ocp_upgrade_to=3.9", "--check", "-v", ok=False)
    assert versions(report) == {
        "rpm": ["3.8.37", "3.9.27"],
        "boxed": ["3.8.37", "3.9.27"],
        "atomic": ["3.9.27"],
        **{name: [None] for name in ("broken", "odd", "gone")},
    }
    for name, cause in (("broken", "Failed to download metadata"), ("odd", "6 * 7"), ("gone", "No route to host")):
        assert cause in report["hosts"][name][0]["reason"]
    assert machines.visits() == dict.fromkeys(("rpm", "boxed", "atomic", "broken", "odd"), 1)
    assert "hunter2" not in each_ansible.output + json.dumps(report)
    assert "WARNING" not in each_ansible.output.replace("[WARNING]: raw module does not support", "")  # 2.2's own


def test_a_scale_up_asks_about_excluders_and_its_settings_unblock_it(ansible, machines, repository, real_registry):
    machines.add("m1", repository.as_uri(), files={"etc/sysconfig/atomic-openshift-master-api": "IMAGE_VERSION=v3.9\n"})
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
    assert "v3.9 points to 3.9.27. n2 cannot install atomic-openshift-docker-excluder" in "\n".join(ansible.table)
    assert report["settings"] == {"openshift_image_tag": "v3.9.14"}
    assert versions(preflight(ansible, inventory + ansible.table[-1], "--limit", "new_nodes")) == {"n2": ["3.9.14"]}
    assert machines.visits() == {"m1": 1, "n2": 2}


def test_ini_and_yaml_agree_and_pasted_settings_unblock_the_plan(each_ansible, real_registry):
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
    masters = {"hosts": {"m1": {"containerized": True}, "m2": None}, "vars": variables}
    report = preflight(each_ansible, {"masters": masters}, ok=False)  # m1 takes 3.8.36, which m2 has no RPM for
    assert preflight(each_ansible, ini, ok=False) == report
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


def test_a_blocked_plan_fails_with_its_reason_whatever_is_tagged_or_hidden(ansible):
    ansible.env["ANSIBLE_DISPLAY_OK_HOSTS"] = "no"
    inventory = ansible.write("hosts", "[masters]\nm1 ocp_available_rpms=3.9.14 openshift_pkg_version=-3.9.27")
    (reason,) = messages(ansible.playbook(PREFLIGHT, "-i", inventory, "--tags", "anything", ok=False), "fatal")
    assert "m1 cannot install atomic-openshift-3.9.27" in reason
    assert "set openshift_pkg_version=-3.9.14" in reason


def test_the_failure_falls_on_a_blocked_host_and_stops_the_plays_that_follow(each_ansible):
    hosts = "[masters]\nm1\n[nodes]\nn1\nn2 ocp_available_rpms=3.9.14\n[all:vars]\nocp_available_rpms=3.9.27"
    following = "- hosts: all\n  gather_facts: false\n  tasks: [debug: msg=INSTALLING]\n"
    arguments = (each_ansible.write("following.yml", following), "-i", each_ansible.write("hosts", hosts))
    output = each_ansible.playbook(PREFLIGHT, *arguments, "-e", "ocp_report_text=plan.txt", ok=False)
    assert re.findall(r"^fatal: \[(\w+)", output, re.MULTILINE) == ["n2"]
    assert "INSTALLING" not in output
    assert (each_ansible.folder / "plan.txt").read_text().startswith("This install is blocked on 1 of 3 hosts.\n")
