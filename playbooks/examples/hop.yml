---
# Containerized masters go from 3.7 to 3.9 by way of 3.8. The repository's 3.8 RPM is newer than the image behind v3.8.
- name: An RPM check on a hop that installs no RPM
  hosts: localhost
  gather_facts: false
  vars:
    rpms: [3.8.37, 3.9.27]
    image: "{{ lookup('ocp_registry', registry ~ '/openshift3/ose:v3.8', want='version') }}"
    version: "{{ '3.8' | ocp_precise_version(image_tag='v3.9.27', target='3.9', images=image) }}"
  tasks:
    - name: Stop if this hop installs an RPM and none fits
      fail:
        msg: No RPM goes with the image {{ version }}.
      when:
        - version | ocp_hop_requires_rpm_check('3.9', containerized=true)
        - not rpms | ocp_rpm_image_compatible(version)

    - name: Compare
      debug:
        msg:
          - "hop: containerized masters pass through 3.8 on their way to 3.9"
          - "  strings:  '{{ rpms[0] }}' != '{{ version }}' is {{ rpms[0] != version }}, and a difference stops the upgrade"
          - "  the pack: go on with {{ version }}; RPM check needed: {{ version | ocp_hop_requires_rpm_check('3.9', containerized=true) }}"
          - "  why:      these hosts install no RPM on this hop; RPM check on an RPM master: {{ version | ocp_hop_requires_rpm_check('3.9') }}"
