- name: For an RPM install, abort when the release requested does not match the version.
  fail:
    msg: |-
      You requested openshift_release {{ openshift_release }}, but the version for
      host {{ inventory_hostname }} is {{ openshift_version }}. You may need to adjust your
      Ansible inventory, or run the appropriate OpenShift upgrade playbook.
  when:
  - not <containerized> | bool
  - openshift_release is defined
  - not openshift_version | ocp_rpm_image_compatible(openshift_release)
