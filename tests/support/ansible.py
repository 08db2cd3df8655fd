"""Real ansible-playbook runs, on each version that the pack promises."""

import json
import os
import subprocess
import sys
from pathlib import Path

import yaml

from devtools.playbooks import ROOT, messages

from .programs import unavailable

MATRIX = ("own", "2.7", "2.9", "2.16", "newest", "native")


class Failure(str):
    """The message of a task that failed."""


class Ansible:
    def __init__(self, name, folder, configured=True):
        """`name` is from MATRIX, or the path of a virtual environment."""
        self.name = name
        self.folder = folder
        self.env = {"ANSIBLE_CONFIG": str(ROOT / "ansible.cfg")} if configured else {}
        if name == "native":  # the last version on which it is a choice
            self.env["ANSIBLE_JINJA2_NATIVE"] = "true"
        if name == "own":
            self.bin = Path(sys.executable).parent
        elif isinstance(name, Path):
            self.bin = name / "bin"
        else:
            self.bin = ROOT / ".venvs" / f"ansible-{'2.16' if name == 'native' else name}" / "bin"
        if not (self.bin / "ansible-playbook").exists():
            unavailable(f"Ansible {name} is not installed; `make matrix` installs it")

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
        assert (run.returncode == 0) == ok, run.stdout
        if self.name == "newest":
            assert "DEPRECATION WARNING" not in run.stdout
        return run.stdout

    def playbook(self, *arguments, ok=True):
        return self.command("ansible-playbook", *arguments, ok=ok)

    def play(self, tasks, *arguments, hosts="localhost", variables=None, ok=True):
        play = {"hosts": hosts, "gather_facts": False, "vars": variables or {}, "tasks": tasks}
        return self.playbook(self.write("play.yml", [play]), *arguments, ok=ok)

    def evaluate(self, expressions, *arguments, variables=None):
        """Each expression's value, or a Failure. The whole output stays in `self.output`."""
        tasks = [
            {"debug": {"msg": f"={{{{ ({expression}) | to_json }}}}"}, "ignore_errors": True}
            for expression in expressions
        ]
        self.output = self.play(tasks, *arguments, variables=variables)
        results = []
        for task in self.output.split("\nTASK [")[1:]:
            said = messages(task)
            results.append(json.loads(said[0][1:]) if said else Failure(messages(task, "fatal")[0]))
        return results

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else yaml.safe_dump(content, width=1000, sort_keys=False))
        return path
