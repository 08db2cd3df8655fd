---
DOCUMENTATION:
  name: ocp_pkg_version
  author: The ansible-ocp-versions contributors
  version_added: 1.0.0
  short_description: A version as openshift_pkg_version
  description:
    - >-
      Gives what yum needs after a package's name. From 4 up that is always the release, since RPMs are numbered
      X.Y.0.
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
  - name: A precise version
    ansible.builtin.debug:
      msg: "{{ 'v3.5.5.27' | ocp.versions.ocp_pkg_version }}"
    # => "-3.5.5.27"

  - name: A floating one, which must not match 3.10
    ansible.builtin.debug:
      msg: "{{ 'v3.1' | ocp.versions.ocp_pkg_version }}"
    # => "-3.1.*"

  - name: A Red Hat pre-release
    ansible.builtin.debug:
      msg: "{{ 'v3.7.0-0.126.6' | ocp.versions.ocp_pkg_version }}"
    # => "-3.7.0-0.126.6*"

RETURN:
  _value:
    description: The text, with its leading dash.
    type: str
