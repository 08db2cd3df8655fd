"""The ocp_catalog lookup."""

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
name: ocp_catalog
plugin_type: lookup  # ansible-doc needs it up to Ansible 2.6
author: The ansible-ocp-versions contributors
version_added: 1.3.0
short_description: Ask an operator catalog what OLM would install
description:
  - Reads a file-based catalog on the controller, and follows its upgrade edges as OLM does for a Subscription.
  - A catalog image is downloaded once for the whole run, with the variables of the C(ocp_registry) lookup.
notes:
  - Dependencies are not resolved, and an edge does not mean that the operator's vendor supports the move.
  - The examples use the collection's full name. From a clone that ansible.cfg names, leave out C(ocp.versions.).
options:
  _terms:
    description: Names of packages, as in a Subscription's C(spec.name).
    type: list
    elements: str
    required: true
  catalog:
    description: A catalog image, or a file or folder in the file-based catalog format, such as C(opm render) prints.
    type: str
    required: true
  channel:
    description: The channel to follow. The default is the package's default channel.
    type: str
  current:
    description:
      - What is installed, as a dictionary of C(name) and C(version), or as a ClusterServiceVersion.
      - The latter may be an object, JSON or YAML text, or the registered result of C(oc get) or C(k8s_info).
    type: raw
  want:
    description: What to give for each term. C(path) and C(status) need I(current). C(status) is new in 2.0.0.
    type: str
    choices: [head, path, status, channels, images]
    default: head
  mirrors:
    description:
      - An OpenShift 4 cluster's mirror rules, in any form that the C(ocp_pull_sources) filter takes.
      - A catalog image that a rule covers is asked for in its mirrors alone.
    type: raw
  search_registries:
    description:
      - Registries to try in order for a name with no host. Only a 404 moves on to the next.
      - The default follows the inventory's C(openshift_docker_*) variables and its deployment type.
    type: list
    elements: str
    vars: [{name: ocp_registry_search_registries}]
    env: [{name: OCP_REGISTRY_SEARCH_REGISTRIES}]
    ini: [{section: ocp_registry, key: search_registries}]
  username:
    description: The user to log in as. Without it, C(oreg_auth_user) is used for C(oreg_url)'s host, then auth files.
    type: str
    vars: [{name: ocp_registry_username}]
    env: [{name: OCP_REGISTRY_USERNAME}]
    ini: [{section: ocp_registry, key: username}]
  password:
    description: The password or token for I(username).
    type: str
    vars: [{name: ocp_registry_password}]
    env: [{name: OCP_REGISTRY_PASSWORD}]
    ini: [{section: ocp_registry, key: password}]
  auth_file:
    description: A podman or docker auth file, read in place of the usual ones.
    type: path
    vars: [{name: ocp_registry_auth_file}]
    env: [{name: OCP_REGISTRY_AUTH_FILE}]
    ini: [{section: ocp_registry, key: auth_file}]
  validate_certs:
    description: Whether to verify TLS certificates.
    type: bool
    default: true
    vars: [{name: ocp_registry_validate_certs}]
    env: [{name: OCP_REGISTRY_VALIDATE_CERTS}]
    ini: [{section: ocp_registry, key: validate_certs}]
  ca_path:
    description: A PEM file, or a folder of them, to trust beside the system's roots and C(certs.d).
    type: path
    vars: [{name: ocp_registry_ca_path}]
    env: [{name: OCP_REGISTRY_CA_PATH}]
    ini: [{section: ocp_registry, key: ca_path}]
  client_cert:
    description: A PEM client certificate.
    type: path
    vars: [{name: ocp_registry_client_cert}]
    env: [{name: OCP_REGISTRY_CLIENT_CERT}]
    ini: [{section: ocp_registry, key: client_cert}]
  client_key:
    description: The unencrypted key of I(client_cert), unless that file holds it.
    type: path
    vars: [{name: ocp_registry_client_key}]
    env: [{name: OCP_REGISTRY_CLIENT_KEY}]
    ini: [{section: ocp_registry, key: client_key}]
  insecure_registries:
    description: Hosts or networks to reach unverified or by HTTP, beside C(openshift_docker_insecure_registries).
    type: list
    elements: str
    vars: [{name: ocp_registry_insecure_registries}]
    env: [{name: OCP_REGISTRY_INSECURE_REGISTRIES}]
    ini: [{section: ocp_registry, key: insecure_registries}]
  platform:
    description: Which image of a multi-platform catalog to read. The default is C(linux/amd64), or else its first.
    type: str
    vars: [{name: ocp_registry_platform}]
    env: [{name: OCP_REGISTRY_PLATFORM}]
    ini: [{section: ocp_registry, key: platform}]
  timeout:
    description: Seconds to find the image, and then for each wait for more of it. A slow download may take longer.
    type: float
    default: 30
    vars: [{name: ocp_registry_timeout}]
    env: [{name: OCP_REGISTRY_TIMEOUT}]
    ini: [{section: ocp_registry, key: timeout}]
  on_missing:
    description:
      - With C(ignore), a package or channel that is not there gives none for C(head) and C(status), or no items.
      - A catalog that is absent or cannot be read is always an error.
    type: str
    choices: [error, ignore]
    default: error
    vars: [{name: ocp_registry_on_missing}]
    env: [{name: OCP_REGISTRY_ON_MISSING}]
    ini: [{section: ocp_registry, key: on_missing}]
  cache:
    description: Whether the whole run shares one download. Turn it off to see a tag move.
    type: bool
    default: true
    vars: [{name: ocp_registry_cache}]
    env: [{name: OCP_REGISTRY_CACHE}]
    ini: [{section: ocp_registry, key: cache}]
