"""Prints docs/openshift4-objects.md from the table of inputs and from what each check declares."""

from typing import Dict, List, Tuple

from ocp_versions.kubernetes import inputs
from ocp_versions.kubernetes.inputs import Input
from ocp_versions.openshift4.checks import CHECKS

_PAGE = """\
# OpenShift 4: required RBAC permissions

<!-- `make docs` writes this page from kubernetes/inputs.py and the checks. -->

To let a user run [preflight4.yml](openshift4-preflight.md), apply these roles and bind them. It reads no Secret.

```yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {{name: ocp-preflight}}
rules:
{cluster_rules}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{name: ocp-preflight, namespace: {namespace}}}
rules:
{namespace_rules}
```

```sh
oc create clusterrolebinding ocp-preflight --clusterrole=ocp-preflight --user=USER
oc create rolebinding ocp-preflight -n {namespace} --role=ocp-preflight --user=USER
```

## The objects

| objects | read by |
|---|---|
{rows}

A check is under `not_checked` if objects that it reads were not requested or could not be read. Routes may hold private
keys, so they are never requested, and the one acknowledgment that depends on them is a warning.
"""
_OTHER_READERS = {
    inputs.CLUSTER_VERSION: "every check",
    inputs.MACHINE_HEALTH_CHECKS: "[the steps](openshift4-steps.md), and no check",
}


def page() -> str:
    in_one_namespace = [each for each in inputs.GATHERED if each.namespace and not each.name]
    (namespace,) = {each.namespace for each in in_one_namespace}
    return _PAGE.format(
        rows="\n".join(map(_row, inputs.GATHERED)),
        cluster_rules=_rules([each for each in inputs.GATHERED if each not in in_one_namespace]),
        namespace=namespace,
        namespace_rules=_rules(in_one_namespace),
    )


def _row(wanted: Input) -> str:
    checks = ", ".join(f"`{name}`" for name, check in CHECKS.items() if wanted in check.reads)
    return f"| {wanted} | {_OTHER_READERS.get(wanted, checks)} |"


def _rules(wanted: List[Input]) -> str:
    alike: Dict[Tuple[str, bool], List[Input]] = {}
    for each in wanted:
        alike.setdefault((each.kind.group, bool(each.name)), []).append(each)
    return "\n".join(map(_rule, alike.values()))


def _rule(alike: List[Input]) -> str:
    first = alike[0]
    lines = [f'  - apiGroups: ["{first.kind.group}"]', *_listed("resources", [each.kind.plural for each in alike])]
    if first.name:
        lines += _listed("resourceNames", [each.name for each in alike])
    return "\n".join([*lines, "    verbs: [get]" if first.name or first.groups else "    verbs: [get, list]"])


def _listed(key: str, names: List[str]) -> List[str]:
    names = sorted(set(names))
    if len(names) <= 3:
        return [f"    {key}: [{', '.join(names)}]"]
    return [f"    {key}:", *(f"      - {name}" for name in names)]


if __name__ == "__main__":
    print(page(), end="")
