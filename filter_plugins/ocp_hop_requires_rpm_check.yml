---
DOCUMENTATION:
  name: ocp_hop_requires_rpm_check
  author: The ansible-ocp-versions contributors
  version_added: 1.0.0
  short_description: Whether a host installs an RPM of this hop's release
  description:
    - Atomic hosts never do. RPM hosts always do, and from 3.10 so does every other host.
    - >-
      Containerized hosts install only the excluders, and only for the release that the run ends on.
  positional: target
  notes:
    - The examples use the collection's full name. From a clone that ansible.cfg names, leave out C(ocp.versions.).
  options:
    _input:
      description: The hop's release or version.
      type: raw
      required: true
    target:
      description: >-
        The release that this run of the installer ends on, which is the hop's own except for 3.8. Leave it out for
        an install or a scale-up.
      type: raw
    containerized:
      description: Whether the host runs OpenShift in containers.
      type: bool
      default: false
    atomic:
      description: Whether it is an Atomic host.
      type: bool
      default: false
    excluders:
      description: Whether any excluder is enabled.
      type: bool
      default: true
    already_installed:
      description: Whether the host has this version already, and so needs no RPM of it available.
      type: bool
      default: false
      version_added: 1.2.0

EXAMPLES: |
  - name: A containerized host on a middle hop
    ansible.builtin.debug:
      msg: "{{ '3.8' | ocp.versions.ocp_hop_requires_rpm_check('3.9', containerized=true) }}"
    # => false

  - name: An RPM host on the same hop
    ansible.builtin.debug:
      msg: "{{ '3.8' | ocp.versions.ocp_hop_requires_rpm_check('3.9') }}"
    # => true

RETURN:
  _value:
    description: Whether to check its RPMs.
    type: bool
