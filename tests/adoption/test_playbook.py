import json

from devtools.playbooks import ROOT, messages

from .trees import contents, make_tree

ADOPT = ROOT / "playbooks/adopt.yml"


def test_check_adopt_repeat_and_restore(each_ansible, tmp_path):
    role = make_tree(tmp_path / "my tree", "3.9")
    (role / "tasks/first_master.yml").chmod(0o640)
    before = contents(role)
    each_ansible.env.pop("ANSIBLE_CONFIG")
    adopt = (ADOPT, "-e", json.dumps({"openshift_ansible_dir": "my tree"}))

    assert "+  when: l_ocp_rpm_check | bool" in each_ansible.playbook(*adopt, "--check", "--diff")
    assert contents(role) == before
    (advice,) = messages(each_ansible.playbook(*adopt))
    assert {f"filter_plugins = {ROOT}/filter_plugins", f"lookup_plugins = {ROOT}/lookup_plugins"} <= set(advice)
    assert "Python 3" in advice[-1]
    assert "changed=0" in each_ansible.playbook(*adopt)
    each_ansible.playbook(*adopt, "-e", "state=absent")
    assert contents(role) == before


def test_a_refusal_fails_the_run(ansible):
    assert "openshift_ansible_dir" in messages(ansible.playbook(ADOPT, ok=False), "fatal")[0]


def test_a_failed_write_changes_nothing(ansible, tmp_path):
    role = make_tree(tmp_path, "3.9")
    before = contents(role)
    # Permissions do not stop root, so the Python that runs the modules fails for one of the files.
    python = ansible.write(
        "python",
        f"#!/bin/sh\n[ ! -e {tmp_path}/failed ] && grep -q l_ocp_ {role}/tasks/first_master.yml"
        f' && touch {tmp_path}/failed && exit 1\nexec "{ansible.bin}/python" "$@"\n',
    )
    python.chmod(0o755)
    output = ansible.playbook(
        ADOPT, "-e", f"openshift_ansible_dir={tmp_path} ansible_python_interpreter={python}", ok=False
    )
    assert "is left as it was" in output
    assert contents(role) == before
