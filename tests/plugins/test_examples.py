import subprocess
import sys

from devtools.playbooks import ROOT, messages


def test_the_worked_examples(each_ansible, real_registry):
    plays = [ROOT / f"playbooks/examples/{name}.yml" for name in ("hop", "crio", "scaleup", "mismatch", "rhel_worker")]
    said = messages(each_ansible.playbook(*plays, "-e", f"registry={real_registry}"))
    assert [lines[2].replace("  the pack: ", "") for lines in said] == [
        "go on with 3.8.36; RPM check needed: False",
        "go on with 3.7.0",
        "go on with 3.5.5.27",
        "stopped, rightly",
        "go on with openshift-hyperkube-4.13.*",
    ]


def test_the_demo_prints_what_the_readme_shows(ansible, monkeypatch):
    monkeypatch.setenv("PATH", str(ansible.bin), prepend=":")
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "plugin_utils"))
    printed = subprocess.check_output([sys.executable, "-m", "devtools.demo"], cwd=ROOT, text=True)
    shown = [block.partition("```")[0] for block in (ROOT / "README.md").read_text().split("```text\n")[1:]]
    assert shown
    assert [block for block in shown if block not in printed] == []
