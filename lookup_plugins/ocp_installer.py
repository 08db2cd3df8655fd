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
author: The ansible-ocp-versions contributors
version_added: 1.1.0
short_description: Read the version variables of openshift-ansible 3.5 to 3.9 as the filters take them
description:
  - The adopted C(openshift_version) role uses it, so that its tasks need no Jinja to sort out the variables.
  - It reads the release, the pins, the installed version and the state of an upgrade, and contacts nothing.
notes:
  - The examples use the collection's full name. From a clone that ansible.cfg names, leave out C(ocp.versions.).
options:
  _terms:
    description: C(version) before a host's version is settled, or C(rpm_check) after.
    type: list
    elements: str
    choices: [version, rpm_check]
    required: true
    version_added: 1.1.0
"""

EXAMPLES = """
- name: Take the newest RPM that the inventory allows
  ansible.builtin.debug:
    msg: "{{ asked.request | ocp.versions.ocp_precise_version(rpms=['3.7.44', '3.9.14'], **asked.rules) }}"
  vars:
    openshift_release: v3.7
    asked: "{{ lookup('ocp.versions.ocp_installer', 'version') }}"
  # => "3.7.44"

- name: See whether a containerized host needs an RPM on the way to 3.9
  ansible.builtin.debug:
    msg: "{{ openshift_version | ocp.versions.ocp_hop_requires_rpm_check(**host) }}"
  vars:
    host: "{{ lookup('ocp.versions.ocp_installer', 'rpm_check').host }}"
    openshift_version: 3.8.36
    openshift_upgrade_target: "3.9"
    openshift_is_containerized: true
  # => false
"""

RETURN = """
_raw:
  description:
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
        return calls.look_up(self, "ocp_installer", [terms, first_master], variables, kwargs)
