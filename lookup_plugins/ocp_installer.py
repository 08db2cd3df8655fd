"""The ocp_installer lookup."""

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
name: ocp_installer
plugin_type: lookup  # ansible-doc needs it up to Ansible 2.6
author: The ansible-ocp-versions contributors
version_added: 1.1.0
short_description: Answer the adopted openshift_version role of openshift-ansible 3.5 to 3.9
description:
  - The adopted C(openshift_version) role uses it for what its own variables do not show.
  - It reads the pins, the installed version, the host's groups and the playbook's path, and contacts nothing.
notes:
  - The examples use the collection's full name. From a clone that ansible.cfg names, leave out C(ocp.versions.).
options:
  _terms:
    description:
      - C(package), C(image_tag) or C(warnings), after C(openshift_version) is set. These are new in 1.3.0.
      - A role that an earlier release adopted asks for C(version) and C(rpm_check).
    type: list
    elements: str
    choices: [package, image_tag, warnings, version, rpm_check]
    required: true
    version_added: 1.1.0
"""

EXAMPLES = """
- name: See which package a containerized node gets
  ansible.builtin.debug:
    msg: "{{ lookup('ocp.versions.ocp_installer', 'package').name }}"
  vars:
    group_names: [oo_nodes_to_config]
    openshift_version: 3.9.27
    openshift_service_type: origin
    openshift_is_containerized: true
  # => "origin-excluder"

- name: Take the newest RPM that the inventory allows
  ansible.builtin.debug:
    msg: "{{ asked.request | ocp.versions.ocp_precise_version(rpms=['3.7.44', '3.9.14'], **asked.rules) }}"
  vars:
    openshift_release: v3.7
    asked: "{{ lookup('ocp.versions.ocp_installer', 'version') }}"
  # => "3.7.44"
"""

RETURN = """
_raw:
  description:
    - For C(package), C(name) is the RPM to check, or empty if there is none. C(required) is true if this playbook is
      sure to install it on this host. C(version) is then what yum will be asked for,
      and otherwise C(openshift_version).
    - For C(image_tag), the tag of C(openshift_version). It keeps a pre-release suffix that the registry reported.
    - For C(warnings), the warnings that the lookup has printed about pins and tags.
    - For C(version), C(request) and C(rules) are the arguments of C(ocp_precise_version).
      C(settled) is true if the variables alone name a precise version, which C(version) and C(image_tag) then spell.
      If not, those two are empty, and C(floating_tag) is the tag to ask about, or empty if nothing names one.
      C(kept) is true if the precise installed version is protected, and C(runs_floating_tag) if a floating one is.
    - For C(rpm_check), C(host) has the keywords of C(ocp_hop_requires_rpm_check), and C(wanted) and C(level) are the
      arguments of C(ocp_rpm_image_compatible). C(migrating) is true during an etcd migration, which installs no RPM.
      C(upgrade_target) is the release that an upgrade ends on.
  type: list
"""

# ansible-doc reads this file's text, so it still finds the documentation. A worker would parse it only to convert the
# options, too early and at some cost in time. The adapter reads them itself, and templates each before it is converted.
if calls.in_worker():
    del DOCUMENTATION


class LookupModule(LookupBase):  # type: ignore[misc]
    def run(self, terms, variables=None, **kwargs):
        # type: (Any, Any, **object) -> Any
        first_master = (variables or {}).get("groups", {}).get("oo_first_master", [])[:1]
        playbooks = [os.path.abspath(word) for word in sys.argv[1:] if word.endswith(".yml") and os.path.isfile(word)]
        return calls.look_up(self, "ocp_installer", [terms, first_master] + playbooks, variables, kwargs)
