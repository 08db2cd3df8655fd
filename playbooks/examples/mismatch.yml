---
# The checks are still checks: an RPM master must not be given a version that it cannot install.
- name: A real mismatch
  hosts: localhost
  gather_facts: false
  vars:
    rpms: [3.7.44, 3.9.27]
    version: "{{ lookup('ocp_registry', registry ~ '/openshift3/ose:v3.8', want='version') }}"
  tasks:
    # Check as the installer would, but go on to tell of it. Ansible 2.2 allows a block no name.
    - block:  # noqa: name[missing]
        - name: Stop if this hop installs an RPM and none fits
          fail:
            msg: "{{ (version | ocp_version_decision(rpms=rpms)).reason }}"
          when:
            - version | ocp_hop_requires_rpm_check('3.9', containerized=false)
            - not rpms | ocp_rpm_image_compatible(version)

      rescue:
        - name: Compare
          debug:
            msg:
              - "mismatch: an RPM master on the same hop, with no 3.8 packages"
              - "  strings:  '{{ rpms[-1] }}' != '{{ version }}' is {{ rpms[-1] != version }}, and a difference stops the upgrade"
              - "  the pack: stopped, rightly"
              - "  why:      {{ ansible_failed_result.msg }}"
