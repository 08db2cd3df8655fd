---
DOCUMENTATION:
  name: ocp_release
  author: The ansible-ocp-versions contributors
  version_added: 1.0.0
  short_description: The release of a version
  description:
    - Gives the first two numbers.
  notes:
    - The examples use the collection's full name. From a clone that ansible.cfg names, leave out C(ocp.versions.).
  options:
    _input:
      description: >-
        A version in any form that the pack reads, such as a release, an image tag or reference, an RPM's name or C(oc
        version) output.
      type: raw
      required: true

EXAMPLES: |
  - name: Read a tag
    ansible.builtin.debug:
      msg: "{{ 'v3.10.45' | ocp.versions.ocp_release }}"
    # => "3.10"

  - name: Read a channel
    ansible.builtin.debug:
      msg: "{{ 'stable-4.9' | ocp.versions.ocp_release }}"
    # => "4.9"

RETURN:
  _value:
    description: The release, such as C(3.10).
    type: str
