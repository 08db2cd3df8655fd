import json

from devtools.playbooks import ROOT, messages

from .trees import contents, make_tree

ADOPT = ROOT / "playbooks/adopt.yml"


def test_check_adopt_repeat_and_restore(each_ansible, tmp_path):
    tree = "my tree" if each_ansible.name == "2.2-py2" else "my tr\u00e9e"  # its --diff cannot print the accent
    role = make_tree(tmp_path / tree, "3.9")
    (role / "tasks/first_master.yml").chmod(0o640)
    before = contents(role)
    each_ansible.as_inside_an_installer()
    adopt = (ADOPT, "-e", json.dumps({"openshift_ansible_dir": tree}))

    assert "+  when: openshift_version | ocp_hop_requires_rpm_check(" in each_ansible.playbook(
        *adopt, "--check", "--diff"
    )
    assert contents(role) == before
    (advice,) = messages(each_ansible.playbook(*adopt))
    assert {f"filter_plugins = {ROOT}/filter_plugins", f"lookup_plugins = {ROOT}/lookup_plugins"} <= set(advice)
    assert "Python" not in str(advice)
    assert "changed=0" in each_ansible.playbook(*adopt)
    each_ansible.playbook(*adopt, "-e", "state=absent")
    assert contents(role) == before


def test_a_refusal_fails_the_run(ansible):
    assert "openshift_ansible_dir" in messages(ansible.playbook(ADOPT, ok=False), "fatal")[0]
