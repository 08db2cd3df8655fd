"""The ocp_updates lookup."""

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
name: ocp_updates
plugin_type: lookup  # ansible-doc needs it up to Ansible 2.6
author: The ansible-ocp-versions contributors
version_added: 1.1.0
short_description: Choose an OpenShift 4 version, and the hops to it, from the update graph
description:
  - Runs on the controller, and gives every host of a run the same graph for a channel.
  - Where no path exists it fails, and names the nearest version and any risks that would open one.
notes:
  - The examples use the collection's full name. From a clone that ansible.cfg names, leave out C(ocp.versions.).
options:
  _terms:
    description: The channel, such as C(stable-4.18) or C(eus-4.18).
    type: list
    elements: str
    required: true
  want:
    description: What to give. C(path) and C(next) need I(current).
    type: str
    choices: [version, details, path, next]
    default: version
  current:
    description: What the cluster runs, as a precise version, C(oc version) output or a ClusterVersion.
    type: raw
  target:
    description: A release or a version. The default is the channel's own release, except that C(next) has none.
    type: raw
  among:
    description: A source, such as a mirror's tags. Only its versions for the architecture may be hops or the answer.
    type: raw
    version_added: 1.2.0
  waive:
    description: With C(path:image), images are given although the cluster runs another image than the graph's.
    type: list
    elements: str
    version_added: 2.0.0
  accept_risks:
    description: Names of risks. A conditional edge is taken only when all its risks are named.
    type: list
    elements: str
    vars: [{name: ocp_updates_accept_risks}]
    env: [{name: OCP_UPDATES_ACCEPT_RISKS}]
    ini: [{section: ocp_updates, key: accept_risks}]
  graph:
    description:
      - An update service's URL, or the path of a saved answer on the controller. The default is Red Hat's.
      - A folder holds C(CHANNEL.json) or C(ARCH-CHANNEL.json).
    type: str
    vars: [{name: ocp_updates_graph}]
    env: [{name: OCP_UPDATES_GRAPH}]
    ini: [{section: ocp_updates, key: graph}]
  arch:
    description:
      - The cluster's architecture, which a service is asked for. C(x86_64) and C(aarch64) are understood.
      - The default is what a ClusterVersion or the Nodes in I(current) say, or else C(amd64).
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
- name: Find the newest version that a cluster can reach
  ansible.builtin.debug:
    msg: "{{ lookup('ocp.versions.ocp_updates', 'eus-4.18', current='4.16.20') }}"
  # => "4.18.50"

- name: List the hops to it
  ansible.builtin.debug:
    msg: "{{ hops | map(attribute='version') | list }}"
  vars:
    hops: "{{ query('ocp.versions.ocp_updates', 'eus-4.18', current='4.16.20', want='path') }}"
  # => ["4.17.55", "4.18.50"]

- name: List the next moves that have known risks
  ansible.builtin.debug:
    msg: "{{ moves | selectattr('risks') | map(attribute='version') | list }}"
  vars:
    moves: "{{ query('ocp.versions.ocp_updates', 'eus-4.18', current='4.17.56', want='next') }}"
  # => ["4.18.50"]
"""

RETURN = """
_raw:
  description:
    - For C(version), I(target) if it is precise, or else the newest in it that can be reached.
    - For C(details), the same as a dictionary of C(version) and C(image).
    - For C(path), the hops after I(current), in one flat list. It is empty if no newer version can be reached.
    - For C(next), every move of one hop from I(current), newest first. Use C(query) for these two.
    - A hop has C(version), the release C(image) by digest, and C(risks), each with C(name), C(url) and C(message).
  type: list
"""

# ansible-doc reads this file's text, so it still finds the documentation. A worker would parse it only to convert the
# options, too early and at some cost in time. The adapter reads them itself, and templates each before it is converted.
if calls.in_worker():
    del DOCUMENTATION


class LookupModule(LookupBase):  # type: ignore[misc]
    def run(self, terms, variables=None, **kwargs):
        # type: (Any, Any, **object) -> Any
        return calls.look_up(self, "ocp_updates", terms, variables, kwargs, options=["ocp_updates"])
