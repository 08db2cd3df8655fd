- name: Take the version that Docker reports
  set_fact:
    l_ocp_image: "{{ cli_image_version | ocp_version }}"
  when: l_ocp_registry.failed | default(false)
