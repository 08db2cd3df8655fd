import json

from devtools.playbooks import ROOT, messages

from ...support.ansible import PYTHON_2
from .trees import contents, make_tree

ADOPT = ROOT / "playbooks/adopt.yml"


def test_check_adopt_repeat_and_restore(each_ansible, tmp_path):
    tree = "my tree" if each_ansible.name in PYTHON_2 else "my tr\u00e9e"  # there --diff cannot print the accent
    role = make_tree(tmp_path / tree, "3.9")
    (role / "tasks/first_master.yml").chmod(0o640)
    before = contents(role)
    each_ansible.as_inside_an_installer()
    adopt = (ADOPT, "-e", json.dumps({"openshift_ansible_dir": tree}))

    assert "+      and not l_ocp_rpms | ocp_available_versions(" in each_ansible.playbook(*adopt, "--check", "--diff")
    assert contents(role) == before
    (advice,) = messages(each_ansible.playbook(*adopt))
    assert {f"filter_plugins = {ROOT}/filter_plugins", f"lookup_plugins = {ROOT}/lookup_plugins"} <= set(advice)
    assert "Python" not in str(advice)
    assert "changed=0" in each_ansible.playbook(*adopt)
    each_ansible.playbook(*adopt, "-e", "state=absent")
    assert contents(role) == before


def test_a_refusal_fails_the_run(ansible):
    assert "openshift_ansible_dir" in messages(ansible.playbook(ADOPT, ok=False), "fatal")[0]


def test_a_folder_with_an_accent_in_the_c_locale(python_2_ansible, tmp_path):
    role = make_tree(tmp_path / "tr\u00e9e", "3.5")
    python_2_ansible.env["LC_ALL"] = "C"
    python_2_ansible.playbook(ADOPT, "-e", json.dumps({"openshift_ansible_dir": "tr\u00e9e"}))
    assert "ocp_precise_version" in (role / "tasks/main.yml").read_text()
