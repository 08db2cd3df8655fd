---
# With CRI-O there is no `docker run ... version`, so the installer is left with the floating 3.7.
- name: A floating release that differs from its own RPM
  hosts: localhost
  gather_facts: false
  vars:
    openshift_release: v3.7
    rpm: atomic-openshift-3.7.0-0.126.6.git.0.a60fe67.el7.x86_64
    image: "{{ registry }}/openshift3/ose:{{ openshift_release }}"
  tasks:
    - name: Stop if the RPM does not go with the image
      fail:
        msg: The RPM {{ rpm }} does not go with {{ image }}.
      when: not rpm | ocp_rpm_image_compatible(lookup('ocp_registry', image, want='version'))

    - name: Compare
      vars:
        found: "{{ lookup('ocp_registry', image, want='details') }}"
      debug:
        msg:
          - "crio: an install of v3.7 with no Docker to ask"
          - "  strings:  '{{ rpm | ocp_version }}' != '3.7' is {{ rpm | ocp_version != '3.7' }}, and a difference stops the install"
          - "  the pack: go on with {{ openshift_release | ocp_precise_version(rpms=rpm, images=found.tag) }}"
          - "  why:      the registry shows that {{ openshift_release }} and {{ found.tag }} are the same image"
