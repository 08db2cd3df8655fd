---
# A RHEL worker joins an OpenShift 4 cluster. With a cluster at hand, register `oc version` as oc_version instead.
- name: An OpenShift 4 worker's RPMs
  hosts: localhost
  gather_facts: false
  vars:
    oc_version: |
      Client Version: 4.12.0-202303010941.p0.g846602e
      Kustomize Version: v4.5.7
      Server Version: 4.13.1
      Kubernetes Version: v1.26.3
    rpm: openshift-hyperkube-4.13.0-202305162300.p0.gb404935.assembly.stream.el8.x86_64
    cluster: "{{ oc_version | ocp_version }}"
  tasks:
    - name: Stop if the worker's repository is for another release
      fail:
        msg: Enable the repository for {{ cluster | ocp_release }}.
      when: not rpm | ocp_rpm_image_compatible(oc_version)

    - name: Compare
      debug:
        msg:
          - "rhel_worker: a RHEL worker for a cluster that `oc version` shows at {{ cluster }}"
          - "  strings:  '{{ rpm | ocp_version }}' != '{{ cluster }}' is {{ rpm | ocp_version != cluster }}, and a difference stops the scale-up"
          - "  the pack: go on with openshift-hyperkube{{ cluster | ocp_pkg_version }}"
          - "  why:      from 4 up every RPM is numbered X.Y.0, so only the releases are compared"
