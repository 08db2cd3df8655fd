"""The ocp_registry lookup."""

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
name: ocp_registry
plugin_type: lookup  # ansible-doc needs it up to Ansible 2.6
author: The ansible-ocp-versions contributors
version_added: 1.0.0
short_description: Ask a registry for the digest or the precise version behind a tag
description:
  - Runs on the controller, and gives every host of a run the same answer.
  - A version is reported only when a precise tag proves it by being the same image.
notes:
  - The examples use the collection's full name. From a clone that ansible.cfg names, leave out C(ocp.versions.).
options:
  _terms:
    description: Image references, as C([host/]name[:tag]). No tag means C(latest), and C(http://) skips TLS.
    type: list
    elements: str
    required: true
  want:
    description: What to give for each term. Only C(components) fetches a layer.
    type: str
    choices: [digest, version, details, tags, components, exists]
    default: digest
  mirrors:
    description:
      - An OpenShift 4 cluster's mirror rules, in any form that the C(ocp_pull_sources) filter takes.
      - An image that a rule covers is asked for in its mirrors alone. It is absent only if every one answered 404.
    type: raw
    version_added: 1.2.0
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
    description: Give the digest of this platform's image, such as C(linux/arm64), or fail.
    type: str
    vars: [{name: ocp_registry_platform}]
    env: [{name: OCP_REGISTRY_PLATFORM}]
    ini: [{section: ocp_registry, key: platform}]
  timeout:
    description: Seconds for one term, retries included.
    type: float
    default: 30
    vars: [{name: ocp_registry_timeout}]
    env: [{name: OCP_REGISTRY_TIMEOUT}]
    ini: [{section: ocp_registry, key: timeout}]
  on_missing:
    description: With C(ignore), a manifest's 404 gives none. Every other failure is an error.
    type: str
    choices: [error, ignore]
    default: error
    vars: [{name: ocp_registry_on_missing}]
    env: [{name: OCP_REGISTRY_ON_MISSING}]
    ini: [{section: ocp_registry, key: on_missing}]
  cache:
    description: Whether to use the run's one answer. Turn it off to see a tag move.
    type: bool
    default: true
    vars: [{name: ocp_registry_cache}]
    env: [{name: OCP_REGISTRY_CACHE}]
    ini: [{section: ocp_registry, key: cache}]
"""

EXAMPLES = """
- name: Find the version behind a floating tag
  ansible.builtin.debug:
    msg: "{{ lookup('ocp.versions.ocp_registry', 'registry.example.com/openshift3/ose:v3.8', want='version') }}"
  # => "3.8.36"

- name: Check that the floating tag is still the tested image
  ansible.builtin.debug:
    msg: "{{ digests[0] == digests[1] }}"
  vars:
    digests: "{{ query('ocp.versions.ocp_registry', image ~ ':v3.8', image ~ ':v3.8.36') }}"
    image: registry.example.com/openshift3/ose
  # => true

- name: List the versions of one release
  ansible.builtin.debug:
    msg: "{{ query('ocp.versions.ocp_registry', image, want='tags') | ocp.versions.ocp_available_versions('3.8') }}"
  vars:
    image: registry.example.com/openshift3/ose
  # => ["3.8.36", "3.8.37"]

- name: Ask about a tag that may not exist
  ansible.builtin.debug:
    msg: "{{ lookup('ocp.versions.ocp_registry', 'registry.example.com/openshift3/ose:v3.8.99', want='exists') }}"
  # => false

- name: List what an OpenShift 4 release consists of
  ansible.builtin.debug:
    msg: "{{ query('ocp.versions.ocp_registry', release, want='components') | map(attribute='name') | list }}"
  vars:
    release: registry.example.com/openshift/release-images:4.18.50-x86_64
  # => ["cli", "etcd", "installer"]
"""

RETURN = """
_raw:
  description:
    - One result for each term, in order.
    - For C(digest), the digest behind the tag. For C(version), the precise bare version.
    - For C(exists), true or false. Only a 404 gives false, and every other failure is an error. It is new in 2.0.0.
    - For C(details), a dictionary of C(version), the proving C(tag), C(digest), and C(image) as C(host/name@digest).
    - For C(tags), every tag in the registry's order, in one flat list. Use C(query) for it.
    - For C(components), the C(name) and C(image) of each image in an OpenShift 4 release, in one flat list too.
  type: list
"""

# ansible-doc reads this file's text, so it still finds the documentation. A worker would parse it only to convert the
# options, too early and at some cost in time. The adapter reads them itself, and templates each before it is converted.
if calls.in_worker():
    del DOCUMENTATION


class LookupModule(LookupBase):  # type: ignore[misc]
    def run(self, terms, variables=None, **kwargs):
        # type: (Any, Any, **object) -> Any
        return calls.look_up(self, "ocp_registry", terms, variables, kwargs, options=["ocp_registry"])
