"""The ocp_upgrade_plan lookup."""

from __future__ import absolute_import

import os
import sys
from importlib import import_module
from types import ModuleType

from ansible.plugins.lookup import LookupBase

_UTILS = os.path.join(os.path.dirname(os.path.dirname(os.path.realpath(__file__))), "plugin_utils")
# Each copy of the pack is imported under a name of its own, so that a clone and a collection never share a core.
_COPY = "ocp_copy_{0}".format(abs(hash(_UTILS)))
vars(sys.modules.setdefault(_COPY, ModuleType(_COPY))).update(__path__=[_UTILS])
calls = import_module(_COPY + ".ocp_ansible.calls")

MYPY = False
if MYPY:
    from typing import Any

DOCUMENTATION = """
name: ocp_upgrade_plan
plugin_type: lookup  # ansible-doc needs it up to Ansible 2.6
author: The ansible-ocp-versions contributors
version_added: 1.2.0
short_description: Say whether an OpenShift 4 cluster can be upgraded, and what will stop each hop
description:
  - It reads only the objects that it is given, the update graph, the cluster's mirrors and any operator catalogs.
  - A blocked update is a result. Only unusable arguments or an unusable graph are errors.
  - The mirrors are asked with the variables of the C(ocp_registry) lookup.
notes:
  - The examples use the collection's full name. From a clone that ansible.cfg names, leave out C(ocp.versions.).
options:
  _terms:
    description: The target, as a release such as C(4.18) or as a version.
    type: list
    elements: str
    required: true
  cluster:
    description:
      - The cluster's objects, as objects, JSON or YAML text, or the registered result of C(oc get) or C(k8s_info).
      - A ClusterVersion must be among them. A check whose objects are not given is under I(not_checked).
    type: raw
    required: true
  channel:
    description: One or several. The default is the cluster's own kind of channel, for the releases on the way.
    type: list
    elements: str
  disconnected:
    description:
      - If true, an image or a signature ConfigMap that is missing blocks, and the path needs the fewest new releases.
      - If false, a missing image only warns, unless a node cannot fall back to its source.
      - The default is true if a mirror rule covers the release images and no public update service answers.
    type: bool
  waive:
    description:
      - Globs of C(check:subject), or a check's name. A waived finding stays, and blocks nothing.
      - C(CHECK:not-checked) moves what that check could not see to I(skipped), and waives no finding.
    type: list
    elements: str
  catalogs:
    description:
      - If true, each release's operator catalogs are read from their registries, and I(operators) is planned.
      - A folder on the controller holds them saved, each as a file or folder C(NAME-TAG).
      - By default they are skipped.
    type: raw
    version_added: 1.3.0
  among:
    description:
      - A source of versions, as in C(ocp_updates). Only these may be hops.
      - Versions that rise to a precise target are an approved path, and each one that is left must be a hop.
    type: raw
    version_added: 1.3.0
  control_plane_only:
    description: Plan a Control Plane Only (EUS-to-EUS) update, with every other pool paused until the end.
    type: bool
    version_added: 1.3.0
  accept_risks:
    description: Names of risks. A conditional edge is taken only when all its risks are named.
    type: list
    elements: str
    vars: [{name: ocp_updates_accept_risks}]
    env: [{name: OCP_UPDATES_ACCEPT_RISKS}]
    ini: [{section: ocp_updates, key: accept_risks}]
  graph:
    description:
      - An update service's URL, or the path of a saved answer on the controller.
      - The default is the ClusterVersion's C(spec.upstream), or else Red Hat's service.
      - A folder holds C(CHANNEL.json) or C(ARCH-CHANNEL.json).
    type: str
    vars: [{name: ocp_updates_graph}]
    env: [{name: OCP_UPDATES_GRAPH}]
    ini: [{section: ocp_updates, key: graph}]
  arch:
    description:
      - The cluster's architecture, which a service is asked for. C(x86_64) and C(aarch64) are understood.
      - The default is what the ClusterVersion says, or else C(amd64).
    type: str
    vars: [{name: ocp_updates_arch}]
    env: [{name: OCP_UPDATES_ARCH}]
    ini: [{section: ocp_updates, key: arch}]
  validate_certs:
    description: Whether to verify TLS certificates.
    type: bool
    default: true
    vars: [{name: ocp_updates_validate_certs}]
    env: [{name: OCP_UPDATES_VALIDATE_CERTS}]
    ini: [{section: ocp_updates, key: validate_certs}]
  ca_path:
    description: A PEM file, or a folder of them, to trust beside the system's roots.
    type: path
    vars: [{name: ocp_updates_ca_path}]
    env: [{name: OCP_UPDATES_CA_PATH}]
    ini: [{section: ocp_updates, key: ca_path}]
  timeout:
    description: Seconds for one channel, retries included.
    type: float
    default: 30
    vars: [{name: ocp_updates_timeout}]
    env: [{name: OCP_UPDATES_TIMEOUT}]
    ini: [{section: ocp_updates, key: timeout}]
  cache:
    description: Whether to use the run's one graph. Turn it off to see the graph change.
    type: bool
    default: true
    vars: [{name: ocp_updates_cache}]
    env: [{name: OCP_UPDATES_CACHE}]
    ini: [{section: ocp_updates, key: cache}]
"""

