"""Stops a role that releases 1.1.0 to 1.3.0 adopted. Each of those calls this lookup before it sets a pin."""

from __future__ import absolute_import

from ansible.errors import AnsibleLookupError
from ansible.plugins.lookup import LookupBase

DOCUMENTATION = """
name: ocp_installer
plugin_type: lookup  # ansible-doc needs it up to Ansible 2.6
author: The ansible-ocp-versions contributors
version_added: 1.1.0
short_description: Stop an openshift_version role that an earlier release adopted
description:
  - It always fails, with a message to run C(adopt.yml) again. The current edits do not use it.
"""


class LookupModule(LookupBase):  # type: ignore[misc]
    def run(self, terms, variables=None, **kwargs):
        # type: (object, object, **object) -> None
        raise AnsibleLookupError(
            "ocp_installer: An earlier release of ansible-ocp-versions adopted this openshift_version role, and its "
            "edits can stop a good run or miss a real mismatch. Run adopt.yml again to update them: "
            "ansible-playbook playbooks/adopt.yml -e openshift_ansible_dir=TREE"
        )
