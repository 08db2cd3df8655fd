---
DOCUMENTATION:
  name: ocp_upgrade_path
  author: The ansible-ocp-versions contributors
  version_added: 1.0.0
  short_description: The releases that an upgrade passes through
  description:
    - Within one release, the path is that release. Origin goes from 1.5 to 3.6.
    - Downgrades, releases that never existed and changes of major from 3 up are errors.
  positional: target
  notes:
    - The examples use the collection's full name. From a clone that ansible.cfg names, leave out C(ocp.versions.).
  options:
    _input:
      description: What is installed.
      type: raw
      required: true
    target:
      description: Where the upgrade ends.
      type: raw
      required: true
    workers:
      description: Leave out 3.8 when the path goes on, as dedicated nodes do.
      type: bool
      default: false

EXAMPLES: |
  - name: Masters
    ansible.builtin.debug:
      msg: "{{ '3.7.44' | ocp.versions.ocp_upgrade_path('v3.9') }}"
    # => ["3.8", "3.9"]

  - name: Dedicated nodes
    ansible.builtin.debug:
      msg: "{{ '3.7.44' | ocp.versions.ocp_upgrade_path('v3.9', workers=true) }}"
    # => ["3.9"]

RETURN:
  _value:
    description: The releases after the current one, up to the target's.
    type: list
    elements: str
