---
DOCUMENTATION:
  name: ocp_version_satisfies
  author: The ansible-ocp-versions contributors
  version_added: 1.0.0
  short_description: Whether a version is in a range
  description:
    - Compares the bare version, so a pre-release of 3.10.0 counts as 3.10.0.
    - A floating version whose builds lie on both sides of a bound, such as 3.9 against C(<3.9.14), is an error.
  positional: spec
  notes:
    - The examples use the collection's full name. From a clone that ansible.cfg names, leave out C(ocp.versions.).
  options:
    _input:
      description: >-
        A version in any form that the pack reads, such as a release, an image tag or reference, an RPM's name or C(oc
        version) output.
      type: raw
      required: true
    spec:
      description: A specifier as Python's C(packaging) reads it.
      type: str
      required: true

EXAMPLES: |
  - name: A release in range
    ansible.builtin.debug:
      msg: "{{ 'v3.9.27' | ocp.versions.ocp_version_satisfies('>=3.7,<3.10') }}"
    # => true

  - name: A pre-release of one that is not
    ansible.builtin.debug:
      msg: "{{ 'v3.10.0-0.14.0' | ocp.versions.ocp_version_satisfies('>=3.7,<3.10') }}"
    # => false

RETURN:
  _value:
    description: Whether every clause holds.
    type: bool