"""

EXAMPLES = """
- name: Find the newest version in an operator's default channel
  ansible.builtin.debug:
    msg: "{{ lookup('ocp.versions.ocp_catalog', 'example-operator', catalog=index).version }}"
  vars:
    index: registry.example.com/catalogs/example-index:v4.18
  # => "2.1.0"

- name: List what OLM would install after a change of channel
  ansible.builtin.debug:
    msg: "{{ path | map(attribute='name') | list }}"
  vars:
    index: registry.example.com/catalogs/example-index:v4.18
    installed: {name: example-operator.v1.1.0, version: 1.1.0}
    path: >-
      {{ query('ocp.versions.ocp_catalog', 'example-operator', catalog=index, channel='stable-2', current=installed,
      want='path') }}
  # => ["example-operator.v2.0.0", "example-operator.v2.1.0"]

- name: Tell an operator that is stranded from one that is up to date
  ansible.builtin.debug:
    msg: "{{ lookup('ocp.versions.ocp_catalog', 'example-operator', catalog=index, current=installed, want='status') }}"
  vars:
    index: registry.example.com/catalogs/example-index:v4.18
    installed: {name: example-operator.v1.0.0, version: 1.0.0}
  # => "stranded"

- name: Ask about a package that may be gone
  ansible.builtin.debug:
    msg: "{{ query('ocp.versions.ocp_catalog', 'retired-operator', catalog=index, on_missing='ignore') }}"
  vars:
    index: registry.example.com/catalogs/example-index:v4.18
  # => [null]
"""

RETURN = """
_raw:
  description:
    - For C(head), the channel's head for each term, as a dictionary of C(name), C(version), C(image) and
      C(max_openshift). The last is none if the bundle declares no limit.
    - For C(path), the bundles that OLM installs from I(current), in order and in that form. Use C(query) for it.
    - For C(status), one of C(up_to_date), C(upgradable), C(stranded) if no upgrade edge leads on from I(current), and
      C(ahead) if the channel's head is older than I(current).
    - For C(channels), the C(name), C(is_default) and C(head) of each channel, in one flat list too.
    - For C(images), the bundle images and related images of the path, or of the head if there is no I(current).
  type: list
"""

# ansible-doc reads this file's text, so it still finds the documentation. A worker would parse it only to convert the
# options, too early and at some cost in time. The adapter reads them itself, and templates each before it is converted.
if calls.in_worker():
    del DOCUMENTATION


class LookupModule(LookupBase):  # type: ignore[misc]
    def run(self, terms, variables=None, **kwargs):
        # type: (Any, Any, **object) -> Any
        return calls.look_up(self, "ocp_catalog", terms, variables, kwargs, options=["ocp_registry"])
