"""The python3 child through which Python 2 reaches the core."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from devtools.playbooks import ROOT, messages

from ..support.client import DIGEST, PASSWORD, USER, needs_basic

FILTER = "'v3.9.27' | ocp_release"
LOOKUP = "lookup('ocp_registry', '127.0.0.1:1/ose')"


def watch_children(ansible):
    """Returns the file in which each child notes its process id and its arguments."""
    python = ansible.env["OCP_PYTHON"]
    wrapper = ansible.write("python", f'#!/bin/sh\necho $$ "$@" >> {ansible.folder}/children\nexec "{python}" "$@"\n')
    wrapper.chmod(0o755)
    ansible.env["OCP_PYTHON"] = str(wrapper)
    return ansible.folder / "children"


def test_with_no_python3_other_plugins_work_and_the_pack_says_what_to_do(python_2_ansible):
    python_2_ansible.env.update(OCP_PYTHON="", PATH="/nowhere")
    unharmed, *refusals = python_2_ansible.evaluate(["'a' | b64encode ~ lookup('env', 'PATH')", FILTER, LOOKUP])
    assert unharmed == "YQ==/nowhere"
    assert all("yum install python3" in said and "OCP_PYTHON" in said for said in refusals)


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ('exec {bin}/python "$@"', "it is Python 2.7."),
        ("kill -9 $$", "signal 9"),
        ("echo Welcome; exec sleep 600", "printed 'Welcome' in place of an answer"),
        ('printf "\\n\\nUse at your own risk"; exec {python3} "$@"', "printed 'Use at your own risk' in place"),
        ("read request; exec >&-; sleep 0.2; exit 3", "exit status 3"),
        ("echo cannot load libpython3 >&2; exit 127", "cannot load libpython3"),
    ],
)
def test_a_child_that_cannot_answer_is_explained(python_2_ansible, script, words):
    python = python_2_ansible.write(
        "python", "#!/bin/sh\n" + script.format(bin=python_2_ansible.bin, python3=sys.executable)
    )
    python.chmod(0o755)
    python_2_ansible.env["OCP_PYTHON"] = str(python)
    said = python_2_ansible.evaluate([FILTER, LOOKUP])
    assert all(words in each and "OCP_PYTHON" in each for each in said), said


def test_a_fleet_shares_answers_and_no_child_is_left_or_shown_a_secret(python_2_ansible, registry):
    children = watch_children(python_2_ansible)
    python_2_ansible.env["PYTHONPATH"] = str(python_2_ansible.write("python2/queue.py", "print 'Python 2 only'").parent)
    registry.script = needs_basic
    tasks = [
        {"debug": {"msg": f"{{{{ {expression} }}}}"}}
        for expression in ("'v3.9.27' | ocp_version", f"lookup('ocp_registry', '{registry.ose}:v3.8')")
    ]
    login = {"ocp_registry_username": USER, "ocp_registry_password": PASSWORD}
    inventory = python_2_ansible.write("hosts", "h[1:20]")
    output = python_2_ansible.play(tasks, "-i", inventory, "--forks=1", hosts="all", variables=login)
    assert messages(output) == ["3.9.27"] * 20 + [DIGEST] * 20
    started = [line.split() for line in children.read_text().splitlines()]
    assert [words[1:] for words in started] == [["-E", f"{ROOT}/plugin_utils/ocp_versions/__main__.py"]] * 2
    assert not any(Path("/proc", words[0]).exists() for words in started)


def test_under_python_3_there_is_no_child(ansible):
    ansible.env["OCP_PYTHON"] = "/nowhere"
    assert ansible.evaluate([FILTER]) == ["3.9"]


def test_a_child_leaves_in_the_middle_of_a_request_when_its_worker_is_gone(registry, tmp_path):
    program = [sys.executable, ROOT / "plugin_utils/ocp_versions/__main__.py"]
    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as child:
        registry.script = lambda _: child.stdin.close() or (registry.stopped.wait() and [])
        request = {"lookup": "ocp_registry", "arguments": [registry.ose], "keywords": {}, "folder": str(tmp_path)}
        print(json.dumps({"request": request}), file=child.stdin)
        for message in map(json.loads, child.stdout):
            assert "reply" not in message
            if "read" in message:
                print(json.dumps({"values": [{"value": None} for _ in message["read"][1]]}), file=child.stdin)
    assert child.returncode not in (1, -signal.SIGKILL)
    assert len(registry.requests) == 1
