---
DOCUMENTATION:
  name: ocp_is_precise
  author: The ansible-ocp-versions contributors
  version_added: 1.0.0
  short_description: Whether a version names one build
  description:
    - Precise is three numbers, but four for 3.0 to 3.5 and five for 3.6.173.
    - >-
      A floating value, a glob such as C(3.9.4*), C(latest) and an unset value are not precise. An unreadable one is an error.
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
  - name: Three numbers are enough in 3.9
    ansible.builtin.debug:
      msg: "{{ 'v3.9.27' | ocp.versions.ocp_is_precise }}"
    # => true

  - name: They are not in 3.5
    ansible.builtin.debug:
      msg: "{{ 'v3.5.5' | ocp.versions.ocp_is_precise }}"
    # => false

RETURN:
  _value:
    description: Whether it is precise.
    type: bool
