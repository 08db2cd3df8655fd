"""Renders the defaults of an installer's variables with the Ansible that it was made for, and so runs on Python 2.

It reads an order as JSON, with the `tree`, the `names` of the variables and a list of `inventories`. For each
inventory it prints a dictionary of those variables that a role gives a default.
"""


import glob
import json
import os
import sys

import yaml
from ansible.errors import AnsibleError
from ansible.parsing.dataloader import DataLoader
from ansible.plugins.loader import filter_loader
from ansible.template import Templar

MYPY = False
if MYPY:
    from typing import Any, Dict, Iterable, List

# A role includes one of these, by the deployment type.
_IMAGE_FILES = {"origin": "vars/default_images.yml", "openshift-enterprise": "vars/openshift-enterprise.yml"}


def _variables_in(paths):
    # type: (Iterable[str]) -> Dict[str, Any]
    variables = {}  # type: Dict[str, Any]
    for path in filter(os.path.exists, paths):
        with open(path) as file:
            variables.update(yaml.safe_load(file) or {})
    return variables


def _render(roles, names, inventory):
    # type: (List[Dict[str, Any]], List[str], Dict[str, Any]) -> Dict[str, str]
    everything = {name: value for role in roles for name, value in role.items()}
    # Up to 3.9 a role often sets a variable, as it starts, from the same name with two underscores before it.
    for name in names:
        if "__" + name in everything:
            everything.setdefault(name, everything["__" + name])
    rendered = {}  # type: Dict[str, str]
    for role in roles:
        templar = Templar(DataLoader(), variables=dict(everything, **dict(role, **inventory)))
        for name, spelling in ((name, start + name) for name in names for start in ("__", "")):
            if spelling in role and name not in rendered and name not in inventory:
                try:
                    rendered[name] = str(templar.template("{{ " + spelling + " }}", convert_data=False))
                except AnsibleError:
                    continue  # it needs facts that only a run has
    return rendered


def main(tree, names, inventories):
    # type: (str, List[str], List[Dict[str, Any]]) -> List[Dict[str, str]]
    for folder in ("filter_plugins", "roles/lib_utils/filter_plugins"):
        filter_loader.add_directory(os.path.join(tree, folder))
    folders = sorted(glob.glob(os.path.join(tree, "roles/*/")))
    roles = {
        kind: [
            _variables_in(folder + name for name in ("defaults/main.yml", "defaults/main.yaml", "vars/main.yml", file))
            for folder in folders
        ]
        for kind, file in _IMAGE_FILES.items()
    }
    return [_render(roles[each["openshift_deployment_type"]], names, each) for each in inventories]


if __name__ == "__main__":
    json.dump(main(**json.load(sys.stdin)), sys.stdout)