EXAMPLES = """
- name: See which hops are clear
  ansible.builtin.debug:
    msg: "{{ plan.hops | selectattr('ok') | map(attribute='version') | list }}"
  vars:
    plan: "{{ lookup('ocp.versions.ocp_upgrade_plan', '4.18', cluster=objects) }}"
    objects:
      - kind: ClusterVersion
        status: {history: [{state: Completed, version: 4.16.20}]}
      - kind: ClusterServiceVersion
        metadata:
          name: storage.v4.16.9
          annotations:
            operatorframework.io/properties: '{"properties": [{"type": "olm.maxOpenShiftVersion", "value": "4.17"}]}'
  # => ["4.17.55"]
"""

RETURN = """
_raw:
  description: One plan.
  type: list
  elements: dict
  contains:
    verdict:
      description:
        - The first that applies of C(blocked), C(blocked_later), C(incomplete), C(nodes_pending), C(up_to_date) and
          C(ready).
      type: str
    can_start:
      description:
        - Whether only the channel and the pause of MachineHealthChecks come before the next hop's start.
        - It is false for a snapshot, since the cluster may have changed.
      type: bool
    steps:
      description:
        - All that is left to do, in order. Take the first, and plan again.
        - Each has C(hop), C(summary), C(command), which is the words after C(oc), and C(kind), which is C(run),
          C(wait) or C(manual).
      type: list
      elements: dict
      version_added: 2.0.0
    cluster:
      description: Its C(id), C(api_url), C(architecture) and C(topology), each none if unknown.
      type: dict
    ok:
      description: Whether nothing blocks. Read I(not_checked) too.
      type: bool
    current:
      description: The version that the cluster runs.
      type: str
    target:
      description: The version that the hops end on, or none if there is no path.
      type: str
    hops:
      description: Each has C(version), C(image), C(channel), C(risks) and C(ok).
      type: list
      elements: dict
    findings:
      description: Each has C(check), C(hop), C(blocks), C(subject), C(message) and C(fix).
      type: list
      elements: dict
    operators:
      description:
        - With I(catalogs), one for each Subscription, with C(namespace), C(package), C(installed), C(channel) and
          C(steps).
        - Each step has C(release), which the cluster runs at the time, C(channel) and C(installs).
      type: list
      elements: dict
    paused_pools:
      description:
        - With I(control_plane_only), the machine config pools that stay paused until the last hop has finished.
        - Each has C(name), C(is_paused), and the commands C(pause) and C(unpause).
      type: list
      elements: dict
    not_checked:
      description: What should have been checked and could not be. Each has C(check) and C(why).
      type: list
      elements: dict
    skipped:
      description:
        - What does not apply, what is never checked, waived gaps, and operator catalogs that were not requested.
        - Each has C(check) and C(why).
      type: list
      elements: dict
    warnings:
      description: The warnings that the lookup prints.
      type: list
      elements: str
"""

# ansible-doc reads this file's text, so it still finds the documentation. A worker would parse it only to convert the
# options, too early and at some cost in time. The adapter reads them itself, and templates each before it is converted.
if calls.in_worker():
    del DOCUMENTATION


class LookupModule(LookupBase):  # type: ignore[misc]
    def run(self, terms, variables=None, **kwargs):
        # type: (Any, Any, **object) -> Any
        return calls.look_up(
            self, "ocp_upgrade_plan", terms, variables, kwargs, options=["ocp_updates", "ocp_registry"]
        )
