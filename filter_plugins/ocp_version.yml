---
DOCUMENTATION:
  name: ocp_version
  author: The ansible-ocp-versions contributors
  version_added: 1.0.0
  short_description: The bare version, at the precision given
  description:
    - Gives the numbers alone. C(latest) and unreadable values are errors.
  notes:
    - The examples use the collection's full name. From a clone that ansible.cfg names, leave out C(ocp.versions.).
  options:
    _input:
      description: >-
        A version in any form that the pack reads, such as a release, an image tag or reference, an RPM's name,
        C(oc version) output or a ClusterVersion.
      type: raw
      required: true

EXAMPLES: |
  - name: Read an image tag
    ansible.builtin.debug:
      msg: "{{ 'v3.9.27-3' | ocp.versions.ocp_version }}"
    # => "3.9.27"

  - name: Read an RPM's name
    ansible.builtin.debug:
      msg: "{{ 'origin-docker-excluder-0:3.6.1-1.0.008f2d5.noarch' | ocp.versions.ocp_version }}"
    # => "3.6.1"

  - name: Read a floating package version
    ansible.builtin.debug:
      msg: "{{ '-3.6*' | ocp.versions.ocp_version }}"
    # => "3.6"

RETURN:
  _value:
    description: The numbers, joined by dots.
    type: str
