- name: Use the version that ocp_hop_versions pins for the 3.8 hop
  set_fact:
    openshift_version: "{{ openshift_version | ocp_precise_version(hop_versions=ocp_hop_versions, target='3.9') }}"
  when: l_double_upgrade_cp_reset_version and ocp_hop_versions | default([]) != []
  ignore_errors: true
