"""Real ansible-playbook runs, on each version that the pack promises."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

from devtools.playbooks import PLUGIN_FOLDERS, ROOT, messages

from . import errors_page
from .programs import unavailable

PYTHON_2 = ("2.2-py2", "2.3-py2", "2.4-py2", "2.6-py2", "2.9-py2")
MATRIX = ("own", *PYTHON_2, "2.7", "2.9", "2.16", "newest", "native")

# The settings of openshift-ansible's own ansible.cfg that could matter to the pack's playbooks.
INSTALLERS_CONFIG = """[defaults]
roles_path = roles/
forks = 20
remote_user = root
gathering = smart
fact_caching = jsonfile
fact_caching_connection = $HOME/ansible/facts
"""

_ENVS = ROOT / ".venvs"


class Failure(str):
    """The message of a task that failed."""


class Ansible:
    def __init__(self, name, folder, configured=True):
        """`name` is from MATRIX, or the path of a virtual environment."""
        self.name = name
        self.folder = folder
        self.env = dict(PLUGIN_FOLDERS) if configured else {}
        if name == "native":  # the last version on which it is a choice
            self.env["ANSIBLE_JINJA2_NATIVE"] = "true"
        if name == "own":
            self.bin = Path(sys.executable).parent
        elif isinstance(name, Path):
            self.bin = name / "bin"
        else:
            self.bin = _ENVS / f"ansible-{'2.16' if name == 'native' else name}" / "bin"
        if not (self.bin / "ansible-playbook").exists():
            unavailable(f"Ansible {name} is not installed; `make matrix` installs it")
        if name in PYTHON_2:  # with RHEL 7's python3, and without the notice that Python 2 is old
            self.env.update(OCP_PYTHON=str(_ENVS / "ansible-2.7/bin/python"), PYTHONWARNINGS="ignore")

    def command(self, program, *arguments, ok=True):
        """Its output. `ok` says whether it must succeed or must fail."""
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(("ANSIBLE_", "PYTHONPATH"))
        }
        run = subprocess.run(
            [self.bin / program, *map(str, arguments)],
            env={**inherited, "LC_ALL": "C.UTF-8", "ANSIBLE_RETRY_FILES_ENABLED": "false", **self.env},
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=600,
        )
        errors_page.note(run.stdout)
        assert (run.returncode == 0) == ok, run.stdout
        if self.name == "newest":
            assert "DEPRECATION WARNING" not in run.stdout
        return run.stdout

    def as_inside_an_installer(self):
        """With the installer's own ansible.cfg, which does not name the pack's folders."""
        self.env = {name: value for name, value in self.env.items() if name not in PLUGIN_FOLDERS}
        self.write("ansible.cfg", INSTALLERS_CONFIG)

    def playbook(self, *arguments, ok=True):
        return self.command("ansible-playbook", *arguments, ok=ok)

    def play(self, tasks, *arguments, hosts="localhost", variables=None, ok=True):
        play = {"hosts": hosts, "gather_facts": False, "vars": variables or {}, "tasks": tasks}
        return self.playbook(self.write("play.yml", [play]), *arguments, ok=ok)

    def evaluate(self, expressions, *arguments, variables=None):
        """Each expression's value, or a Failure. The whole output stays in `self.output`."""
        tasks = [
            {"debug": {"msg": f"={{{{ ({self.spelled(expression)}) | to_json }}}}"}, "ignore_errors": True}
            for expression in expressions
        ]
        self.output = self.play(tasks, *arguments, variables=variables)
        results = []
        for task in self.output.split("\nTASK [")[1:]:
            said = messages(task)
            results.append(json.loads(said[0][1:]) if said else Failure(messages(task, "fatal")[0]))
        return results

    def vaulted(self, path, name, value):
        """Writes one encrypted variable to a file, and gives the options that open it."""
        options = ("--vault-password-file", self.write("password", "secret"))
        if self.name == "2.2-py2":  # it can encrypt only a whole file
            self.command("ansible-vault", "encrypt", *options, self.write(path, {name: value}))
        else:
            printed = self.command("ansible-vault", "encrypt_string", *options, value, "--name", name)
            self.write(path, printed[printed.index(name + ":") :].replace("Encryption successful", ""))
        return options

    def spelled(self, expression):
        """`query` came with Ansible 2.5."""
        if self.name not in PYTHON_2[:3]:
            return expression
        return re.sub(r"query\((.*)\)", r"lookup(\1, wantlist=true)", expression)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else yaml.safe_dump(content, width=1000, sort_keys=False))
        return path
